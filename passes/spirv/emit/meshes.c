/* The counts, indices and payloads of mesh and amplification shaders, in either extension. */
#include "spirv/emit/interface.h"
#include "spirv/legal/payloads.h"

static Id type_of_part(struct emitter *e, const struct contents *c)
{
    if (c->kind == HOLDS_ARRAY)
        return spv_array_type(e->module, type_of_part(e, c->element), c->count);
    if (c->kind == HOLDS_MATRIX)
        return matrix_type(e, c->element->type, c->count);
    if (c->kind == HOLDS_NUMBERS)
        return type_of(e, c->type);
    Id *members = NEW(e->arena, Id, c->members.count);
    for (size_t i = 0; i < c->members.count; i++)
        members[i] = type_of_part(e, c->members.at[i].contents);
    Id id = spv_own_global(e->module, SpvOpTypeStruct, 0, members, c->members.count);
    spv_name(e->module, id, c->name);
    for (uint32_t i = 0; i < c->members.count; i++)
        spv_name_member(e->module, id, i, c->members.at[i].name);
    return id;
}

struct extent {
    uint32_t size, alignment;
};

/* By std430, in which a vector member need only stay within its row. `offsets` may be null. */
static struct extent lay_out(const struct contents *c, uint32_t *offsets)
{
    if (c->kind == HOLDS_NUMBERS) {
        uint32_t scalar = scalar_bits(c->type) / 8;
        unsigned lanes = lane_count(c->type);
        return (struct extent){scalar * lanes, scalar * (lanes == 3 ? 4 : lanes)};
    }
    struct extent whole = c->element ? lay_out(c->element, NULL) : (struct extent){0, 1};
    whole.size = ROUND_UP(whole.size, whole.alignment) * c->count;
    EACH (member, c->members) {
        struct extent own = lay_out(member->contents, NULL);
        uint32_t at = ROUND_UP(whole.size, own.alignment);
        if (member->contents->kind == HOLDS_NUMBERS) {
            uint32_t relaxed = ROUND_UP(whole.size, scalar_bits(member->contents->type) / 8);
            at = relaxed % 16 + own.size > 16 ? ROUND_UP(relaxed, 16) : relaxed;
        }
        if (offsets)
            offsets[member - c->members.at] = at;
        whole = (struct extent){at + own.size, MAX(whole.alignment, own.alignment)};
    }
    return (struct extent){ROUND_UP(whole.size, whole.alignment), whole.alignment};
}

/* The older extension has a block among the inputs or outputs. */
static void decorate_per_task(struct emitter *e, Id type, const struct contents *c)
{
    uint32_t *offsets = NEW(e->arena, uint32_t, c->members.count);
    lay_out(c, offsets);
    spv_decorate(e->module, WORDS(type, SpvDecorationBlock));
    for (uint32_t i = 0; i < c->members.count; i++) {
        spv_decorate_member(e->module, WORDS(type, i, SpvDecorationPerTaskNV));
        spv_decorate_member(e->module, WORDS(type, i, SpvDecorationOffset, offsets[i]));
    }
}

static SpvStorageClass payload_class(const struct emitter *e)
{
    if (!e->stage->has_older_meshes)
        return SpvStorageClassTaskPayloadWorkgroupEXT;
    return stage_of(e->function) == STAGE_MESH ? SpvStorageClassInput : SpvStorageClassOutput;
}

static Id payload_variable(struct emitter *e)
{
    const struct contents *c = e->stage->payload_contents;
    Id known = known_variable(e, c, payload_class(e));
    if (known)
        return known;
    Id type = type_of_part(e, c);
    if (e->stage->has_older_meshes)
        decorate_per_task(e, type, c);
    return new_global_variable(e, c, payload_class(e), type, 0, "payload");
}

static Id access_payload(struct emitter *e, Value call)
{
    bool stores = is_void(LLVMTypeOf(call));
    Type type = LLVMTypeOf(stores ? operand(call, 0) : call);
    Id *chain = NEW(e->arena, Id, operand_count(call));
    for (unsigned i = 0; i < operand_count(call); i++)
        chain[i] = i ? value_of(e, operand(call, i)) : payload_variable(e);
    Id pointer = emit_pure(e, SpvOpAccessChain,
                           spv_pointer_type(e->module, payload_class(e), type_of(e, type)), chain,
                           operand_count(call));
    if (e->stage->has_older_meshes && scalar_bits(type) == 16)
        spv_require(e->module, SpvCapabilityStorageInputOutput16);
    if (!stores)
        return emit_shared_load(e, type_of(e, type), pointer, stage_of(e->function) == STAGE_MESH);
    emit_statement(e, SpvOpStore, WORDS(pointer, value_of(e, operand(call, 0))));
    return 0;
}

static void store_count(struct emitter *e, SpvBuiltIn name, Id count)
{
    Id variable = built_in_variable(e, name, e->pass->i32, SpvStorageClassOutput);
    emit_statement(e, SpvOpStore, WORDS(variable, count));
}

static Id set_counts(struct emitter *e, Value call)
{
    Id primitives = value_of(e, operand(call, 1));
    if (e->stage->has_older_meshes)
        store_count(e, SpvBuiltInPrimitiveCountNV, primitives);
    else
        emit_statement(e, SpvOpSetMeshOutputsEXT, WORDS(value_of(e, operand(call, 0)), primitives));
    return 0;
}

/* The newer instruction is a barrier itself. The older extension has groups in one dimension. */
static Id dispatch(struct emitter *e, Value call)
{
    Id word = spv_word_type(e->module);
    Id counts[4] = {[3] = payload_variable(e)};
    for (unsigned i = 0; i < 3; i++)
        counts[i] = value_of(e, operand(call, i));
    if (!e->stage->has_older_meshes) {
        emit_statement(e, SpvOpEmitMeshTasksEXT, counts, COUNT(counts));
        return 0;
    }
    Id plane = emit_pure(e, SpvOpIMul, word, counts, 2);
    store_count(e, SpvBuiltInTaskCountNV, emit_pure(e, SpvOpIMul, word, WORDS(plane, counts[2])));
    return 0;
}

bool dispatch_nothing(struct emitter *e)
{
    Id zero = spv_word(e->module, 0);
    if (!e->stage->has_older_meshes)
        emit_statement(e, SpvOpEmitMeshTasksEXT, WORDS(zero, zero, zero));
    else if (!e->stage->payload)
        store_count(e, SpvBuiltInTaskCountNV, zero);
    return !e->stage->has_older_meshes;
}

static Id indices_variable(struct emitter *e, SpvBuiltIn name, Type row, uint32_t rows)
{
    const void *key = &e->stage->properties;
    Id variable = known_variable(e, key, SpvStorageClassOutput);
    if (variable)
        return variable;
    variable = new_global_variable(e, key, SpvStorageClassOutput,
                                   spv_array_type(e->module, type_of(e, row), rows), 0, "indices");
    spv_decorate(e->module, WORDS(variable, SpvDecorationBuiltIn, name));
    return variable;
}

/* The older extension has the indices of all primitives in one array of words. */
static void store_flat_indices(struct emitter *e, Value call, uint32_t corners, uint32_t primitives)
{
    struct spv_module *m = e->module;
    Id word = spv_word_type(m);
    Id array =
        indices_variable(e, SpvBuiltInPrimitiveIndicesNV, e->pass->i32, corners * primitives);
    Id start =
        emit_pure(e, SpvOpIMul, word, WORDS(value_of(e, operand(call, 1)), spv_word(m, corners)));
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(operand(call, 0))); i++) {
        struct lane index = lane_of(e, operand(call, 0), i);
        Id value = with_sign(e, gather_lanes(e, e->pass->i32, &index, 1), false);
        Id at = emit_pure(e, SpvOpIAdd, word,
                          WORDS(start, spv_word(m, constant_u32(operand(call, 2)) + i)));
        Id pointer = emit_pure(e, SpvOpAccessChain,
                               spv_pointer_type(m, SpvStorageClassOutput, word), WORDS(array, at));
        emit_statement(e, SpvOpStore, WORDS(pointer, value));
    }
}

static Id store_indices(struct emitter *e, Value call)
{
    static const SpvBuiltIn names[] = {SpvBuiltInPrimitivePointIndicesEXT,
                                       SpvBuiltInPrimitiveLineIndicesEXT,
                                       SpvBuiltInPrimitiveTriangleIndicesEXT};
    uint32_t corners = vertices_of_topology(e->stage->properties.topology);
    uint32_t primitives = MAX(e->stage->properties.most_primitives, 1);
    if (e->stage->has_older_meshes) {
        store_flat_indices(e, call, corners, primitives);
        return 0;
    }
    struct number row = {.type = sequence_of(e->pass->i32, corners)};
    Id array = indices_variable(e, names[corners - 1], row.type, primitives);
    Id primitive = value_of(e, operand(call, 1));
    Code chain = {0};
    PUSH(e->arena, chain, array);
    PUSH(e->arena, chain, primitive);
    store_lanes(e, chain, row, operand(call, 0), constant_u32(operand(call, 2)));
    return 0;
}

Id emit_mesh_call(struct emitter *e, Value call)
{
    static const struct {
        const char *name;
        instruction_emitter *emitter;
    } rows[] = {{"mesh.set.counts", set_counts},
                {"mesh.store.indices", store_indices},
                {"mesh.dispatch", dispatch},
                {PAYLOAD_LOAD, access_payload},
                {PAYLOAD_STORE, access_payload}};
    EACH_ROW (row, rows)
        if (is_shader_call(call, row->name))
            return row->emitter(e, call);
    return 0; /* `mesh.payload` only names the variable. */
}
