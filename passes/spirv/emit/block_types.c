/* The types of blocks, with their names and layouts. As in DXC, a row of the source's matrix is a
 * column of SPIR-V's, so each orientation is decorated as the other. */
#include "spirv/emit/descriptors.h"

Id type_in_memory(struct emitter *e, const struct contents *c)
{
    if (c->kind == HOLDS_NUMBERS)
        return spv_number_type(e->module, c->type, c->is_signed);
    Type vector = c->element->type;
    if (c->is_row_major)
        return matrix_type(e, vector, c->count);
    return matrix_type(e, LLVMVectorType(scalar_of(vector), c->count), lane_count(vector));
}

static void decorate_member(struct emitter *e, Id owner, uint32_t index,
                            const struct member *member)
{
    struct spv_module *m = e->module;
    const struct contents *c = member->contents;
    spv_name_member(m, owner, index, member->name);
    spv_decorate_member(m, WORDS(owner, index, SpvDecorationOffset, member->offset));
    while (c->kind == HOLDS_ARRAY)
        c = c->element;
    if (c->kind == HOLDS_MATRIX) {
        spv_decorate_member(m, WORDS(owner, index, SpvDecorationMatrixStride, c->stride));
        spv_decorate_member(
            m,
            WORDS(owner, index, c->is_row_major ? SpvDecorationColMajor : SpvDecorationRowMajor));
        c = c->element;
    }
    if (c->has_minimum_precision)
        spv_decorate_member(m, WORDS(owner, index, SpvDecorationRelaxedPrecision));
}

static Id laid_out_type(struct emitter *, const struct descriptor *, const struct contents *);

static Id struct_type(struct emitter *e, const struct descriptor *d, const char *name,
                      const struct member *members, size_t count)
{
    Id *types = NEW(e->arena, Id, count);
    for (size_t i = 0; i < count; i++)
        types[i] = laid_out_type(e, d, members[i].contents);
    Id id = spv_own_global(e->module, SpvOpTypeStruct, 0, types, count);
    spv_name(e->module, id, name);
    for (uint32_t i = 0; i < count; i++)
        decorate_member(e, id, i, &members[i]);
    return id;
}

Id address_type(struct emitter *e, const struct contents *c)
{
    spv_require(e->module, SpvCapabilityPhysicalStorageBufferAddresses);
    return spv_pointer_type(
        e->module, SpvStorageClassPhysicalStorageBuffer,
        laid_out_type(e, &(struct descriptor){.kind = STORAGE_BUFFER}, c->pointee));
}

static Id new_laid_out_type(struct emitter *e, const struct descriptor *d, const struct contents *c)
{
    static const SpvCapability for_halves[] = {
        [UNIFORM_BUFFER] = SpvCapabilityUniformAndStorageBuffer16BitAccess,
        [STORAGE_BUFFER] = SpvCapabilityStorageBuffer16BitAccess,
        [SHADER_RECORD] = SpvCapabilityStorageBuffer16BitAccess,
        [PUSH_CONSTANTS] = SpvCapabilityStoragePushConstant16};
    struct spv_module *m = e->module;
    if (c->pointee)
        return address_type(e, c);
    if (c->kind == HOLDS_STRUCT)
        return struct_type(e, d, c->name, c->members.at, c->members.count);
    if (c->kind != HOLDS_ARRAY) {
        if (scalar_bits(c->element ? c->element->type : c->type) == 16)
            spv_require(m, for_halves[d->kind]);
        return type_in_memory(e, c);
    }
    Id element = laid_out_type(e, d, c->element);
    Id array = c->count
                   ? spv_own_global(m, SpvOpTypeArray, 0, WORDS(element, spv_word(m, c->count)))
                   : spv_own_global(m, SpvOpTypeRuntimeArray, 0, &element, 1);
    spv_decorate(m, WORDS(array, SpvDecorationArrayStride, c->stride));
    return array;
}

/* Each kind of descriptor has types of its own, since it may need capabilities of its own. */
static Id laid_out_type(struct emitter *e, const struct descriptor *d, const struct contents *c)
{
    if (!c->node)
        return new_laid_out_type(e, d, c);
    const void *key = node_of(e->pass, LIST(c->node, u32(e->pass, d->kind)));
    size_t id;
    if (!map_get_number(&e->globals, key, &id)) {
        id = new_laid_out_type(e, d, c);
        map_put_number(e->arena, &e->globals, key, id);
    }
    return (Id)id;
}

Id block_type(struct emitter *e, const struct descriptor *d)
{
    const struct contents *c = d->contents;
    bool is_wrapped = c->kind == HOLDS_ARRAY;
    size_t count = is_wrapped ? 1 : c->members.count;
    Id block =
        struct_type(e, d, c->name, is_wrapped ? &(struct member){"", 0, c} : c->members.at, count);
    bool is_storage = d->kind == STORAGE_BUFFER;
    spv_decorate(e->module, WORDS(block, is_storage && d->class == SpvStorageClassUniform
                                             ? SpvDecorationBufferBlock
                                             : SpvDecorationBlock));
    for (uint32_t i = 0; is_storage && !d->is_writable && i < count; i++)
        spv_decorate_member(e->module, WORDS(block, i, SpvDecorationNonWritable));
    return block;
}
