#include "dxil/program/record.h"

#include "dxil/program/dx_ops.h"
#include "model/heaps.h"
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
        .is_unbound = binding->is_unbound,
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
        if (!(*each)->binding.heap)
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

uint32_t first_index(const struct record *record)
{
    return record->is_unbound ? 0 : record->lower_bound;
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

/* The first word has the kind in its low byte, and then these. */
enum { ALIGNMENT_BIT = 8, UAV_BIT = 12, ROV_BIT, COHERENT_BIT, COUNTS_OR_COMPARES_BIT };

void encode_properties(const struct record *record, uint32_t words[2])
{
    bool compares = record->kind == KIND_SAMPLER && record->variant == 1;
    words[0] = record->kind | alignment_log2(record) << ALIGNMENT_BIT |
               (record->class == CLASS_UAV) << UAV_BIT | record->is_rov << ROV_BIT |
               record->is_coherent << COHERENT_BIT |
               (record->has_counter || compares) << COUNTS_OR_COMPARES_BIT;
    if (is_typed(record->kind))
        words[1] = record->component | record->lanes << 8 | (record->variant & 0xFF) << 16;
    else
        words[1] = is_feedback(record->kind) ? record->variant : record->bytes;
}

static void decode_properties(const uint32_t words[2], struct record *out)
{
    out->kind = words[0] & 0xFF;
    out->class = words[0] >> UAV_BIT & 1 ? CLASS_UAV : CLASS_SRV;
    out->is_rov = words[0] >> ROV_BIT & 1;
    out->is_coherent = words[0] >> COHERENT_BIT & 1;
    out->has_counter = out->class == CLASS_UAV && words[0] >> COUNTS_OR_COMPARES_BIT & 1;
    if (out->kind == KIND_SAMPLER) {
        out->class = CLASS_SAMPLER;
        out->variant = words[0] >> COUNTS_OR_COMPARES_BIT & 1;
    } else if (is_typed(out->kind)) {
        out->component = words[1] & 0xFF;
        out->lanes = words[1] >> 8 & 0xFF;
        out->variant = words[1] >> 16 & 0xFF;
    } else if (is_feedback(out->kind)) {
        out->variant = words[1];
    } else {
        out->class = out->kind == KIND_CBUFFER ? CLASS_CBUFFER : out->class;
        out->bytes = words[1];
    }
}

bool read_heap_record(Value handle, struct record *out)
{
    if (opcode_called(handle) != OP_ANNOTATE_HANDLE || !LLVMIsAConstant(operand(handle, 2)) ||
        opcode_called(operand(handle, 1)) != OP_HANDLE_FROM_HEAP)
        return false;
    uint32_t words[2];
    for (unsigned i = 0; i < COUNT(words); i++) {
        Value word = LLVMGetAggregateElement(operand(handle, 2), i);
        if (!word || !is_constant_int(word))
            return false;
        words[i] = constant_u32(word);
    }
    enum heap heap = LLVMIsNull(operand(operand(handle, 1), 2)) ? RESOURCE_HEAP : SAMPLER_HEAP;
    *out = (struct record){heap_variable(heap), .size = UNBOUNDED, .is_in_heap = true};
    decode_properties(words, out);
    return true;
}

enum resource_class class_in_binding_order(unsigned position)
{
    return (position + CLASS_CBUFFER) % CLASS_COUNT;
}
