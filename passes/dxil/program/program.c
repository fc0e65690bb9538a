#include "dxil/program/program.h"

#include "dxil/program/dx_ops.h"
#include "dxil/program/stage_state.h"
#include "model/libraries.h"
#include "support/build.h"

#include <stdlib.h>

void add_tag(struct pass *p, Values *list, unsigned tag, Value value)
{
    PUSH(p->arena, *list, u32(p, tag));
    PUSH(p->arena, *list, value);
}

Value tags_node(struct pass *p, Values tags)
{
    return tags.count ? node_of(p, tags.at, tags.count) : NULL;
}

bool is_lowered(Module module)
{
    return LLVMGetNamedMetadataNumOperands(module, "dx.entryPoints");
}

static Values only_node(struct arena *arena, Module module, const char *name)
{
    Values nodes = named_metadata(arena, module, name);
    return metadata_operands(arena, nodes.count ? nodes.at[0] : NULL);
}

unsigned validator_version(struct arena *arena, Module module)
{
    Values version = only_node(arena, module, "dx.valver");
    return metadata_number(version, 0) ? (unsigned)metadata_number(version, 1) : DEFAULT_VALIDATOR;
}

static Value field(Values operands, size_t index)
{
    return index < operands.count ? operands.at[index] : NULL;
}

/* The position of a tag's value in a list of tags and values; past the end if it has none. */
static size_t find_tag(Values list, unsigned tag)
{
    size_t at = 0;
    while (at < list.count && metadata_number(list, at) != tag)
        at += 2;
    return at + 1;
}

uint64_t tagged_number(Values list, unsigned tag)
{
    return metadata_number(list, find_tag(list, tag));
}

static void read_view(struct arena *arena, Values fields, struct record *record)
{
    Values tags = metadata_operands(arena, field(fields, fields.count - 1));
    bool is_uav = record->class == CLASS_UAV;
    record->kind = metadata_number(fields, RECORD_REST);
    record->variant =
        is_uav ? tagged_number(tags, TAG_FEEDBACK) : metadata_number(fields, RECORD_REST + 1);
    record->is_coherent = is_uav && metadata_number(fields, RECORD_REST + 1);
    record->has_counter = is_uav && metadata_number(fields, RECORD_REST + 2);
    record->is_rov = is_uav && metadata_number(fields, RECORD_REST + 3);
    record->component = tagged_number(tags, TAG_COMPONENT);
    record->bytes = tagged_number(tags, TAG_STRIDE);
    record->has_atomic_64 = tagged_number(tags, TAG_ATOMIC_64);
    Type texel = record->symbol ? LLVMGlobalGetValueType(record->symbol) : NULL;
    while (texel && is_aggregate(texel))
        texel = member_count(texel) || !is_kind(texel, LLVMStructTypeKind) ? member_type(texel, 0)
                                                                           : NULL;
    if (texel && is_typed(record->kind)) {
        record->lanes = lane_count(texel);
        record->bytes = record->lanes * scalar_bits(texel) / 8;
    }
}

static struct record read_record(struct arena *arena, enum resource_class class, Values fields)
{
    struct record record = {
        .name = metadata_text(arena, field(fields, RECORD_NAME)),
        .class = class,
        .kind = class == CLASS_CBUFFER ? KIND_CBUFFER : KIND_SAMPLER,
        .id = metadata_number(fields, RECORD_ID),
        .space = metadata_number(fields, RECORD_SPACE),
        .lower_bound = metadata_number(fields, RECORD_LOWER_BOUND),
        .size = metadata_number(fields, RECORD_SIZE),
        .symbol = LLVMIsAGlobalVariable(field(fields, RECORD_SYMBOL)),
    };
    record.is_unbound = read_resource_symbol(arena, record.symbol).is_unbound;
    if (class == CLASS_CBUFFER)
        record.bytes = metadata_number(fields, RECORD_REST);
    else if (class == CLASS_SAMPLER)
        record.variant = metadata_number(fields, RECORD_REST);
    else
        read_view(arena, fields, &record);
    return record;
}

Records read_records(struct arena *arena, Module module)
{
    Records records = {0};
    Values lists = only_node(arena, module, "dx.resources");
    for (unsigned class = 0; class < CLASS_COUNT; class++) {
        Values list = metadata_operands(arena, field(lists, class));
        EACH (node, list)
            PUSH(arena, records, read_record(arena, class, metadata_operands(arena, *node)));
    }
    return records;
}

static void read_three(struct arena *arena, Values properties, unsigned tag, unsigned out[3])
{
    Values numbers = metadata_operands(arena, field(properties, find_tag(properties, tag)));
    for (size_t i = 0; i < MIN(numbers.count, 3); i++)
        out[i] = metadata_number(numbers, i);
}

struct entry_point read_entry(struct arena *arena, enum stage stage, Values fields)
{
    Values properties = metadata_operands(arena, field(fields, ENTRY_PROPERTIES));
    struct entry_point entry = {
        .function = LLVMIsAFunction(field(fields, ENTRY_FUNCTION)),
        .name = metadata_text(arena, field(fields, ENTRY_NAME)),
        .stage = field(properties, find_tag(properties, TAG_STAGE))
                     ? tagged_number(properties, TAG_STAGE)
                     : stage,
        .flags = tagged_number(properties, TAG_FLAGS),
        .ray_data_bytes = {tagged_number(properties, TAG_RAY_DATA),
                           tagged_number(properties, TAG_RAY_DATA + 1)},
        .has_threads = field(properties, find_tag(properties, TAG_THREADS)),
    };
    for (enum side side = 0; side < SIDE_COUNT; side++)
        entry.sides[side] =
            read_packed_elements(arena, field(fields, ENTRY_SIGNATURES), entry.stage, side);
    if (state_tag(entry.stage))
        read_state(arena, field(properties, find_tag(properties, state_tag(entry.stage))), &entry);
    read_three(arena, properties, TAG_THREADS, entry.threads);
    read_three(arena, properties, TAG_WAVE_SIZE, entry.wave_sizes);
    read_three(arena, properties, TAG_WAVE_RANGE, entry.wave_sizes);
    return entry;
}

Value root_signature_of(struct arena *arena, Module module, Value function)
{
    Values nodes = named_metadata(arena, module, ROOT_SIGNATURES);
    EACH (node, nodes)
        if (field(metadata_operands(arena, *node), 0) == function)
            return *node;
    return module_stage(module) == STAGE_LIBRARY ? NULL : root_signature_node(arena, module);
}

bool read_program(struct pass *p, struct program *out)
{
    *out = (struct program){.validator = validator_version(p->arena, p->module),
                            .records = read_records(p->arena, p->module),
                            .is_final = true};
    out->has_minimum_precision = LLVMGetNamedMetadataNumOperands(p->module, MINIMUM_PRECISION_MARK);
    if (!read_shader_model(p, &out->model))
        return false;
    if (!is_lowered(p->module))
        return fail(p, NULL, "the module has no !dx.entryPoints; run 'dxil-lower' first");
    EACH (record, out->records)
        for (unsigned later = record->class + 1; later <= CLASS_COUNT; later++)
            out->first_of_class[later]++;
    Values entries = named_metadata(p->arena, p->module, "dx.entryPoints");
    EACH (node, entries)
        PUSH(p->arena, out->entries,
             read_entry(p->arena, out->model.stage, metadata_operands(p->arena, *node)));
    Value root = root_signature_of(p->arena, p->module, out->entries.at[0].function);
    if (!root || read_checked_root_signature(p->faults, root, &out->root_signature))
        return true;
    p->stopped = true;
    return false;
}

const struct entry_point *entry_for(const struct program *program, Value function)
{
    EACH (entry, program->entries)
        if (entry->function == function ||
            (function && entry->properties.patch_function == function))
            return entry;
    return program->entries.at;
}

static uint32_t number_in(Value constant)
{
    return constant && is_constant_int(constant) ? constant_u32(constant) : UINT32_MAX;
}

static int compare_places(const void *left, const void *right)
{
    const struct record *a = left;
    const struct record *b = right;
    if (a->class != b->class)
        return ORDER(a->class, b->class);
    return a->space != b->space ? ORDER(a->space, b->space) : ORDER(a->lower_bound, b->lower_bound);
}

static const struct record *record_bound_at(const struct program *program, Value range)
{
    if (!LLVMIsAConstant(range) || !program->records.count)
        return NULL;
    const struct record key = {.lower_bound = number_in(LLVMGetAggregateElement(range, 0)),
                               .space = number_in(LLVMGetAggregateElement(range, 2)),
                               .class = number_in(LLVMGetAggregateElement(range, 3))};
    return bsearch(&key, program->records.at, program->records.count, sizeof key, compare_places);
}

static const struct record *record_by_id(const struct program *program, Value handle)
{
    if (opcode_called(handle) != OP_CREATE_HANDLE || number_in(operand(handle, 1)) >= CLASS_COUNT)
        return NULL;
    const size_t *first = &program->first_of_class[number_in(operand(handle, 1))];
    size_t id = number_in(operand(handle, 2));
    return id < first[1] - first[0] ? &program->records.at[first[0] + id] : NULL;
}

const struct record *record_of_handle(const struct program *program, Value handle)
{
    if (opcode_called(handle) != OP_ANNOTATE_HANDLE)
        return record_by_id(program, handle);
    Value binding = operand(handle, 1);
    if (opcode_called(binding) == OP_HANDLE_FROM_BINDING)
        return record_bound_at(program, operand(binding, 1));
    const struct record *record = record_by_id(program, binding);
    return record && record->is_unbound ? record : NULL;
}
