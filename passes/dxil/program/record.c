#include "dxil/program/record.h"

#include "model/layout.h"

struct record record_of(struct arena *arena, Module module, const struct resource *resource)
{
    const struct binding *binding = &resource->binding;
    const struct handle_type *type = &binding->type;
    struct record record = {
        binding->name,
        type->class,
        type->kind,
        resource->id,
        binding->space,
        binding->lower_bound,
        binding->size,
        .variant = type->variant,
        .is_rov = type->is_rov,
        .is_coherent = type->is_coherent,
        .has_counter = resource->usage & USE_COUNTER,
        .has_atomic_64 = resource->usage & USE_ATOMIC_64,
        .contents = type->contents,
    };
    if (type->kind == KIND_ACCELERATION_STRUCTURE) {
        record.component = COMPONENT_I32;
    } else if (is_typed(type->kind)) {
        record.component =
            scalar_bits(type->contents) == 64 ? COMPONENT_U32 : component_type_of(type);
        record.lanes = lane_count(type->contents);
    } else if (type->kind == KIND_STRUCTURED_BUFFER || type->kind == KIND_CBUFFER) {
        uint64_t bytes = contents_size(arena, module, type);
        record.bytes = (uint32_t)MIN(bytes, UINT32_MAX);
    }
    return record;
}

Records records_of(struct arena *arena, Module module, const struct resources *resources)
{
    Records records = {0};
    EACH (each, resources->all)
        PUSH(arena, records, record_of(arena, module, *each));
    return records;
}

static struct binding binding_of(const struct record *record)
{
    return (struct binding){.type.class = record->class,
                            .name = record->name,
                            .space = record->space,
                            .lower_bound = record->lower_bound,
                            .size = record->size};
}

uint32_t last_register(const struct record *record)
{
    struct binding binding = binding_of(record);
    return upper_bound(&binding);
}

const char *record_label(struct arena *arena, const struct record *record)
{
    struct binding binding = binding_of(record);
    return binding_label(arena, &binding);
}

/* DXC aligns a vector as its lanes, whatever the data layout says. */
static uint32_t alignment_log2(const struct record *record)
{
    if (record->kind != KIND_STRUCTURED_BUFFER || !is_kind(record->contents, LLVMStructTypeKind))
        return 0;
    unsigned bits = widest_scalar_bits(record->contents);
    if (bits > 32)
        return 3;
    return bits == 16 ? 1 : 2;
}

void encode_properties(const struct record *record, uint32_t words[2])
{
    bool compares = record->kind == KIND_SAMPLER && record->variant == 1;
    words[0] = record->kind | alignment_log2(record) << 8 | (record->class == CLASS_UAV) << 12 |
               record->is_rov << 13 | record->is_coherent << 14 |
               (record->has_counter || compares) << 15;
    if (is_typed(record->kind))
        words[1] = record->component | record->lanes << 8 | (record->variant & 0xFF) << 16;
    else
        words[1] = is_feedback(record->kind) ? record->variant : record->bytes;
}

enum resource_class class_in_binding_order(unsigned position)
{
    return (position + CLASS_CBUFFER) % CLASS_COUNT;
}
