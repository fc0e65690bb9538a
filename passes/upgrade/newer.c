#include "upgrade/newer.h"

#include "common/reserved.h"
#include "model/handle_type.h"

#include <string.h>

#define RELAXED LLVMAtomicOrderingMonotonic

bool is_spelling_of(const char *name, const char *base)
{
    const char *rest = after_prefix(name, base);
    return rest && (!*rest || *rest == '.');
}

static Value element_at(struct pass *p, Type pointer, Value handle, Value index)
{
    if (!is_vector(LLVMTypeOf(index)))
        return call_shader_intrinsic(p, "resource.getpointer", pointer, LIST(handle, index));
    Value call = call_reserved(p, "resource.getpointer", pointer, LIST(handle, index));
    describe_reserved(call);
    return call;
}

static Value base_pointer(struct pass *p, Value call, int unused)
{
    (void)unused;
    return element_at(p, LLVMTypeOf(call), operand(call, 0), u32(p, 0));
}

/* A texture takes a coordinate for each dimension, a buffer an index and perhaps a byte offset.
 * Those that are not used are poison. */
static Value addressed(struct pass *p, Value call, unsigned first, unsigned limit)
{
    Value handle = operand(call, 0);
    const Value *coordinates = operands_of(p->arena, call).at + first;
    Type pointer = LLVMPointerTypeInContext(p->context, 0);
    unsigned count = 1;
    while (count < limit && !LLVMIsUndef(coordinates[count]))
        count++;
    if (count > 1 && is_target_type(LLVMTypeOf(handle), "dx.Texture"))
        return element_at(p, pointer, handle,
                          from_lanes(p, LLVMVectorType(p->i32, count), coordinates));
    Value element = element_at(p, pointer, handle, coordinates[0]);
    return count > 1 ? byte_pointer(p, element, coordinates[1]) : element;
}

static Value atomic_operation(struct pass *p, Value call, int coordinates)
{
    /* In the order of DXIL's codes. */
    static const LLVMAtomicRMWBinOp operations[] = {
        LLVMAtomicRMWBinOpAdd,  LLVMAtomicRMWBinOpAnd,  LLVMAtomicRMWBinOpOr,
        LLVMAtomicRMWBinOpXor,  LLVMAtomicRMWBinOpMin,  LLVMAtomicRMWBinOpMax,
        LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpUMax, LLVMAtomicRMWBinOpXchg};
    Value code = operand(call, 1);
    if (!is_constant_int(code) || constant_u32(code) >= COUNT(operations))
        return NULL;
    return LLVMBuildAtomicRMW(p->builder, operations[constant_u32(code)],
                              addressed(p, call, 2, coordinates), operand(call, 2 + coordinates),
                              RELAXED, false);
}

static Value compare_exchange(struct pass *p, Value call, int coordinates)
{
    Value pair = LLVMBuildAtomicCmpXchg(p->builder, addressed(p, call, 1, coordinates),
                                        operand(call, 1 + coordinates),
                                        operand(call, 2 + coordinates), RELAXED, RELAXED, false);
    return member(p, pair, 0);
}

static Value interlocked(struct pass *p, Value call, int operation)
{
    return LLVMBuildAtomicRMW(p->builder, operation, operand(call, 0), operand(call, 1), RELAXED,
                              false);
}

/* The high half comes first, as in DXIL. */
static Value wide_product(struct pass *p, Value call, int extension)
{
    Type type = LLVMTypeOf(operand(call, 0));
    Type wide = with_lanes_of(type, integer_type(type, 2 * integer_width(type)));
    if (LLVMTypeOf(call) != LLVMStructTypeInContext(p->context, (Type[]){type, type}, 2, false) ||
        LLVMTypeOf(operand(call, 1)) != type)
        return NULL;
    Value product = mul(p, convert(p, extension, operand(call, 0), wide),
                        convert(p, extension, operand(call, 1), wide));
    Value high = with_constant(p, LLVMLShr, product, integer_width(type));
    return from_members(p, LLVMTypeOf(call), LIST(resize(p, high, type), resize(p, product, type)));
}

static Value ballot_as_struct(struct pass *p, Value call, int unused)
{
    (void)unused;
    Type words[] = {p->i32, p->i32, p->i32, p->i32};
    if (LLVMTypeOf(call) != LLVMStructTypeInContext(p->context, words, 4, false))
        return NULL;
    Value ballot = ir_copy_call_context(
        call_shader_intrinsic(p, "wave.ballot", LLVMVectorType(p->i32, 4), LIST(operand(call, 0))),
        call);
    return from_members(
        p, LLVMTypeOf(call),
        LIST(lane(p, ballot, 0), lane(p, ballot, 1), lane(p, ballot, 2), lane(p, ballot, 3)));
}

/* Masks of `llvm.is.fpclass`. */
enum { NORMAL = 0x108, FINITE = 0x1F8 };

static Value test_class(struct pass *p, Value call, int mask)
{
    return ir_call_intrinsic(p->builder, "llvm.is.fpclass", LLVMTypeOf(call),
                             LIST(operand(call, 0), u32(p, mask)));
}

static Value half_bits(struct pass *p, Value floats, unsigned index)
{
    Value call = call_reserved(p, "legacyf32tof16", p->i32, LIST(lane(p, floats, index)));
    describe_reserved(call);
    return call;
}

static Value halves_by_lane(struct pass *p, Value call, int unused)
{
    (void)unused;
    Type type = LLVMTypeOf(call);
    if (type != with_lanes_of(type, p->i32) ||
        LLVMTypeOf(operand(call, 0)) != with_lanes_of(type, p->f32))
        return NULL;
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    for (unsigned i = 0; i < lane_count(type); i++)
        lanes[i] = half_bits(p, operand(call, 0), i);
    return from_lanes(p, type, lanes);
}

static Value pack_halves(struct pass *p, Value call, int unused)
{
    (void)unused;
    if (LLVMTypeOf(operand(call, 0)) != LLVMVectorType(p->f32, 2))
        return NULL;
    Value low = half_bits(p, operand(call, 0), 0);
    return bit_or(p, low, with_constant(p, LLVMShl, half_bits(p, operand(call, 0), 1), 16));
}

static Value reciprocal(struct pass *p, Value call, int unused)
{
    (void)unused;
    return float_div(p, real(LLVMTypeOf(call), 1), operand(call, 0));
}

/* It has since been given a name for each kind of number. */
static Value by_kind(struct pass *p, Value call, const char *of_floats, const char *of_integers)
{
    Values arguments = operands_of(p->arena, call);
    const char *name = is_float(LLVMTypeOf(call)) ? of_floats : of_integers;
    return ir_call_intrinsic(p->builder, format(p->arena, "llvm.%s.%s", p->plugin->dialect, name),
                             LLVMTypeOf(call), arguments.at, arguments.count);
}

static Value clamp(struct pass *p, Value call, int unused)
{
    (void)unused;
    return by_kind(p, call, "nclamp", "sclamp");
}

static Value dot(struct pass *p, Value call, int unused)
{
    (void)unused;
    return by_kind(p, call, "fdot", "sdot");
}

/* `dot2` to `dot4` once took two vectors. */
static Value dot_of_lanes(struct pass *p, Value call, int count)
{
    Values lanes = {0};
    if (lane_count(LLVMTypeOf(operand(call, 0))) != (unsigned)count)
        return NULL;
    for (int i = 0; i < 2 * count; i++)
        PUSH(p->arena, lanes, lane(p, operand(call, i / count), i % count));
    return ir_call_intrinsic(p->builder,
                             format(p->arena, "llvm.%s.dot%d", p->plugin->dialect, count),
                             LLVMTypeOf(call), lanes.at, lanes.count);
}

static Value length(struct pass *p, Value call, int unused)
{
    (void)unused;
    Value vector = operand(call, 0);
    Value sum = NULL;
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(vector)); i++) {
        Value part = lane(p, vector, i);
        Value square = float_mul(p, part, part);
        sum = sum ? float_add(p, sum, square) : square;
    }
    return call_intrinsic(p, "llvm.sqrt", LLVMTypeOf(call), LIST(sum));
}

/* Clang now calls a function, whose name ends in the letter of its type. */
static Value specialization_constant(struct pass *p, Value call, int unused)
{
    (void)unused;
    static const char ours[] = "bwilfd";
    static const char mangled[] = "bsilfd";
    Type type = LLVMTypeOf(call);
    const char *letter = strchr(ours, type_letter(type));
    if (!letter || is_vector(type))
        return NULL;
    const Value arguments[] = {operand(call, 0), operand(call, 1)};
    const char *name = format(p->arena, "_Z20__spirv_SpecConstanti%c", mangled[letter - ours]);
    Value callee = declare_function(p, name, function_type_for(p, type, arguments, 2));
    return call_function(p, callee, arguments, 2);
}

static const struct newer {
    const char *name;
    const enum value_type *types;
    Value (*expand)(struct pass *, Value call, int variant);
    int variant;
    unsigned overloads; /* What T_SAME may be. */
} intrinsics[] = {
    {"resource.getbasepointer", TYPES(T_POINTER, T_HANDLE), base_pointer, 0, OF_ALL_INTEGERS},
    {"resource.atomic.binop", TYPES(T_SAME, T_HANDLE, THREE(T_I32), T_SAME), atomic_operation, 2,
     OF_ALL_INTEGERS},
    {"resource.atomic.binop", TYPES(T_SAME, T_HANDLE, FOUR(T_I32), T_SAME), atomic_operation, 3,
     OF_ALL_INTEGERS},
    {"resource.atomic.compare.exchange", TYPES(T_SAME, T_HANDLE, TWO(T_I32), TWO(T_SAME)),
     compare_exchange, 2, OF_ALL_INTEGERS},
    {"resource.atomic.compare.exchange", TYPES(T_SAME, T_HANDLE, THREE(T_I32), TWO(T_SAME)),
     compare_exchange, 3, OF_ALL_INTEGERS},
    {"interlocked.add", TYPES(T_SAME, T_POINTER, T_SAME), interlocked, LLVMAtomicRMWBinOpAdd,
     OF_ALL_INTEGERS},
    {"interlocked.or", TYPES(T_SAME, T_POINTER, T_SAME), interlocked, LLVMAtomicRMWBinOpOr,
     OF_ALL_INTEGERS},
    {"imul", TYPES(T_STRUCT, TWO(T_SAME)), wide_product, LLVMSExt, OF_ALL_INTEGERS},
    {"umul", TYPES(T_STRUCT, TWO(T_SAME)), wide_product, LLVMZExt, OF_ALL_INTEGERS},
    {"wave.ballot", TYPES(T_ANY, T_I1), ballot_as_struct, 0, OF_ALL_INTEGERS},
    {"isfinite", TYPES(T_INTEGERS, T_FLOATS), test_class, FINITE, OF_ALL_INTEGERS},
    {"isnormal", TYPES(T_INTEGERS, T_FLOATS), test_class, NORMAL, OF_ALL_INTEGERS},
    {"legacyf32tof16", TYPES(T_INTEGERS, T_FLOATS), halves_by_lane, 0, OF_ALL_INTEGERS},
    {"packhalf2x16", TYPES(T_I32, T_FLOATS), pack_halves, 0, OF_ALL_INTEGERS},
    /* LLVM has dropped these. */
    {"rcp", TYPES(T_SAME, T_SAME), reciprocal, 0, OF_FLOATS},
    {"clamp", TYPES(T_SAME, THREE(T_SAME)), clamp, 0, OF_NUMBERS},
    {"dot", TYPES(T_SCALAR, TWO(T_SAME)), dot, 0, OF_NUMBERS},
    {"dot2", TYPES(T_SCALAR, TWO(T_SAME)), dot_of_lanes, 2, OF_FLOATS},
    {"dot3", TYPES(T_SCALAR, TWO(T_SAME)), dot_of_lanes, 3, OF_FLOATS},
    {"dot4", TYPES(T_SCALAR, TWO(T_SAME)), dot_of_lanes, 4, OF_FLOATS},
    {"length", TYPES(T_SCALAR, T_SAME), length, 0, OF_FLOATS},
    {"get.specialization.constant", TYPES(T_SAME, T_I32, T_SAME), specialization_constant, 0,
     OF_ALL},
};

Value expand_newer_call(struct pass *p, Value call, const char *name)
{
    EACH_ROW (row, intrinsics)
        if (is_spelling_of(name, row->name) && has_types(call, row->types, row->overloads))
            return row->expand(p, call, row->variant);
    return NULL;
}
