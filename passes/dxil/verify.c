/* Checks a lowered module against the rules of Microsoft's validator that a shader or a front end
 * can break, and reports each breach where it stands. Changes nothing. */
#include "dxil/verify.h"

#include "dxil/entry_points.h"
#include "dxil/passes.h"
#include "dxil/program/flags.h"
#include "dxil/program/view_state.h"

static void verify_threads(struct pass *p, const struct entry_point *entry)
{
    bool is_compute = !stage_has(entry->stage, MAKES_MESHES);
    unsigned most = is_compute ? 1024 : 128;
    unsigned deepest = is_compute ? 64 : 128;
    const unsigned *t = entry->threads;
    uint64_t total = (uint64_t)MIN(t[0], most + 1) * MIN(t[1], most + 1) * t[2];
    if (!entry->has_threads)
        report(p, entry->function, NO_THREAD_COUNT);
    else if (!total || total > most || t[2] > deepest)
        report(p, entry->function,
               "a group of %u by %u by %u threads is not allowed; it can have 1 to %u, at most %u "
               "deep",
               t[0], t[1], t[2], most, deepest);
}

static void verify_wave_sizes(struct pass *p, const struct entry_point *entry)
{
    unsigned least = entry->wave_sizes[0];
    unsigned most = entry->wave_sizes[1];
    unsigned preferred = entry->wave_sizes[2];
    if (least && !stage_has(entry->stage, HAS_WAVE_SIZE))
        report(p, entry->function, "only a compute shader has a wave size");
    if ((most && (!least || most <= least)) ||
        (preferred && (preferred < least || preferred > most)))
        report(p, entry->function, "a range of wave sizes must rise, and hold the preferred size");
    for (unsigned i = 0; i < 3; i++) {
        unsigned size = entry->wave_sizes[i];
        if (size && (size < 4 || size > 128 || size & (size - 1)))
            report(p, entry->function, "a wave size must be a power of two from 4 to 128");
    }
}

static unsigned most_shared_bytes(enum stage stage)
{
    enum { IN_A_MESH_SHADER = 28 * 1024 };
    if (!stage_has(stage, HAS_GROUPS))
        return 0;
    return stage == STAGE_MESH ? IN_A_MESH_SHADER : MAX_GROUPSHARED;
}

static bool is_used_by(Value global, const struct entry_point *entry)
{
    EACH_USE (use, global) {
        Value user = LLVMIsAInstruction(LLVMGetUser(use));
        if (user && (function_of(user) == entry->function ||
                     function_of(user) == entry->properties.patch_function))
            return true;
    }
    return false;
}

/* A variable has no line of its own, so where the code has lines, an access speaks for it. */
static Value place_of(Value variable)
{
    EACH_USE (use, variable)
        if (LLVMIsAInstruction(LLVMGetUser(use)) && LLVMGetDebugLocLine(LLVMGetUser(use)))
            return LLVMGetUser(use);
    return variable;
}

/* Without an entry point, all of the module's variables count. */
static void verify_shared_bytes(struct pass *p, enum stage stage, const struct entry_point *entry)
{
    uint64_t shared = 0;
    Values variables = globals_in_space(p->arena, p->module, GROUPSHARED_SPACE);
    EACH (variable, variables) {
        if (entry && !is_used_by(*variable, entry))
            continue;
        Type type = LLVMGlobalGetValueType(*variable);
        bool fitted = shared <= most_shared_bytes(stage);
        shared += LLVMTypeIsSized(type) ? size_of(p->module, type) : 0;
        if (!most_shared_bytes(stage))
            report(p, place_of(*variable), "a %s shader has no groupshared memory",
                   stage_name(stage));
        else if (fitted && shared > most_shared_bytes(stage))
            report(p, place_of(*variable),
                   "with it, groupshared memory takes %llu bytes, but DXIL allows %u",
                   (unsigned long long)shared, most_shared_bytes(stage));
    }
}

static void verify_entries(struct pass *p, const struct program *program, const struct map *exempt)
{
    if (program->validator < program->model.minor)
        report(p, NULL,
               "shader model 6.%u needs validator version 1.%u, but the module is for 1.%u",
               program->model.minor, program->model.minor, program->validator);
    EACH (entry, program->entries) {
        if (!entry->function && program->model.stage != STAGE_LIBRARY)
            report(p, NULL,
                   "the module has no entry point; give a function the attribute \"hlsl.shader\"");
        if (!entry->function)
            continue;
        Type type = LLVMGlobalGetValueType(entry->function);
        bool may_take_payloads = stage_has(entry->stage, TRACES_RAYS) || entry->stage == STAGE_NODE;
        if (program->model.minor < stage_row(entry->stage)->first_minor &&
            stage_has(entry->stage, MAKES_MESHES))
            report(p, entry->function, "a mesh needs shader model 6.5; raise it");
        if (!may_take_payloads && (LLVMCountParamTypes(type) || !is_void(LLVMGetReturnType(type))))
            report(p, entry->function, "an entry point takes no parameters and returns nothing");
        if (stage_has(entry->stage, HAS_GROUPS) && !map_get(exempt, entry->function))
            verify_threads(p, entry);
        if (stage_has(entry->stage, TRACES_RAYS))
            verify_ray_shader(p, program, entry);
        verify_wave_sizes(p, entry);
        verify_signatures(p, program, entry);
        verify_stage_properties(p, entry);
        if (program->model.stage == STAGE_LIBRARY)
            verify_shared_bytes(p, entry->stage, entry);
    }
}

static void verify_globals(struct pass *p, const struct program *program)
{
    if (program->model.stage == STAGE_LIBRARY)
        return;
    EACH_GLOBAL (global, p->module) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
        if (space != GROUPSHARED_SPACE && LLVMGetFirstUse(global) &&
            (space || LLVMIsDeclaration(global)))
            report(p, global,
                   "DXIL has no external variables; use a resource or a static variable");
    }
    verify_shared_bytes(p, program->model.stage, NULL);
}

static void verify_loops(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    struct map has_exit = {0};
    EACH (info, blocks) {
        Value terminator = LLVMGetBasicBlockTerminator(info->block);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
            for (Block loop = info->loop;
                 loop && !is_in_loop(&info_of, LLVMGetSuccessor(terminator, i), loop);
                 loop = outer_loop(&info_of, loop))
                map_add(p->arena, &has_exit, loop);
    }
    EACH (info, blocks)
        if (info->loop == info->block && !map_get(&has_exit, info->block))
            report(p, LLVMGetBasicBlockTerminator(info->block),
                   "this loop never ends; give it a way out");
    if (!is_reducible(p->arena, function))
        report(p, function, "its control flow is irreducible; run 'dxil-legalize-flow'");
}

static void verify_function(struct pass *p, struct map *seen, const struct program *program,
                            Value function)
{
    if (LLVMIsDeclaration(function) && !LLVMGetFirstUse(function))
        report(p, function, "it is declared but not used; run 'dxil-prepare'");
    verify_loops(p, function);
    EACH_IN_FUNCTION (instruction, function) {
        verify_instruction(p, program, instruction);
        if (is_dx_op_call(instruction))
            verify_operation(p, seen, program, instruction);
    }
    if (!LLVMIsDeclaration(function))
        verify_stage_calls(p, program, function);
}

static void verify_view_state(struct pass *p, const struct program *program)
{
    struct view_state state;
    const struct entry_point *entry = program->entries.at;
    bool is_missing = entry->flags >> VIEW_ID & 1 && rows_spanned(entry->sides[OUTPUT_SIDE], 0) &&
                      !LLVMGetNamedMetadataNumOperands(p->module, VIEW_STATE);
    if (is_missing || !read_view_state(p->arena, p->module, entry, &state))
        report(p, NULL,
               "!" VIEW_STATE " does not match the signature; run 'dxil-view-dependencies'");
}

void verify_program(struct pass *p, const struct program *program, const struct map *exempt)
{
    /* From a counter's record to its step, and from a declaration to an operation that it fits. */
    struct map *seen = NEW(p->arena, struct map, 1);
    verify_entries(p, program, exempt);
    verify_records(p, program);
    verify_globals(p, program);
    EACH_FUNCTION (function, p->module)
        verify_function(p, seen, program, function);
    if (!p->faults->lines.count && program->entries.at[0].flags != shader_flags(p, program))
        report(p, NULL, "the shader flags do not match the code; run 'dxil-shader-flags'");
    if (!p->faults->lines.count)
        verify_view_state(p, program);
}

void verify_dxil(struct pass *p)
{
    struct program program;
    if (!require_shader_model(p, &program.model) || !read_program(p, &program))
        return;
    verify_program(p, &program, &(struct map){0});
    if (program.model.stage == STAGE_LIBRARY && !p->faults->lines.count)
        verify_library(p, &program);
}
