/* Instructions into slots, and the sharing of those without effects. */
#include "spirv/emit/emitter.h"

struct numbered {
    struct numbered *earlier; /* With the same hash. */
    const struct slot *slot;
    size_t at; /* Of its first word. */
    unsigned writes;
};

Id emit(struct emitter *e, SpvOp opcode, Id type, const uint32_t *operands, size_t count)
{
    Id id = spv_new_id(e->module);
    spv_put_result(e->module, &e->slot->code, opcode, type, id, operands, count);
    return id;
}

void emit_statement(struct emitter *e, SpvOp opcode, const uint32_t *operands, size_t count)
{
    e->writes++;
    spv_put(e->module, &e->slot->code, opcode, operands, count);
}

static bool is_available(const struct slot *there, const struct slot *here)
{
    if (there->block == here->block)
        return there->position <= here->position;
    return there->block->first <= here->block->first && here->block->first <= there->block->last;
}

/* `writes` is 0 for what no write can change. */
static Id emit_numbered(struct emitter *e, unsigned writes, SpvOp opcode, Id type,
                        const uint32_t *operands, size_t count)
{
    /* Earlier ones lie in blocks that are done. */
    enum { MOST_TRIED = 4 };
    const void *key = number_key(spv_hash(opcode, type, operands, count));
    uint32_t first = (uint32_t)(3 + count) << SpvWordCountShift | opcode;
    struct numbered *latest = map_get(&e->numbered, key);
    const struct numbered *known = latest;
    for (unsigned tried = 0; known && tried < MOST_TRIED; known = known->earlier, tried++) {
        const uint32_t *words = known->slot->code.at + known->at;
        if (words[0] == first && words[1] == type && known->writes == writes &&
            !memcmp(words + 3, operands, count * sizeof *operands) &&
            is_available(known->slot, e->slot))
            return words[2];
    }
    struct numbered *fresh = NEW(e->arena, struct numbered, 1);
    *fresh = (struct numbered){latest, e->slot, e->slot->code.count, writes};
    map_put(e->arena, &e->numbered, key, fresh);
    return emit(e, opcode, type, operands, count);
}

Id emit_pure(struct emitter *e, SpvOp opcode, Id type, const uint32_t *operands, size_t count)
{
    return emit_numbered(e, 0, opcode, type, operands, count);
}

Id emit_arithmetic(struct emitter *e, SpvOp opcode, Id type, const uint32_t *operands, size_t count)
{
    Id id = emit_pure(e, opcode, type, operands, count);
    if (e->is_precise && map_add(e->arena, &e->exact, number_key(id)))
        spv_decorate(e->module, WORDS(id, SpvDecorationNoContraction));
    return id;
}

Id emit_in_block(struct emitter *e, SpvOp opcode, Id type, const uint32_t *operands, size_t count)
{
    return emit_numbered(e, e->writes, opcode, type, operands, count);
}

Id emit_shared_load(struct emitter *e, Id type, Id pointer, bool is_read_only)
{
    return (is_read_only ? emit_pure : emit_in_block)(e, SpvOpLoad, type, &pointer, 1);
}

struct result *result_of(struct emitter *e, Value value)
{
    struct result *result = map_get(&e->results, value);
    if (!result)
        map_put(e->arena, &e->results, value, result = NEW(e->arena, struct result, 1));
    return result;
}

Id type_of(struct emitter *e, Type type)
{
    return spv_value_type(e->module, type, false);
}

Id known_variable(struct emitter *e, const void *key, SpvStorageClass class)
{
    size_t id;
    if (!map_get_number(&e->globals, key, &id))
        return 0;
    bool is_listed =
        class == SpvStorageClassInput || class == SpvStorageClassOutput || e->module->minor >= 4;
    if (is_listed && map_add(e->arena, &e->is_in_interface, key))
        PUSH(e->arena, e->interface, (Id)id);
    return (Id)id;
}

Id new_global_variable(struct emitter *e, const void *key, SpvStorageClass class, Id pointee,
                       Id initializer, const char *name)
{
    Id id = spv_own_global(e->module, SpvOpVariable, spv_pointer_type(e->module, class, pointee),
                           (const uint32_t[]){class, initializer}, initializer ? 2 : 1);
    spv_name(e->module, id, name);
    map_put_number(e->arena, &e->globals, key, id);
    return known_variable(e, key, class);
}

void add_mode(struct emitter *e, SpvExecutionMode mode)
{
    if (is_entry_point(e->function))
        spv_put(e->module, &e->module->sections[MODES], SpvOpExecutionMode,
                WORDS(e->function_id, mode));
}

Id emit_with_word(struct emitter *e, SpvOp opcode, Id left, uint32_t right)
{
    return emit_pure(e, opcode, spv_word_type(e->module), WORDS(left, spv_word(e->module, right)));
}
