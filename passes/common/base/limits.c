#include "common/base/limits.h"

#include "model/resources.h"

#include <string.h>

enum { MAX_CONSTANT_NESTING = 200, MAX_EXPRESSION_SIZE = 1 << 16, MAX_COPIES = 1 << 18 };
enum { MAX_RESOURCES = 1 << 15, MAX_PHIS = 1 << 14, MAX_NAME_SIZE = 65535 };
#define MAX_TYPE_SIZE UINT32_MAX

struct extent {
    unsigned height;
    uint64_t size; /* Of a type, at least its bytes. Of a constant, its expressions. */
};

struct checker {
    struct pass *p;
    Value place;
    struct map extents; /* By type and by constant. */
};

static struct extent remembered(struct checker *c, const void *key, struct extent extent)
{
    struct extent *kept = NEW(c->p->arena, struct extent, 1);
    *kept = extent;
    map_put(c->p->arena, &c->extents, key, kept);
    return extent;
}

static void check_number(struct checker *c, Type type)
{
    if (is_kind(type, LLVMScalableVectorTypeKind))
        fail(c->p, c->place, "a vector must have a fixed number of lanes");
    else if (lane_count(type) > MAX_LANES)
        fail(c->p, c->place, "a vector cannot have more than %d lanes", MAX_LANES);
    else if (integer_width(type) > MAX_WIDTH)
        fail(c->p, c->place, "an integer cannot have more than %d bits", MAX_WIDTH);
}

static unsigned part_count(Type type)
{
    if (is_kind(type, LLVMTargetExtTypeKind))
        return LLVMGetTargetExtTypeNumTypeParams(type);
    if (is_array(type))
        return 1;
    return is_aggregate(type) ? (unsigned)member_count(type) : 0;
}

static struct extent measure_type(struct checker *c, Type type, unsigned depth);

static struct extent measure_parts(struct checker *c, Type type, unsigned depth)
{
    struct extent whole = {0};
    check_number(c, type);
    for (unsigned i = 0; i < part_count(type) && !c->p->stopped; i++) {
        struct extent part = measure_type(
            c, is_aggregate(type) ? member_type(type, i) : LLVMGetTargetExtTypeTypeParam(type, i),
            depth + 1);
        whole.height = MAX(whole.height, part.height + 1);
        whole.size += is_aggregate(type) ? part.size : 0;
    }
    if (!is_aggregate(type) && !c->p->stopped && LLVMTypeIsSized(type))
        whole.size = size_of(c->p->module, type);
    /* An empty member counts too, since a pass may visit it. */
    whole.size = MAX(whole.size, 1);
    if (is_array(type) && __builtin_mul_overflow(whole.size, member_count(type), &whole.size))
        whole.size = UINT64_MAX;
    if (whole.size > MAX_TYPE_SIZE && !c->p->stopped)
        fail(c->p, c->place, "a type cannot have 4 GB or more");
    return remembered(c, type, whole);
}

static struct extent measure_type(struct checker *c, Type type, unsigned depth)
{
    const struct extent *known = map_get(&c->extents, type);
    if (c->p->stopped)
        return (struct extent){0};
    if (depth + (known ? known->height : 0) <= MAX_TYPE_NESTING)
        return known ? *known : measure_parts(c, type, depth);
    fail(c->p, c->place, "a type is nested more than %d deep", MAX_TYPE_NESTING);
    return (struct extent){0};
}

static struct extent measure_value(struct checker *c, Value value, unsigned depth);

/* A part that is used twice counts twice, as it becomes instructions for each use. */
static struct extent measure_operands(struct checker *c, Value constant, unsigned depth)
{
    struct extent whole = {0, LLVMIsAConstantExpr(constant) != NULL};
    if (opcode_of(constant) == LLVMGetElementPtr)
        measure_type(c, LLVMGetGEPSourceElementType(constant), 0);
    for (unsigned i = 0; i < operand_count(constant) && !c->p->stopped; i++) {
        struct extent part = measure_value(c, operand(constant, i), depth + 1);
        whole = (struct extent){MAX(whole.height, part.height + 1), whole.size + part.size};
    }
    if (whole.size > MAX_EXPRESSION_SIZE && !c->p->stopped)
        fail(c->p, c->place, "a constant has more than %d expressions", MAX_EXPRESSION_SIZE);
    return remembered(c, constant, whole);
}

static struct extent measure_value(struct checker *c, Value value, unsigned depth)
{
    measure_type(c, LLVMTypeOf(value), 0);
    if (c->p->stopped || !is_compound_constant(value))
        return (struct extent){0};
    const struct extent *known = map_get(&c->extents, value);
    if (depth + (known ? known->height : 1) <= MAX_CONSTANT_NESTING)
        return known ? *known : measure_operands(c, value, depth);
    fail(c->p, c->place, "a constant is nested more than %d deep", MAX_CONSTANT_NESTING);
    return (struct extent){0};
}

static void check_instruction(struct checker *c, Value instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(c->place = instruction);
    measure_type(c, LLVMTypeOf(instruction), 0);
    if (opcode == LLVMAlloca)
        measure_type(c, LLVMGetAllocatedType(instruction), 0);
    if (opcode == LLVMGetElementPtr)
        measure_type(c, LLVMGetGEPSourceElementType(instruction), 0);
    for (unsigned i = 0, count = operand_count(instruction); i < count; i++) {
        Value value = operand(instruction, i);
        if (!LLVMIsAInstruction(value))
            measure_value(c, value, 0);
        if (opcode == LLVMCall && is_pointer(LLVMTypeOf(value)) && passed_type(instruction, i))
            measure_type(c, passed_type(instruction, i), 0);
    }
    /* SROA would split it before our own pass could refuse to. */
    if ((opcode == LLVMLoad || opcode == LLVMStore) && !c->p->stopped)
        check_leaves(c->p, instruction, accessed_type(instruction));
}

/* The SPIR-V back end walks a block's phis once for each of them. */
static void check_block(struct checker *c, Block block)
{
    unsigned phis = 0;
    EACH_IN_BLOCK (instruction, block) {
        check_instruction(c, instruction);
        if (LLVMIsAPHINode(instruction) && ++phis > MAX_PHIS && !c->p->stopped)
            fail(c->p, function_of(instruction), "a block cannot have more than %d phis", MAX_PHIS);
    }
}

void check_resource_count(struct pass *p)
{
    size_t calls = 0;
    EACH_FUNCTION (function, p->module)
        if (strstr(name_of(function), ".resource.handlefrom"))
            EACH_USE (use, function)
                calls++;
    struct faults ignored = {.arena = p->arena};
    if (!p->stopped && calls > MAX_RESOURCES &&
        find_resources(&ignored, p->module, VULKAN_BINDINGS).all.count > MAX_RESOURCES)
        fail(p, NULL, "a module cannot have more than %d resources; an array counts as one",
             MAX_RESOURCES);
}

static void enter(struct checker *c, Value global)
{
    c->place = global;
    if (strlen(name_of(global)) > MAX_NAME_SIZE && !c->p->stopped)
        fail(c->p, NULL, "a name cannot have more than %d bytes, but %s does", MAX_NAME_SIZE,
             quoted(c->p->arena, format(c->p->arena, "%.40s...", name_of(global))));
}

void check_limits(struct pass *p)
{
    struct checker c = {.p = p};
    EACH_GLOBAL (global, p->module) {
        enter(&c, global);
        measure_type(&c, LLVMGlobalGetValueType(global), 0);
        if (LLVMGetInitializer(global))
            measure_value(&c, LLVMGetInitializer(global), 0);
    }
    EACH_FUNCTION (function, p->module) {
        enter(&c, function);
        for (unsigned i = 0; !LLVMIsDeclaration(function) && i < LLVMCountParams(function); i++)
            measure_value(&c, LLVMGetParam(function, i), 0);
        EACH_BLOCK (block, function)
            check_block(&c, block);
    }
    check_resource_count(p);
}

static uint64_t leaves_within(Type type, unsigned depth)
{
    if (!is_aggregate(type))
        return 1;
    if (depth > MAX_TYPE_NESTING || member_count(type) > MAX_LEAVES)
        return MAX_LEAVES + 1;
    uint64_t count = 0;
    for (unsigned i = 0; i < part_count(type) && count <= MAX_LEAVES; i++)
        count += leaves_within(member_type(type, i), depth + 1);
    return MIN(1 + count * (is_array(type) ? member_count(type) : 1), MAX_LEAVES + 1);
}

uint64_t leaf_count(Type type)
{
    return leaves_within(type, 0);
}

bool check_leaves(struct pass *p, Value place, Type type)
{
    if (leaf_count(type) <= MAX_LEAVES)
        return true;
    fail(p, place, "a value has more than %d members or is nested too deeply; copy it with memcpy",
         MAX_LEAVES);
    return false;
}

static uint64_t scalars_in(Type type)
{
    uint64_t words = integer_width(type) > 64 ? integer_width(type) / 32 : 1;
    if (!is_aggregate(type))
        return lane_count(type) * words * words;
    if (leaf_count(type) > MAX_LEAVES)
        return MAX_LEAVES; /* It is refused when it is split. */
    uint64_t count = 0;
    for (unsigned i = 0; i < part_count(type); i++)
        count += scalars_in(member_type(type, i));
    return count * (is_array(type) ? member_count(type) : 1);
}

uint64_t scalarized_size(Value instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMExtractValue || opcode == LLVMInsertValue ||
        (opcode == LLVMExtractElement && LLVMIsAConstant(operand(instruction, 1))))
        return 1;
    uint64_t result = scalars_in(LLVMTypeOf(instruction));
    uint64_t first =
        operand_count(instruction) ? scalars_in(LLVMTypeOf(operand(instruction, 0))) : 1;
    return MAX(result, first);
}

bool may_copy(struct pass *p, Value place, uint64_t copies)
{
    bool could = p->copies <= MAX_COPIES;
    p->copies += copies;
    if (could && p->copies > MAX_COPIES)
        fail(p, place,
             "the shader would need more than %d copies of its accesses, for each member or for "
             "each resource that may be meant",
             MAX_COPIES);
    return p->copies <= MAX_COPIES;
}
