/* The part of `dxil-verify` about the operations that belong to a stage: their operands, and where
 * and how often they stand. */
#include "common/base/address.h"
#include "dxil/post_dominators.h"
#include "dxil/program/element_access.h"
#include "dxil/program/pointees.h"
#include "dxil/verify.h"

struct calls {
    const struct entry_point *entry;
    Value first[DX_OPCODE_LIMIT];
    Values mesh_stores;
};

static const char *vertex_problem(struct arena *arena, const struct entry_point *entry,
                                  const struct element_access *access)
{
    const struct stage_properties *s = &entry->properties;
    if (!access->vertex || access->stores || LLVMIsUndef(access->vertex))
        return NULL;
    if (entry->stage == STAGE_VERTEX || entry->stage == STAGE_PIXEL)
        return "names a vertex, which this stage cannot";
    unsigned count = access->side == INPUT_SIDE ? s->input_vertices : s->output_points;
    return is_constant_int(access->vertex) && constant_u32(access->vertex) >= count
               ? format(arena, "reads vertex %d, but there are %u",
                        (int)constant_u32(access->vertex), count)
               : NULL;
}

static const char *interpolation_problem(enum dx_opcode opcode, const struct element *e)
{
    if (opcode == OP_ATTRIBUTE_AT_VERTEX && e->interpolation != FLAT)
        return "needs an input that is 'nointerpolation'";
    bool evaluates = opcode >= OP_EVALUATE_SNAPPED && opcode <= OP_EVALUATE_AT_CENTROID;
    return evaluates && (e->interpolation <= FLAT || e->semantic == SV_POSITION)
               ? "needs an interpolated input other than the position"
               : NULL;
}

static const char *phase_problem(const struct entry_point *entry, enum dx_opcode opcode, Value call)
{
    bool is_for_patch = opcode == OP_STORE_PATCH_CONSTANT || opcode == OP_LOAD_OUTPUT_POINT;
    if (function_of(call) == entry->function)
        return is_for_patch ? "can stand only in a patch constant function" : NULL;
    return opcode == OP_OUTPUT_POINT_ID ? "cannot stand in a patch constant function" : NULL;
}

static const char *operand_problem(const struct entry_point *entry, enum dx_opcode opcode,
                                   Value call)
{
    bool names_stream = opcode >= OP_EMIT_STREAM && opcode <= OP_EMIT_THEN_CUT_STREAM;
    if (!names_stream && opcode != OP_DOMAIN_LOCATION)
        return NULL;
    unsigned number =
        is_constant_int(operand(call, 1)) ? constant_u32(operand(call, 1)) : UINT32_MAX;
    if (names_stream)
        return number < MAX_STREAMS && entry->stream_mask >> number & 1
                   ? NULL
                   : "must name one of the shader's streams by a constant";
    return number < (entry->properties.domain == QUAD_DOMAIN ? 2 : 3)
               ? NULL
               : "reads a coordinate that the domain lacks";
}

static const char *call_problem(struct pass *p, const struct program *program,
                                const struct entry_point *entry, const struct dx_op *op, Value call)
{
    struct element_access access;
    const char *problem = NULL;
    /* By now the functions of a library do not say what stage they are. */
    if (entry->function && program->model.stage == STAGE_LIBRARY)
        problem = dx_stage_problem(p->arena, op->stages, op->traits & DERIVES, program->model.minor,
                                   entry->stage);
    else if (missing_stage(p->arena, op->stages, entry->stage))
        return NULL;
    /* What an export may not hold is refused when its library is to be signed. */
    bool has_signature = entry->function || op->stages == ANY_STAGE;
    if (!problem && has_signature && read_element_access(entry, op, call, &access)) {
        problem = element_access_problem(&access);
        problem = problem ? problem : vertex_problem(p->arena, entry, &access);
        problem = problem ? problem : interpolation_problem(op->opcode, &access.packed->element);
    }
    if (problem || !entry->function)
        return problem;
    if (op->opcode == OP_LOAD_OUTPUT_POINT && program->model.stage == STAGE_LIBRARY)
        return "reads an output patch, which the validator refuses in a library; compile the hull "
               "shader by itself";
    problem = phase_problem(entry, op->opcode, call);
    return problem ? problem : operand_problem(entry, op->opcode, call);
}

static void note_call(struct pass *p, struct calls *calls, enum dx_opcode opcode, Value call)
{
    static const char *const repeats[DX_OPCODE_LIMIT] = {
        [OP_SET_MESH_COUNTS] = "the counts of a mesh can be set in only one place",
        [OP_MESH_PAYLOAD] = "a mesh shader can take its payload only once",
        [OP_DISPATCH_MESH] = "a mesh can be dispatched in only one place"};
    if (!calls->first[opcode])
        calls->first[opcode] = call;
    else if (repeats[opcode])
        report_once(p, call, repeats[opcode]);
    if (opcode == OP_STORE_VERTEX_OUTPUT || opcode == OP_STORE_PRIMITIVE_OUTPUT ||
        opcode == OP_EMIT_INDICES)
        PUSH(p->arena, calls->mesh_stores, call);
}

/* Like the validator, this does not ask in which order the two stand in one block. */
static void verify_mesh_stores(struct pass *p, const struct calls *calls, Value function)
{
    Value counts = calls->first[OP_SET_MESH_COUNTS];
    Block home = counts ? LLVMGetInstructionParent(counts) : NULL;
    if (calls->first[OP_EMIT_INDICES] && !calls->entry->properties.topology)
        report(p, calls->first[OP_EMIT_INDICES], "in DXIL a mesh has lines or triangles");
    const struct map info_of = info_by_block(p->arena, describe_blocks(p->arena, function));
    EACH (store, calls->mesh_stores) {
        Block block = LLVMGetInstructionParent(*store);
        if (!map_get(&info_of, block))
            continue;
        if (!home || !dominates(&info_of, home, block))
            report_once(p, *store,
                        "the counts of the mesh must be set on every way to this write of it");
    }
}

static void verify_dispatch(struct pass *p, const struct calls *calls, Value function)
{
    Value dispatch = calls->first[OP_DISPATCH_MESH];
    const struct map next_block = post_dominators(p->arena, function);
    Block block = LLVMGetFirstBasicBlock(function);
    while (dispatch && block && block != LLVMGetInstructionParent(dispatch))
        block = map_get(&next_block, block);
    if (!dispatch || !block)
        report(p, dispatch ? dispatch : function,
               "an amplification shader must dispatch a mesh on every way through it");
}

static void verify_payload_use(struct pass *p, const struct calls *calls, enum dx_opcode opcode)
{
    Value call = calls->first[opcode];
    Type type = call ? struct_named_by(LLVMGetCalledValue(call)) : NULL;
    if (!type || !LLVMTypeIsSized(type))
        return;
    Value payload = opcode == OP_MESH_PAYLOAD ? call : operand(call, operand_count(call) - 1);
    if (pointee_of(p->arena, payload) != type ||
        size_of(p->module, type) > calls->entry->payload_bytes)
        report(p, call, "the payload does not have the type and the size that are declared");
    Values users = opcode == OP_MESH_PAYLOAD ? final_users(p->arena, call) : (Values){0};
    EACH (user, users)
        if (!LLVMIsALoadInst(*user))
            report_once(p, *user, "a mesh shader can only read its payload");
}

static void verify_pixel_inputs(struct pass *p, const struct calls *calls)
{
    if (calls->first[OP_COVERAGE] && calls->first[OP_INNER_COVERAGE])
        report(p, calls->first[OP_INNER_COVERAGE],
               "a shader can read SV_Coverage or SV_InnerCoverage, but not both");
    if (calls->first[OP_VIEW_ID] && !has_room_for_view(calls->entry->sides[INPUT_SIDE]))
        report(p, calls->first[OP_VIEW_ID],
               "SV_ViewID needs a free place beside the inputs that are not interpolated");
}

void verify_stage_calls(struct pass *p, const struct program *program, Value function)
{
    struct calls calls = {.entry = entry_for(program, function)};
    EACH_IN_FUNCTION (call, function) {
        const struct dx_op *op = dx_op_called(call);
        if (!op)
            continue;
        const char *problem = call_problem(p, program, calls.entry, op, call);
        if (problem)
            report(p, call, "%s %s", quoted(p->arena, callee_name(call)), problem);
        note_call(p, &calls, op->opcode, call);
    }
    if (function != calls.entry->function)
        return;
    if (calls.entry->stage == STAGE_PIXEL)
        verify_pixel_inputs(p, &calls);
    if (calls.entry->stage == STAGE_MESH)
        verify_mesh_stores(p, &calls, function);
    if (calls.entry->stage == STAGE_AMPLIFICATION)
        verify_dispatch(p, &calls, function);
    verify_payload_use(p, &calls, OP_MESH_PAYLOAD);
    verify_payload_use(p, &calls, OP_DISPATCH_MESH);
}
