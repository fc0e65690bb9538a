/* The part RDAT: a library's resources, its subobjects, and what each of its functions uses and
 * needs. The validator builds the same part from the module and compares bytes, so the order is its
 * order. */
#include "dxil/container/container.h"
#include "dxil/container/library.h"
#include "dxil/program/dx_ops.h"
#include "dxil/program/flags.h"
#include "model/subobjects.h"
#include "support/names.h"

#define NO_REFERENCE UINT32_MAX

enum part_type { STRINGS = 1, INDICES, RESOURCES, FUNCTIONS, RAW_BYTES, SUBOBJECTS };
enum { SUBOBJECT_WORDS = 6 };
enum { RDAT_VERSION = 0x10, RESOURCE_BYTES = 32, FUNCTION_BYTES = 44, NEWER_FUNCTION_BYTES = 52 };

typedef VEC(uint32_t) Numbers;

struct tables {
    struct pass *p;
    const struct program *program;
    Text strings, indices, resources, functions, bytes, subobjects;
    VEC(Text) byte_runs;
    Subobjects subobject_list;
    struct map string_offsets;   /* By LLVM's one node for each string. */
    struct map resource_numbers; /* By record. */
};

struct needs {
    uint64_t flags;
    unsigned minor, stages;
    bool derives, has_group;
    Numbers resources, callees;
};

static uint32_t add_string(struct tables *t, const char *text)
{
    const void *key = LLVMMDStringInContext2(t->p->context, text, strlen(text));
    size_t offset;
    if (map_get_number(&t->string_offsets, key, &offset))
        return (uint32_t)offset;
    offset = t->strings.count;
    map_put_number(t->p->arena, &t->string_offsets, key, offset);
    append_bytes(t->p->arena, &t->strings, text, strlen(text) + 1);
    return (uint32_t)offset;
}

/* An array is its length and its numbers. Equal ones are stored once. */
static uint32_t add_any_array(struct tables *t, Numbers numbers)
{
    const uint32_t *words = (const uint32_t *)t->indices.at;
    size_t end = t->indices.count / 4;
    for (size_t at = 0; at < end; at += 1 + words[at])
        if (words[at] == numbers.count &&
            (!numbers.count || !memcmp(words + at + 1, numbers.at, 4 * numbers.count)))
            return (uint32_t)at;
    ADD_WORDS(t->p->arena, &t->indices, (uint32_t)numbers.count);
    EACH (number, numbers)
        add_words(t->p->arena, &t->indices, number, 1);
    return (uint32_t)end;
}

static uint32_t add_array(struct tables *t, Numbers numbers)
{
    return numbers.count ? add_any_array(t, numbers) : NO_REFERENCE;
}

static void add_resource(struct tables *t, const struct record *r)
{
    uint32_t flags = r->is_coherent | r->has_counter << 1 | r->is_rov << 2 | r->has_atomic_64 << 4;
    map_put_number(t->p->arena, &t->resource_numbers, r, t->resources.count / RESOURCE_BYTES);
    ADD_WORDS(t->p->arena, &t->resources, r->class, r->kind, r->id, r->space, r->lower_bound,
              last_register(r), add_string(t, r->name), flags);
}

/* A linker can turn the newer forms of some operations into older ones. */
static unsigned first_minor_of(const struct dx_op *op, Value call, unsigned validator)
{
    if (op->opcode == OP_ANNOTATE_HANDLE)
        return validator == 6 ? 6 : 0;
    if (op->opcode == OP_RAW_BUFFER_LOAD || op->opcode == OP_RAW_BUFFER_STORE ||
        op->opcode == OP_HANDLE_FROM_BINDING || op->opcode == OP_QUAD_VOTE)
        return 0;
    return op->traits & WIDE_FROM_6_6 && integer_width(LLVMTypeOf(call)) == 64 ? 6
                                                                               : op->first_minor;
}

static void note_operation(const struct program *program, const struct dx_op *op, Value call,
                           struct needs *needs)
{
    const unsigned with_groups_once = WITH_GROUPS & ~IN_STAGE(NODE);
    bool is_group_barrier =
        op->opcode == OP_BARRIER && constant_u32(operand(call, 1)) != DX_FENCE_DEVICE;
    needs->minor = MAX(needs->minor, first_minor_of(op, call, program->validator));
    needs->stages &= (is_group_barrier ? WITH_GROUPS : op->stages) |
                     (may_be_in_export(op) ? IN_STAGE(LIBRARY) : 0);
    if (op->traits & DERIVES && program->validator < 8)
        needs->stages &= ~with_groups_once;
    /* The validator does not count the derivatives of sampler feedback. */
    needs->derives |= op->traits & DERIVES && op->opcode != OP_WRITE_FEEDBACK &&
                      op->opcode != OP_WRITE_FEEDBACK_BIAS;
    needs->has_group |= is_group_barrier;
}

static int compare_numbers(const void *left, const void *right)
{
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static bool is_shared_pointer(Value value)
{
    Type type = LLVMTypeOf(value);
    return is_pointer(type) && LLVMGetPointerAddressSpace(type) == DX_GROUPSHARED_SPACE;
}

static bool touches_shared_memory(Value instruction)
{
    for (unsigned i = 0; i < operand_count(instruction); i++)
        if (is_shared_pointer(operand(instruction, i)))
            return true;
    return is_shared_pointer(instruction);
}

static struct needs needs_of(struct tables *t, Value function)
{
    struct arena *arena = t->p->arena;
    struct needs needs = {function_flags(t->p, t->program, function), .stages = ANY_STAGE};
    struct map seen = {0};
    EACH_IN_FUNCTION (instruction, function) {
        const struct dx_op *op = dx_op_called(instruction);
        const struct record *record = record_of_handle(t->program, instruction);
        size_t number;
        if (op)
            note_operation(t->program, op, instruction, &needs);
        if (record && map_add(arena, &seen, record) &&
            map_get_number(&t->resource_numbers, record, &number))
            PUSH(arena, needs.resources, (uint32_t)number);
        if (!op && LLVMIsACallInst(instruction))
            map_add(arena, &seen, LLVMGetCalledValue(instruction));
        else
            needs.has_group |= touches_shared_memory(instruction);
    }
    SORT(needs.resources, compare_numbers);
    EACH_FUNCTION (callee, t->p->module)
        if (map_get(&seen, callee))
            PUSH(arena, needs.callees, add_string(t, name_of(callee)));
    return needs;
}

static unsigned minor_for_flags(uint64_t flags, unsigned validator)
{
    static const struct {
        enum flag flag;
        unsigned minor;
    } rows[] = {{COMPARED_GRADIENTS, 8}, {DRAW_PARAMETERS, 8},        {ADVANCED_TEXTURES, 7},
                {WRITABLE_MSAA, 7},      {GROUPSHARED_ATOMIC_64, 6},  {TYPED_ATOMIC_64, 6},
                {HEAP_ATOMIC_64, 6},     {RESOURCE_HEAP_INDEXING, 6}, {SAMPLER_HEAP_INDEXING, 6},
                {RAYTRACING_1_1, 5},     {SAMPLER_FEEDBACK, 5},       {SHADING_RATE, 4}};
    EACH_ROW (row, rows)
        if (validator >= 8 && flags >> row->flag & 1)
            return row->minor;
    if (flags >> LOW_PRECISION & flags >> NATIVE_LOW_PRECISION & 1)
        return 2;
    return (flags >> VIEW_ID | flags >> BARYCENTRICS) & 1;
}

static unsigned minor_for_entry(const struct entry_point *entry, bool derives)
{
    if (entry->wave_sizes[1])
        return 8;
    if (entry->wave_sizes[0] || (derives && stage_has(entry->stage, HAS_GROUPS)))
        return 6;
    return entry->function ? stage_row(entry->stage)->first_minor : 0;
}

static bool has_newer_subobject(Subobjects subobjects)
{
    enum { ALLOWS_ADDITIONS = 4 };
    EACH (s, subobjects)
        if (s->kind == PIPELINE_CONFIG_WITH_FLAGS ||
            (s->kind == STATE_OBJECT_CONFIG && s->numbers[0] & ALLOWS_ADDITIONS))
            return true;
    return false;
}

static void add_function(struct tables *t, Value function)
{
    enum { USES_DERIVATIVES = 40, NEEDS_A_GROUP };
    const struct entry_point *entry = entry_for(t->program, function);
    /* A patch constant function is listed like an export. */
    entry = entry->function == function ? entry : t->program->entries.at;
    unsigned validator = t->program->validator;
    struct needs needs = needs_of(t, function);
    uint64_t flags =
        needs.flags | (t->program->entries.at[0].flags & (flag_if(true, NATIVE_LOW_PRECISION) |
                                                          flag_if(validator < 8, WRITABLE_MSAA)));
    flags |= flag_if(validator < 8 && has_newer_subobject(t->subobject_list), RAYTRACING_1_1);
    uint64_t features = feature_bits(flags);
    unsigned minor = MAX(needs.minor, minor_for_flags(flags, validator));
    unsigned stages = entry->function ? 1U << entry->stage : ANY_STAGE;
    if (validator >= 8) {
        features |= (uint64_t)needs.derives << USES_DERIVATIVES | (uint64_t)needs.has_group
                                                                      << NEEDS_A_GROUP;
        minor = MAX(minor, minor_for_entry(entry, needs.derives));
    } else {
        stages &= ~IN_STAGE(NODE);
    }
    uint32_t name = add_string(t, name_of(function));
    uint32_t plain = add_string(t, plain_name(t->p->arena, name_of(function)));
    uint32_t resources = add_array(t, needs.resources);
    ADD_WORDS(t->p->arena, &t->functions, name, plain, resources, add_array(t, needs.callees),
              entry->stage, entry->ray_data_bytes[0], entry->ray_data_bytes[1], (uint32_t)features,
              (uint32_t)(features >> 32), stages & needs.stages,
              entry->stage << 16 | 6 << 4 | minor);
    const unsigned *lanes = entry->wave_sizes;
    if (validator >= 8)
        ADD_WORDS(t->p->arena, &t->functions, lanes[0] | MAX(lanes[0], lanes[1]) << 8,
                  NO_REFERENCE);
}

/* Equal runs are stored once. */
static uint32_t add_bytes(struct tables *t, Text bytes)
{
    size_t offset = 0;
    EACH (run, t->byte_runs) {
        if (run->count == bytes.count && !memcmp(run->at, bytes.at, bytes.count))
            return (uint32_t)offset;
        offset += run->count;
    }
    PUSH(t->p->arena, t->byte_runs, bytes);
    append_bytes(t->p->arena, &t->bytes, bytes.at, bytes.count);
    return (uint32_t)offset;
}

static void add_subobject(struct tables *t, const struct subobject *s)
{
    enum { INTERSECTION, ANY_HIT, CLOSEST_HIT };
    uint32_t row[SUBOBJECT_WORDS] = {s->kind, add_string(t, s->name), s->numbers[0], s->numbers[1]};
    if (s->root_signature.version) {
        Text bytes = root_signature_part(t->p->arena, &s->root_signature);
        row[2] = add_bytes(t, bytes);
        row[3] = (uint32_t)bytes.count;
    } else if (s->kind == EXPORTS_ASSOCIATION) {
        Numbers exports = {0};
        row[2] = add_string(t, s->names.at[0]);
        for (size_t i = 1; i < s->names.count; i++)
            PUSH(t->p->arena, exports, add_string(t, s->names.at[i]));
        row[3] = add_any_array(t, exports);
    } else if (s->kind == HIT_GROUP) {
        row[3] = add_string(t, s->names.at[ANY_HIT]);
        row[4] = add_string(t, s->names.at[CLOSEST_HIT]);
        row[5] = add_string(t, s->names.at[INTERSECTION]);
    }
    add_words(t->p->arena, &t->subobjects, row, COUNT(row));
}

/* A table, which has a stride, starts with that and the number of its rows. */
static void add_part(struct arena *arena, Numbers *offsets, Text *parts, enum part_type type,
                     Text contents, uint32_t stride)
{
    if (!contents.count)
        return;
    uint32_t size = (uint32_t)ROUND_UP(contents.count, 4);
    PUSH(arena, *offsets, (uint32_t)parts->count);
    ADD_WORDS(arena, parts, type, size + (stride ? 8 : 0));
    if (stride)
        ADD_WORDS(arena, parts, size / stride, stride);
    append_bytes(arena, parts, contents.at, contents.count);
    append_bytes(arena, parts, "\0\0", size - contents.count);
}

static void fill_tables(struct tables *t)
{
    add_string(t, "");
    t->subobject_list = read_subobjects(t->p->faults, t->p->module);
    for (unsigned position = 0; position < CLASS_COUNT; position++)
        EACH (record, t->program->records)
            if (record->class == class_in_binding_order(position))
                add_resource(t, record);
    EACH_FUNCTION (function, t->p->module)
        if (LLVMIsDeclaration(function) && !after_prefix(name_of(function), "dx.op."))
            add_string(t, name_of(function));
    EACH_FUNCTION (function, t->p->module)
        if (!LLVMIsDeclaration(function))
            add_function(t, function);
    EACH (subobject, t->subobject_list)
        add_subobject(t, subobject);
}

void write_runtime_data(const struct shader *s, Text *out)
{
    struct tables t = {s->pass, .program = s->program};
    Numbers offsets = {0};
    Text parts = {0};
    fill_tables(&t);
    add_part(s->arena, &offsets, &parts, STRINGS, t.strings, 0);
    add_part(s->arena, &offsets, &parts, RESOURCES, t.resources, RESOURCE_BYTES);
    add_part(s->arena, &offsets, &parts, FUNCTIONS, t.functions,
             s->program->validator >= 8 ? NEWER_FUNCTION_BYTES : FUNCTION_BYTES);
    add_part(s->arena, &offsets, &parts, INDICES, t.indices, 0);
    add_part(s->arena, &offsets, &parts, RAW_BYTES, t.bytes, 0);
    add_part(s->arena, &offsets, &parts, SUBOBJECTS, t.subobjects, 4 * SUBOBJECT_WORDS);
    ADD_WORDS(s->arena, out, RDAT_VERSION, (uint32_t)offsets.count);
    EACH (offset, offsets)
        ADD_WORDS(s->arena, out, *offset + 4 * (2 + (uint32_t)offsets.count));
    append_bytes(s->arena, out, parts.at, parts.count);
}
