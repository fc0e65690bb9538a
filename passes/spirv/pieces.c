#include "spirv/pieces.h"

#include "common/memory/cells.h"
#include "common/target.h"
#include "spirv/legal/blocks.h"

static Type scalar_in(const struct piece *piece)
{
    return scalar_of(piece->place.numbers->type);
}

static int32_t size_in(const struct piece *piece)
{
    return (int32_t)scalar_bits(scalar_in(piece)) / 8;
}

static int32_t size_accessed(Type type)
{
    return (int32_t)(scalar_bits(type) * lane_count(type) / 8);
}

static bool are_lanes(Pieces pieces, Type type)
{
    EACH (piece, pieces)
        if (size_in(piece) * 8U != scalar_bits(type) || piece->at % size_in(piece))
            return false;
    return true;
}

static bool is_within_one(Pieces pieces, Type type)
{
    return pieces.count == 1 && pieces.at[0].at <= 0 && size_accessed(type) < 4 &&
           pieces.at[0].at + size_in(pieces.at) >= size_accessed(type);
}

static bool fill_words(Pieces pieces, Type type, bool may_overhang)
{
    EACH (piece, pieces) {
        bool overhangs = piece->at < 0 || piece->at + size_in(piece) > size_accessed(type);
        if (piece->at % MIN(size_in(piece), 4) || (overhangs && !may_overhang))
            return false;
    }
    return size_accessed(type) % 4 == 0;
}

static bool can_serve(Pieces pieces, Value access)
{
    Type type = accessed_type(access);
    bool loads = LLVMIsALoadInst(access);
    if (!loads && !LLVMIsAStoreInst(access))
        return pieces.count == 1 && are_lanes(pieces, type) && !is_float(scalar_in(pieces.at));
    return are_lanes(pieces, type) || fill_words(pieces, type, loads) ||
           (loads && is_within_one(pieces, type));
}

bool find_pieces(struct pass *p, const struct search *search, struct address address, Value access,
                 bool skips_gaps, Pieces *out)
{
    Type type = accessed_type(access);
    for (int32_t at = 0; at < size_accessed(type);) {
        struct piece piece = {.place = find_place(p, search, advanced(address, at))};
        if (piece.place.kind == IN_A_GAP && skips_gaps) {
            at++;
            continue;
        }
        if (piece.place.kind != IN_A_NUMBER)
            return false;
        piece.at = at - (int32_t)piece.place.inside;
        PUSH(p->arena, *out, piece);
        at = piece.at + size_in(&piece);
    }
    return scalar_bits(type) % 8 == 0 && can_serve(*out, access);
}

static Value point_to(struct pass *p, struct member_source source, const struct place *place,
                      bool is_to_lane)
{
    Values arguments = {0};
    PUSH(p->arena, arguments, source.owner);
    EACH (step, place->steps)
        PUSH(p->arena, arguments, build_index(p, step));
    if (is_to_lane && is_vector(place->numbers->type))
        PUSH(p->arena, arguments, build_index(p, &place->lane));
    Type pointer = LLVMPointerTypeInContext(p->context, STORAGE_SPACE);
    Type type = function_type_for(p, pointer, arguments.at, arguments.count);
    Value callee = map_get(source.callees, type);
    if (callee)
        return call_function(p, callee, arguments.at, arguments.count);
    Value call = call_reserved(p, MEMBER_POINTER, pointer, arguments.at, arguments.count);
    add_attribute(LLVMGetCalledValue(call), "willreturn", 0);
    ir_set_memory_use(LLVMGetCalledValue(call), USES_NO_MEMORY);
    map_put(p->arena, source.callees, type, LLVMGetCalledValue(call));
    return call;
}

static bool has_known_lane(const struct piece *piece)
{
    return !piece->place.lane.sum.terms.count && !piece->place.lane.modulus;
}

static unsigned lane_of(const struct piece *piece)
{
    return (unsigned)piece->place.lane.sum.offset;
}

/* How many pieces from this one on are lanes of its vector. */
static unsigned run_length(Pieces pieces, size_t first)
{
    const struct piece *start = &pieces.at[first];
    unsigned length = 1;
    while (has_known_lane(start) && first + length < pieces.count &&
           lane_of(start) + length < lane_count(start->place.numbers->type))
        length++;
    return length;
}

static Value *load_pieces(struct pass *p, struct member_source source, Pieces pieces)
{
    Value *scalars = NEW(p->arena, Value, pieces.count);
    for (size_t i = 0; i < pieces.count;) {
        const struct piece *piece = &pieces.at[i];
        unsigned length = run_length(pieces, i);
        Value value = unaligned(load(p, length > 1 ? piece->place.numbers->type : scalar_in(piece),
                                     point_to(p, source, &piece->place, length == 1)));
        for (unsigned k = 0; k < length; k++)
            scalars[i++] = lane(p, value, lane_of(piece) + k);
    }
    return scalars;
}

static void store_pieces(struct pass *p, struct member_source source, Pieces pieces,
                         const Value *scalars)
{
    for (size_t i = 0; i < pieces.count;) {
        const struct piece *piece = &pieces.at[i];
        Type whole = piece->place.numbers->type;
        bool is_whole = run_length(pieces, i) == lane_count(whole);
        Value value = is_whole ? from_lanes(p, whole, scalars + i) : scalars[i];
        if (!LLVMIsUndef(value))
            unaligned(store(p, value, point_to(p, source, &piece->place, !is_whole)));
        i += lane_count(LLVMTypeOf(value));
    }
}

static Value *zeros(struct pass *p, Type type, size_t count)
{
    Value *values = NEW(p->arena, Value, count);
    for (size_t i = 0; i < count; i++)
        values[i] = LLVMConstNull(type);
    return values;
}

/* Halves go into a word as a vector, which unlike a shift needs no 16-bit integers. */
static Value with_half(struct pass *p, Value word, Value half, unsigned position)
{
    Value pair = bitcast(p, word, LLVMVectorType(LLVMTypeOf(half), 2));
    return bitcast(p, LLVMBuildInsertElement(p->builder, pair, half, u32(p, position), ""), p->i32);
}

static Value join_as_words(struct pass *p, Pieces pieces, const Value *scalars, Type type)
{
    int32_t count = size_accessed(type) / 4;
    Value *words = zeros(p, p->i32, count);
    for (size_t i = 0; i < pieces.count; i++) {
        int32_t at = pieces.at[i].at;
        int32_t size = size_in(&pieces.at[i]);
        if (size == 2) {
            words[at / 4] = with_half(p, words[at / 4], scalars[i], at % 4 / 2);
            continue;
        }
        Value own = bitcast(p, scalars[i], sequence_of(p->i32, size / 4));
        for (int32_t k = 0; k < size / 4; k++)
            if (at / 4 + k >= 0 && at / 4 + k < count)
                words[at / 4 + k] = lane(p, own, k);
    }
    return bitcast(p, from_lanes(p, sequence_of(p->i32, count), words), type);
}

static Value cut_from_one(struct pass *p, const struct piece *piece, Value scalar, Type type)
{
    Value bits = with_constant(p, LLVMLShr, as_integer(p, scalar), -8LL * piece->at);
    return bitcast(p, resize(p, bits, integer_type(type, 8 * size_accessed(type))), type);
}

static Value join_pieces(struct pass *p, Pieces pieces, const Value *scalars, Type type)
{
    if (!are_lanes(pieces, type))
        return is_within_one(pieces, type) ? cut_from_one(p, pieces.at, *scalars, type)
                                           : join_as_words(p, pieces, scalars, type);
    Value *lanes = zeros(p, scalar_of(type), lane_count(type));
    for (size_t i = 0; i < pieces.count; i++)
        lanes[pieces.at[i].at / size_in(&pieces.at[i])] = bitcast(p, scalars[i], scalar_of(type));
    return from_lanes(p, type, lanes);
}

static Value cut_from_words(struct pass *p, const struct piece *piece, Value words)
{
    Type scalar = scalar_in(piece);
    Value word = lane(p, words, piece->at / 4);
    if (size_in(piece) == 2)
        return lane(p, bitcast(p, word, LLVMVectorType(scalar, 2)), piece->at % 4 / 2);
    if (size_in(piece) == 8)
        word = from_lanes(p, LLVMVectorType(p->i32, 2),
                          (Value[]){word, lane(p, words, piece->at / 4 + 1)});
    return bitcast(p, word, scalar);
}

static Value *cut_into_pieces(struct pass *p, Pieces pieces, Value value)
{
    Type type = LLVMTypeOf(value);
    Value *scalars = NEW(p->arena, Value, pieces.count);
    Value words = are_lanes(pieces, type)
                      ? NULL
                      : bitcast(p, value, sequence_of(p->i32, size_accessed(type) / 4));
    for (size_t i = 0; i < pieces.count; i++) {
        const struct piece *piece = &pieces.at[i];
        scalars[i] = words
                         ? cut_from_words(p, piece, words)
                         : bitcast(p, lane(p, value, piece->at / size_in(piece)), scalar_in(piece));
    }
    return scalars;
}

Value access_pieces(struct pass *p, struct member_source source, Pieces pieces, Value access)
{
    if (LLVMIsALoadInst(access))
        return join_pieces(p, pieces, load_pieces(p, source, pieces), LLVMTypeOf(access));
    if (!LLVMIsAStoreInst(access))
        return retarget_atomic(p, access, point_to(p, source, &pieces.at[0].place, true));
    store_pieces(p, source, pieces, cut_into_pieces(p, pieces, operand(access, 0)));
    return access;
}
