/* Expands intrinsics as for both targets, and moves 64-bit values as pairs of words where a buffer
 * cannot: a typed one, and before shader model 6.3 a raw one.
 * Needs nothing. In a pipeline, `dxil-resource-access` has left no such access. */
#include "common/arithmetic/expand_intrinsics.h"
#include "dxil/passes.h"
#include "dxil/program/shader_model.h"

enum { MAX_WORDS = 4 };

static Type words(struct pass *p, unsigned count)
{
    return LLVMVectorType(p->i32, count);
}

static bool is_raw(Value call)
{
    return is_shader_call(call, "resource.load.rawbuffer") ||
           is_shader_call(call, "resource.store.rawbuffer");
}

/* The same call for the words from `first` on. A ByteAddressBuffer has no offset but its index. */
static Value access_words(struct pass *p, Value call, unsigned first, Type result, Value stored)
{
    Values arguments = operands_of(p->arena, call);
    if (first) {
        Value *place = &arguments.at[LLVMIsUndef(arguments.at[2]) ? 1 : 2];
        *place = with_constant(p, LLVMAdd, *place, 4LL * first);
    }
    if (stored)
        arguments.at[arguments.count - 1] = stored;
    return call_like(p, call, result, arguments.at, arguments.count);
}

static Value join_words(struct pass *p, Type type, const Value pair[2])
{
    if (type == p->f64)
        return call_shader_intrinsic(p, "asdouble", type, pair, 2);
    Value low = resize(p, pair[0], type);
    return bit_or(p, low, with_constant(p, LLVMShl, resize(p, pair[1], type), 32));
}

/* A load's status costs an operation. */
static bool reads_status(Value load)
{
    EACH_USE (use, load)
        if (!LLVMIsAExtractValueInst(LLVMGetUser(use)) || *LLVMGetIndices(LLVMGetUser(use)))
            return true;
    return false;
}

static Value all_mapped(struct pass *p, Values loads)
{
    Value is_mapped = member(p, loads.at[0], 1);
    for (size_t i = 1; i < loads.count; i++)
        is_mapped = bit_and(p, is_mapped, member(p, loads.at[i], 1));
    return is_mapped;
}

/* Returns the pair for any other use. */
static Value replace_members(struct pass *p, Value load, Value value, Values parts)
{
    bool is_used_whole = false;
    Values users = users_of(p->arena, load);
    EACH (user, users)
        is_used_whole |= !LLVMIsAExtractValueInst(*user);
    Value pair = LLVMGetPoison(LLVMTypeOf(load));
    if (is_used_whole)
        pair = LLVMBuildInsertValue(p->builder, pair, value, 0, "");
    Value is_mapped = reads_status(load) ? all_mapped(p, parts) : LLVMGetPoison(p->i1);
    EACH (user, users)
        if (LLVMIsAExtractValueInst(*user))
            replace_instruction(*user, *LLVMGetIndices(*user) ? is_mapped : value);
    return is_used_whole ? LLVMBuildInsertValue(p->builder, pair, is_mapped, 1, "") : pair;
}

static Value load_in_words(struct pass *p, Value call, Type type)
{
    Values loads = {0};
    Value value = LLVMGetPoison(type);
    for (unsigned first = 0; first < 2 * lane_count(type); first += MAX_WORDS) {
        unsigned count = MIN(MAX_WORDS, 2 * lane_count(type) - first);
        Type result =
            LLVMStructTypeInContext(p->context, (Type[]){words(p, count), p->i1}, 2, false);
        PUSH(p->arena, loads, access_words(p, call, first, result, NULL));
        Value loaded = member(p, loads.at[loads.count - 1], 0);
        Value lanes[MAX_WORDS];
        for (unsigned i = 0; i < count; i++)
            lanes[i] = lane(p, loaded, i);
        for (unsigned i = 0; i < count; i += 2) {
            Value joined = join_words(p, scalar_of(type), lanes + i);
            value = is_vector(type) ? LLVMBuildInsertElement(p->builder, value, joined,
                                                             u32(p, (first + i) / 2), "")
                                    : joined;
        }
    }
    return replace_members(p, call, value, loads);
}

static Value shuffle(struct pass *p, Value a, Value b, const Value *mask, unsigned count)
{
    return LLVMBuildShuffleVector(p->builder, a, b, LLVMConstVector((Value *)mask, count), "");
}

/* The low and the high word of each lane, in turn. */
static Value split_words(struct pass *p, Value value)
{
    Type type = LLVMTypeOf(value);
    Type half = with_lanes_of(type, p->i32);
    Value parts = NULL;
    if (is_float(type))
        parts = call_shader_intrinsic(
            p, "splitdouble", LLVMStructTypeInContext(p->context, (Type[]){half, half}, 2, false),
            LIST(value));
    Value low = parts ? member(p, parts, 0) : resize(p, value, half);
    Value high =
        parts ? member(p, parts, 1) : resize(p, with_constant(p, LLVMLShr, value, 32), half);
    if (!is_vector(type))
        return from_lanes(p, words(p, 2), (Value[]){low, high});
    Values mask = {0};
    for (unsigned i = 0; i < 2 * lane_count(type); i++)
        PUSH(p->arena, mask, u32(p, i / 2 + i % 2 * lane_count(type)));
    return shuffle(p, low, high, mask.at, (unsigned)mask.count);
}

static Value store_in_words(struct pass *p, Value call, Value value)
{
    Value all = split_words(p, value);
    unsigned total = lane_count(LLVMTypeOf(all));
    for (unsigned first = 0; first < total; first += MAX_WORDS) {
        Value mask[MAX_WORDS];
        for (unsigned i = 0; i < MAX_WORDS; i++)
            mask[i] = u32(p, first + i);
        Value part = total <= MAX_WORDS ? all
                                        : shuffle(p, all, LLVMGetPoison(LLVMTypeOf(all)), mask,
                                                  MIN(MAX_WORDS, total - first));
        access_words(p, call, first, p->void_type, part);
    }
    return call;
}

static Value split_access(struct pass *p, Value call)
{
    bool is_typed = is_shader_call(call, "resource.load.typedbuffer") ||
                    is_shader_call(call, "resource.store.typedbuffer");
    if (!(is_typed || is_raw(call)) || !is_known_call(call) ||
        !after_prefix(callee_name(call), "llvm.dx."))
        return NULL;
    Value stored = is_void(LLVMTypeOf(call)) ? operand(call, operand_count(call) - 1) : NULL;
    Type type = stored ? LLVMTypeOf(stored) : member_type(LLVMTypeOf(call), 0);
    if (scalar_bits(type) != 64 || (is_typed && 2 * lane_count(type) > MAX_WORDS))
        return NULL;
    struct shader_model model;
    if (!is_typed && (!require_shader_model(p, &model) || model.minor >= 3))
        return NULL;
    return stored ? store_in_words(p, call, stored) : load_in_words(p, call, type);
}

void expand_for_dxil(struct pass *p)
{
    rewrite_calls(p, "resource.", split_access);
    expand_intrinsics(p);
}
