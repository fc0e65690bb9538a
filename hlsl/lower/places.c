/* Steps from a place to its parts, and reads and writes those that hold one value. */
#include "hlsl/lower/rays.h"
#include "hlsl/lower/vulkan.h"
#include "model/source.h"

struct place value_place(TypeRef type, Value value)
{
    return (struct place){AT_VALUE, type->plain, .base = value};
}

Value new_local(struct lowering *l, Type type)
{
    Block here = LLVMGetInsertBlock(l->p->builder);
    LLVMPositionBuilderAtEnd(l->p->builder, l->now.variables);
    Value variable = LLVMBuildAlloca(l->p->builder, type, "");
    LLVMPositionBuilderAtEnd(l->p->builder, here);
    return variable;
}

struct place new_temporary(struct lowering *l, TypeRef type)
{
    return (struct place){AT_MEMORY, type->plain, new_local(l, stored_type(l, type)),
                          .is_private = true, .is_temporary = true};
}

struct place constant_place(struct lowering *l, TypeRef type, Value constant)
{
    Value global = map_get(&l->constants, constant);
    if (!global) {
        global = LLVMAddGlobalInAddressSpace(l->p->module, LLVMTypeOf(constant), "constant",
                                             l->s->is_for_vulkan ? STATIC_SPACE : 0);
        LLVMSetInitializer(global, constant);
        LLVMSetGlobalConstant(global, true);
        LLVMSetLinkage(global, LLVMInternalLinkage);
        map_put(l->arena, &l->constants, constant, global);
    }
    return (struct place){AT_MEMORY, type->plain, global, .constant = constant,
                          .is_constant = true};
}

static void advance_by(struct lowering *l, struct place *place, Value index, uint64_t stride)
{
    uint64_t factors =
        place->alignment | stride * (is_constant_int(index) ? constant_u32(index) : 1);
    place->alignment = place->alignment ? (uint32_t)(factors & -factors) : 0;
    if (is_constant_int(index)) {
        index = u32(l->p, (uint32_t)(constant_u32(index) * stride));
        stride = 1;
    }
    if (place->kind == AT_ROWS)
        place->index = add(l->p, place->index, mul(l->p, index, u32(l->p, (uint32_t)stride)));
    else if (stride && !LLVMIsNull(index))
        place->base =
            ir_build_gep(l->p->builder, stride == 1 ? l->p->i8 : LLVMArrayType2(l->p->i8, stride),
                         place->base, &index, 1);
}

static Value step_into(struct lowering *l, const struct place *place, Value index)
{
    return ir_build_gep(l->p->builder, stored_type(l, place->type), place->base,
                        LIST(u32(l->p, 0), index));
}

/* Whether its lanes can be written one by one, as they must be where other threads may write too.
 */
static bool has_lane_addresses(const struct place *place)
{
    return place->placement || place->kind == AT_POINTER ||
           (place->kind == AT_MEMORY &&
            LLVMGetPointerAddressSpace(LLVMTypeOf(place->base)) == SHARED_SPACE);
}

struct place slot_place(struct lowering *l, struct place whole, const struct data_member *member)
{
    require(l, member->label.annotations);
    if (is_at_address(&whole))
        refuse_decorations(l, &member->label, "a member of a buffer takes only Offset");
    else if (has_lane_addresses(&whole) && !whole.is_constant)
        refuse_volatile(l, member->label.annotations);
    if (whole.kind == AT_POINTER)
        return step_through(l, whole, member->label.type, u32(l->p, member->slot));
    struct place part = whole;
    part.type = member->label.type->plain;
    part.is_precise |= member->label.modifiers & IS_PRECISE;
    part.is_temporary = false;
    part.resources = whole.resources ? whole.resources->parts[member->slot] : NULL;
    part.port = port_of_slot(whole.port, member->slot);
    part.ray_step = whole.ray_step ? step_to_slot(l, whole.ray_step, member) : NULL;
    part.constant = whole.constant ? LLVMGetAggregateElement(whole.constant, member->slot) : NULL;
    if (whole.kind == AT_MEMORY) {
        part.base = step_into(l, &whole, u32(l->p, member->slot));
    } else if (whole.placement) {
        part.placement = whole.placement->slots[member->slot].placement;
        advance_by(l, &part, u32(l->p, 1), whole.placement->slots[member->slot].offset);
    }
    return part;
}

struct place member_place(struct lowering *l, struct place whole, const struct data_member *member)
{
    struct place part = slot_place(l, whole, member);
    part.bit_field = member->bits ? member : NULL;
    return part;
}

struct place lanes_place(struct lowering *l, struct place place, TypeRef type, const uint8_t *lanes)
{
    uint8_t own[MAX_LANES];
    if (place.varying_lane && lanes_of(type) > 1)
        place = value_place(place.type, read_place(l, place));
    for (unsigned i = 0; i < lanes_of(type); i++)
        own[i] = place.whole ? place.lanes[lanes[i]] : lanes[i];
    memcpy(place.lanes, own, lanes_of(type));
    place.whole = place.whole ? place.whole : place.type;
    place.type = type;
    return place;
}

static struct place lane_address(struct lowering *l, struct place place, unsigned index)
{
    TypeRef whole = place.whole ? place.whole : place.type;
    struct place lane = place;
    lane.whole = NULL;
    lane.type = scalar_type(l->types, whole->scalar);
    if (place.kind == AT_POINTER && whole->kind == TYPE_MATRIX)
        place = step_through(l, place, vector_type(l->types, whole->scalar, whole->columns),
                             u32(l->p, index / whole->columns));
    if (place.kind == AT_POINTER)
        return step_through(l, place, lane.type, u32(l->p, index % whole->columns));
    if (place.placement)
        advance_by(l, &lane, u32(l->p, 1),
                   index / whole->columns * place.placement->stride +
                       index % whole->columns * place.placement->lane_stride);
    else
        advance_by(l, &lane, u32(l->p, index), scalar_rows[whole->scalar].bits / 8);
    return lane;
}

/* An index into lanes that have no addresses of their own, or into a swizzle. */
static struct place element_among_lanes(struct lowering *l, struct place place, TypeRef element,
                                        Value index)
{
    uint8_t lanes[MAX_LANES] = {0};
    unsigned count = lanes_of(place.type) / lanes_of(element);
    if (is_constant_int(index)) {
        for (unsigned i = 0; i < lanes_of(element); i++)
            lanes[i] = (uint8_t)(MIN(constant_u32(index), count - 1) * lanes_of(element) + i);
        return lanes_place(l, place, element, lanes);
    }
    if (lanes_of(element) > 1 || place.varying_lane)
        return element_place(l, copied(l, place), index);
    Value numbers[MAX_LANES];
    for (unsigned i = 0; place.whole && i < count; i++)
        numbers[i] = u32(l->p, place.lanes[i]);
    index = place.whole ? pick(l->p, index, numbers, count) : index;
    if (place.whole && place.whole->kind == TYPE_VECTOR && has_lane_addresses(&place)) {
        place.type = place.whole;
        place.whole = NULL;
        return element_place(l, place, index);
    }
    place = lanes_place(l, place, element, lanes);
    place.varying_lane = lanes_of(place.whole) > 1 ? index : NULL;
    return place;
}

/* DXC refuses an index that turns out to be beyond a cbuffer's vector or a local array of
 * resources. */
static void state_length(struct lowering *l, Value address, uint32_t length)
{
    if (!l->s->is_for_vulkan && LLVMIsAGetElementPtrInst(address))
        attach_metadata(address, LENGTH_METADATA, node_of(l->p, LIST(u32(l->p, length))));
}

static struct place array_element(struct lowering *l, struct place whole, Value index)
{
    struct place part = whole;
    const struct resource_tree *tree = whole.resources;
    bool is_known = is_constant_int(index) && constant_u32(index) < whole.type->length;
    if (tree && tree->parts && !is_known)
        return array_element(l, copied(l, whole), index);
    part.type = whole.type->element;
    part.constant = whole.constant && is_known
                        ? LLVMGetAggregateElement(whole.constant, constant_u32(index))
                        : NULL;
    if (tree && tree->parts)
        part.resources = tree->parts[constant_u32(index)];
    else if (tree)
        part.resource_index =
            add(l->p, whole.resource_index,
                part.type->leaves == 1 ? index
                                       : mul(l->p, index, u32(l->p, (uint32_t)part.type->leaves)));
    if (whole.kind == AT_MEMORY)
        part.base = step_into(l, &whole, index);
    if (whole.kind == AT_MEMORY && part.type->kind == TYPE_OBJECT)
        state_length(l, part.base, whole.type->length);
    return part;
}

struct place element_place(struct lowering *l, struct place whole, Value index)
{
    TypeRef type = whole.type;
    struct place part = whole;
    uint32_t count = type->length;
    bool is_item_or_row = type->kind == TYPE_ARRAY ||
                          (type->kind == TYPE_MATRIX && !whole.whole && !is_constant_int(index));
    if (whole.port && is_item_or_row)
        return port_element(l, whole, index);
    if (whole.kind == AT_RAY_DATA && is_item_or_row)
        return ray_data_element(l, whole, index);
    if (type->kind == TYPE_ARRAY && whole.kind == AT_POINTER)
        return step_through(l, whole, type->element, index);
    if (type->kind == TYPE_ARRAY) {
        part = array_element(l, whole, index);
    } else {
        bool is_matrix = type->kind == TYPE_MATRIX;
        part.type = is_matrix ? vector_type(l->types, type->scalar, type->columns)
                              : scalar_type(l->types, type->scalar);
        part.constant = NULL;
        count = is_matrix ? type->rows : type->columns;
        bool is_row_in_memory = is_matrix && whole.kind == AT_MEMORY && !is_constant_int(index);
        if (whole.whole || !(has_lane_addresses(&whole) || is_row_in_memory))
            return element_among_lanes(l, whole, part.type, index);
        if (whole.kind == AT_POINTER)
            return step_through(l, whole, part.type, index);
        if (!whole.placement)
            advance_by(l, &part, index, lanes_of(part.type) * scalar_rows[type->scalar].bits / 8);
    }
    part.is_temporary = false;
    if (!part.placement)
        return part;
    if (whole.is_element)
        index = operate_with(l, "llvm.umin", l->p->i32, LIST(index, u32(l->p, count - 1)));
    uint64_t stride =
        type->kind == TYPE_VECTOR ? whole.placement->lane_stride : whole.placement->stride;
    if (type->kind == TYPE_VECTOR && whole.kind == AT_BUFFER && whole.is_constant &&
        !(is_constant_int(index) && constant_u32(index) < count)) {
        part.base =
            ir_build_gep(l->p->builder, LLVMArrayType2(l->p->i8, stride), part.base, &index, 1);
        state_length(l, part.base, count);
    } else {
        advance_by(l, &part, index, stride);
    }
    part.placement = type->kind == TYPE_VECTOR ? whole.placement : whole.placement->element;
    return part;
}

static Value aligned(Value access, Type type)
{
    LLVMSetAlignment(access, MAX(scalar_bits(type) / 8, 1));
    return access;
}

static Value aligned_in_buffer(Value access, Type scalar, const struct place *at)
{
    aligned(access, scalar);
    if (at->alignment)
        LLVMSetAlignment(access, at->alignment);
    return access;
}

/* A pointer moves as two words, so that it alone needs no integers of 64 bits. */
static Value access_address(struct lowering *l, struct place at, Value value)
{
    Type words = LLVMVectorType(l->p->i32, 2);
    Value access =
        value ? store(l->p, bitcast(l->p, value, words), at.base) : load(l->p, words, at.base);
    aligned_in_buffer(access, l->p->i64, &at);
    return value ? value : bitcast(l->p, access, l->p->i64);
}

/* A tbuffer in DXIL is a buffer of texels with four words each. */
static Value read_from_rows(struct lowering *l, struct place at, Type scalar)
{
    struct pass *p = l->p;
    Value words[2];
    for (unsigned i = 0; i < MAX(scalar_bits(scalar) / 32, 1); i++) {
        Value word = add(p, lshr(p, at.index, u32(p, 2)), u32(p, i));
        Value row =
            operate_with(l, "resource.load.typedbuffer",
                         LLVMStructTypeInContext(
                             p->context, (Type[]){LLVMVectorType(p->i32, 4), p->i1}, 2, false),
                         LIST(at.base, lshr(p, word, u32(p, 2))));
        words[i] =
            LLVMBuildExtractElement(p->builder, member(p, row, 0), bit_and(p, word, u32(p, 3)), "");
    }
    if (scalar_bits(scalar) == 16)
        words[0] = resize(p, lshr(p, words[0], shl(p, bit_and(p, at.index, u32(p, 2)), u32(p, 3))),
                          p->i16);
    return bitcast(p, scalar_bits(scalar) == 64 ? joined(l, words, 2) : words[0], scalar);
}

/* Reads or writes the vectors that lie together in a buffer. It writes if it is given a value. */
static Value access_buffer(struct lowering *l, struct place place, Value value)
{
    TypeRef type = place.type;
    if (pointee_of(type))
        return access_address(l, place, value);
    Type scalar = scalar_of(memory_type(l->p, value_type_of(l, type)));
    uint64_t size = scalar_bits(scalar) / 8;
    bool by_columns =
        place.placement->lane_stride != size && type->rows > 1 && place.placement->stride == size;
    unsigned each = by_columns ? type->rows : type->columns;
    if (place.kind == AT_ROWS || (!by_columns && place.placement->lane_stride != size))
        each = 1;
    by_columns &= each > 1;
    uint8_t order[MAX_LANES];
    uint8_t inverse[MAX_LANES];
    Value parts[MAX_LANES];
    for (unsigned i = 0; i < lanes_of(type); i++) {
        order[i] = (uint8_t)(by_columns ? i % type->rows * type->columns + i / type->rows : i);
        inverse[order[i]] = (uint8_t)i;
    }
    for (unsigned i = 0; i < lanes_of(type) / each; i++) {
        struct place at = lane_address(l, place, order[i * each]);
        if (value)
            aligned_in_buffer(store(l->p, shuffled(l, value, order + i * each, each), at.base),
                              scalar, &at);
        else
            parts[i] = place.kind == AT_ROWS
                           ? read_from_rows(l, at, scalar)
                           : aligned_in_buffer(load(l->p, sequence_of(scalar, each), at.base),
                                               scalar, &at);
    }
    return value ? value
                 : shuffled(l, joined(l, parts, lanes_of(type) / each), inverse, lanes_of(type));
}

static Value read_object(struct lowering *l, struct place place)
{
    Type type = value_type_of(l, place.type);
    if (place.kind == AT_STAGE)
        return stage_object_number(l, place.port);
    if (place.resources) {
        struct descriptor *d = place.resources->descriptor;
        Value handle = bind_descriptor(l, d, place.resource_index);
        decorate_descriptor(l, d);
        return d->counter ? from_members(
                                l->p, type,
                                LIST(handle, bind_descriptor(l, d->counter, place.resource_index)))
                          : handle;
    }
    if (place.kind == AT_POINTER || is_at_address(&place))
        return load_through(l, place.kind == AT_POINTER ? place : with_inline_pointer(l, place));
    if (place.kind != AT_MEMORY) {
        cannot(l, l->at,
               place.type->spirv
                   ? "a type of inline SPIR-V cannot be read from a bound buffer; give "
                     "a global variable 'static' or a vk::ext_storage_class"
                   : "a resource cannot lie in a buffer");
        return LLVMGetPoison(type);
    }
    if (!has_counter(l, place.type))
        return load(l->p, type, place.base);
    Value handle = load(l->p, member_type(type, 0), step_into(l, &place, u32(l->p, 0)));
    return from_members(
        l->p, type,
        LIST(handle, load(l->p, member_type(type, 1), step_into(l, &place, u32(l->p, 1)))));
}

/* All of what lies there, as it is stored. */
static Value read_whole(struct lowering *l, struct place place)
{
    Type type = memory_type(l->p, value_type_of(l, place.type));
    if (place.kind == AT_TEXEL)
        return read_texel(l, &place, NULL, NULL);
    if (place.kind == AT_STAGE)
        return read_port(l, place);
    if (place.kind == AT_RAY_DATA)
        return read_ray_data(l, place);
    if (place.kind == AT_POINTER)
        return load_through(l, place);
    if (place.kind == AT_MEMORY && place.constant && LLVMTypeOf(place.constant) == type)
        return place.constant;
    return place.placement ? access_buffer(l, place, NULL)
                           : aligned(load(l->p, type, place.base), type);
}

static Value extract_bits(struct lowering *l, Value word, const struct data_member *field)
{
    TypeRef type = field->label.type;
    unsigned width = scalar_bits(LLVMTypeOf(word));
    if (!scalar_is(type->scalar, SIGNED) || (type->record && type->record->widens_unsigned))
        return with_constant(l->p, LLVMAnd, with_constant(l->p, LLVMLShr, word, field->first_bit),
                             (int64_t)(UINT64_MAX >> (64 - field->bits)));
    return with_constant(l->p, LLVMAShr,
                         with_constant(l->p, LLVMShl, word, width - field->first_bit - field->bits),
                         width - field->bits);
}

static struct place whole_of(struct place place)
{
    place.type = place.whole ? place.whole : place.type;
    place.whole = NULL;
    place.varying_lane = NULL;
    return place;
}

struct place addressed_lane(struct lowering *l, struct place place)
{
    bool is_one = place.whole && !place.varying_lane && lanes_of(place.type) == 1;
    return is_one && has_lane_addresses(&place) ? lane_address(l, place, place.lanes[0]) : place;
}

Value read_place(struct lowering *l, struct place place)
{
    if (place.type->kind == TYPE_OBJECT && place.kind != AT_VALUE)
        return read_object(l, place);
    place = addressed_lane(l, place);
    Value value = place.kind == AT_VALUE ? place.base : read_whole(l, whole_of(place));
    if (place.bit_field)
        value = extract_bits(l, value, place.bit_field);
    if (place.varying_lane)
        value = LLVMBuildExtractElement(l->p->builder, value, place.varying_lane, "");
    else if (place.whole)
        value = shuffled(l, value, place.lanes, lanes_of(place.type));
    bool is_stored_truth =
        has_lanes(place.type) && place.type->scalar == S_BOOL && place.kind != AT_VALUE;
    return is_stored_truth ? compare_to(l->p, LLVMIntNE, value, 0) : value;
}

static void write_whole(struct lowering *l, struct place place, Value value)
{
    if (place.kind == AT_TEXEL)
        write_texel(l, &place, value);
    else if (place.kind == AT_RAY_DATA)
        write_ray_data(l, place, value);
    else if (place.kind == AT_POINTER)
        store_through(l, place, value);
    else if (place.kind == AT_BUFFER)
        access_buffer(l, place, value);
    else if (place.kind == AT_MEMORY && !place.is_constant)
        aligned(store(l->p, value, place.base), LLVMTypeOf(value));
    else
        cannot(l, l->at, "this cannot be written to");
}

static Value insert_bits(struct lowering *l, Value word, Value value,
                         const struct data_member *field)
{
    uint64_t mask = UINT64_MAX >> (64 - field->bits) << field->first_bit;
    Value own = with_constant(l->p, LLVMAnd, with_constant(l->p, LLVMShl, value, field->first_bit),
                              (int64_t)mask);
    return bit_or(l->p, with_constant(l->p, LLVMAnd, word, (int64_t)~mask), own);
}

static void write_lanes(struct lowering *l, struct place place, Value value)
{
    unsigned count = lanes_of(place.type);
    if (has_lane_addresses(&place) && !place.varying_lane) {
        for (unsigned i = 0; i < count; i++)
            write_whole(l, lane_address(l, place, place.lanes[i]), lane(l->p, value, i));
        return;
    }
    Value all = count < lanes_of(place.whole)
                    ? read_whole(l, whole_of(place))
                    : LLVMGetPoison(sequence_of(scalar_of(LLVMTypeOf(value)), count));
    for (unsigned i = 0; i < count; i++)
        all = LLVMBuildInsertElement(
            l->p->builder, all, lane(l->p, value, i),
            place.varying_lane ? place.varying_lane : u32(l->p, place.lanes[i]), "");
    write_whole(l, whole_of(place), all);
}

void write_place(struct lowering *l, struct place place, Value value)
{
    if (place.type->kind == TYPE_OBJECT && (place.kind == AT_POINTER || is_at_address(&place))) {
        store_through(l, place.kind == AT_POINTER ? place : with_inline_pointer(l, place), value);
        return;
    }
    if (place.type->kind == TYPE_OBJECT) {
        for (unsigned i = 0; place.kind == AT_MEMORY && i <= has_counter(l, place.type); i++)
            store(l->p, has_counter(l, place.type) ? member(l->p, value, i) : value,
                  has_counter(l, place.type) ? step_into(l, &place, u32(l->p, i)) : place.base);
        if (place.kind != AT_MEMORY)
            cannot(l, l->at, "a global resource cannot be assigned to");
        return;
    }
    if (place.is_precise && is_float(LLVMTypeOf(value)) && !LLVMIsAConstant(value)) {
        value = operate_with(l, "precise", LLVMTypeOf(value), &value, 1);
    }
    if (place.port)
        write_port(l, place, value);
    if (place.kind == AT_STAGE)
        return;
    if (place.type->scalar == S_BOOL)
        value = resize(l->p, value, memory_type(l->p, LLVMTypeOf(value)));
    if (place.bit_field)
        value = insert_bits(l, read_whole(l, whole_of(place)), value, place.bit_field);
    if (place.whole && lanes_of(place.whole) > 1)
        write_lanes(l, place, value);
    else
        write_whole(l, whole_of(place), value);
}

Value atomic_pointer(struct lowering *l, struct place place)
{
    if (place.kind == AT_TEXEL && !place.level && place.holder->element->columns == 1) {
        Type pointer =
            LLVMPointerTypeInContext(l->p->context, l->s->is_for_vulkan ? BUFFER_SPACE : 0);
        return (is_vector(LLVMTypeOf(place.index)) ? call_reserved : call_shader_intrinsic)(
            l->p, "resource.getpointer", pointer, LIST(place.base, place.index));
    }
    if (!has_lane_addresses(&place) || place.bit_field || place.varying_lane || place.is_constant ||
        place.kind == AT_POINTER)
        return NULL;
    return place.whole ? lane_address(l, place, place.lanes[0]).base : place.base;
}
