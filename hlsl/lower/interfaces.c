/* The types in which DXC's functions pass values to each other. Minimum precision has 16 bits. A
 * matrix is a struct of rows; as a value it is filled by rows, and in memory by its orientation. */
#include "hlsl/check/mangling.h"
#include "hlsl/lower/libraries.h"

/* A linker matches structs by name, so one is made only once. */
Type struct_with_name(struct lowering *l, const char *name, Type *members, size_t count)
{
    Type known = LLVMGetTypeByName2(l->p->context, name);
    bool is_same = known && member_count(known) == count;
    for (size_t i = 0; is_same && i < count; i++)
        is_same = member_type(known, i) == members[i];
    if (is_same)
        return known;
    Value key = node_of(l->p, LIST(string_node(l->p, name),
                                   LLVMGetPoison(LLVMStructTypeInContext(l->p->context, members,
                                                                         (unsigned)count, false))));
    if (!map_get(&l->named_structs, key)) {
        Type type = LLVMStructCreateNamed(l->p->context, name);
        LLVMStructSetBody(type, members, (unsigned)count, false);
        map_put(l->arena, &l->named_structs, key, type);
    }
    return map_get(&l->named_structs, key);
}

const char *struct_name_for(struct lowering *l, TypeRef type)
{
    bool is_class = type->record ? type->record->is_class : type->element != NULL;
    return format(l->arena, "%s.%s", is_class ? "class" : "struct", cxx_spelling(l->arena, type));
}

bool is_in_interface(const struct data_member *slot)
{
    TypeRef type = slot->label.type->plain;
    return (type->holds_numbers || !type->holds_objects) && (!slot->is_base || type->leaves);
}

bool holds_lanes_that(TypeRef type, bool (*test)(TypeRef))
{
    type = innermost_element(type)->plain;
    for (size_t i = 0; type->kind == TYPE_STRUCT && type->leaves && i < type->record->slots.count;
         i++)
        if (holds_lanes_that(type->record->slots.at[i]->label.type, test))
            return true;
    return has_lanes(type) && test(type);
}

bool has_minimum_lanes(TypeRef type)
{
    return scalar_is(type->scalar, MINIMUM);
}

static TypeRef narrowed(struct lowering *l, TypeRef type)
{
    if (!has_minimum_lanes(type))
        return type->plain;
    if (scalar_is(type->scalar, REAL))
        return with_scalar(l->types, type->plain, S_FLOAT16);
    return with_scalar(l->types, type->plain, scalar_is(type->scalar, SIGNED) ? S_INT16 : S_UINT16);
}

static Type shaped(struct lowering *l, TypeRef type, Type scalar)
{
    if (type->kind != TYPE_MATRIX)
        return type->kind == TYPE_VECTOR ? LLVMVectorType(scalar, type->columns) : scalar;
    Type rows = LLVMArrayType2(LLVMVectorType(scalar, type->columns), type->rows);
    enum scalar named = type->scalar == S_BOOL && scalar != l->p->i1 ? S_INT : type->scalar;
    return struct_with_name(l,
                            format(l->arena, "class.matrix.%s.%u.%u",
                                   cxx_spelling(l->arena, scalar_type(l->types, named)), type->rows,
                                   type->columns),
                            &rows, 1);
}

Type passed_type_of(struct lowering *l, TypeRef type)
{
    return shaped(l, type, scalar_of(value_type_of(l, narrowed(l, type))));
}

Type interface_type(struct lowering *l, TypeRef type)
{
    if (has_lanes(type))
        return shaped(l, type, memory_type(l->p, scalar_of(value_type_of(l, narrowed(l, type)))));
    if (type->kind == TYPE_ARRAY)
        return LLVMArrayType2(interface_type(l, type->element), type->length);
    Type known = map_get(&l->interface_types, type->record);
    if (known)
        return known;
    Types members = {0};
    EACH (slot, type->record->slots) {
        Type member = is_in_interface(*slot) ? interface_type(l, (*slot)->label.type) : NULL;
        if (member)
            PUSH(l->arena, members, member);
    }
    known = struct_with_name(l, struct_name_for(l, type), members.at, members.count);
    map_put(l->arena, &l->interface_types, type->record, known);
    return known;
}

Value to_passed(struct lowering *l, TypeRef type, Value value)
{
    struct pass *p = l->p;
    Value rows[4];
    value = convert_value(l, value, type->plain, narrowed(l, type));
    if (type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX)
        return value;
    Type row = LLVMVectorType(scalar_of(LLVMTypeOf(value)), type->columns);
    for (unsigned r = 0; r < type->rows; r++) {
        rows[r] = LLVMGetPoison(row);
        for (unsigned c = 0; c < type->columns; c++)
            rows[r] = LLVMBuildInsertElement(p->builder, rows[r],
                                             lane(p, value, r * type->columns + c), u32(p, c), "");
    }
    if (type->kind == TYPE_VECTOR)
        return rows[0];
    return from_members(p, passed_type_of(l, type),
                        LIST(from_members(p, LLVMArrayType2(row, type->rows), rows, type->rows)));
}

Value from_passed(struct lowering *l, TypeRef type, Value value)
{
    Value lanes[MAX_LANES];
    for (unsigned r = 0; r < type->rows; r++) {
        Value row = type->kind == TYPE_MATRIX ? member(l->p, member(l->p, value, 0), r) : value;
        for (unsigned c = 0; c < type->columns; c++)
            lanes[r * type->columns + c] = lane(l->p, row, c);
    }
    TypeRef narrow = narrowed(l, type);
    return convert_value(l, from_lanes(l->p, value_type_of(l, narrow), lanes), narrow, type->plain);
}

static const struct placement *placement_in_interface(struct lowering *l, TypeRef type);

static struct slot_placement *slots_in_interface(struct lowering *l, TypeRef type)
{
    struct slot_placement *slots =
        NEW(l->arena, struct slot_placement, type->record->slots.count + 1);
    unsigned position = 0;
    for (size_t i = 0; i < type->record->slots.count; i++) {
        const struct data_member *slot = type->record->slots.at[i];
        if (is_in_interface(slot))
            slots[i].offset = member_offset(l->p->module, interface_type(l, type), position++);
        slots[i].placement = placement_in_interface(l, slot->label.type);
    }
    return slots;
}

/* Where the module's data layout puts the parts of the interface type. */
static const struct placement *placement_in_interface(struct lowering *l, TypeRef type)
{
    struct map *known = &l->interface_placements;
    if (type->kind == TYPE_STRUCT && map_get(known, type->record))
        return map_get(known, type->record);
    struct placement *own = NEW(l->arena, struct placement, 2);
    own->size = size_of(l->p->module, interface_type(l, type));
    if (type->kind == TYPE_STRUCT) {
        own->slots = slots_in_interface(l, type);
        map_put(l->arena, known, type->record, own);
    } else if (type->kind == TYPE_ARRAY) {
        own->element = placement_in_interface(l, type->element);
        own->stride = own->element->size;
    } else {
        uint64_t size = scalar_rows[narrowed(l, type)->scalar].bits / 8;
        bool goes_down = type->kind == TYPE_MATRIX && !is_row_major(l, type);
        own->stride = goes_down ? size : size * type->columns;
        own->lane_stride = goes_down ? size * type->rows : size;
        own[1] = (struct placement){.lane_stride = own->lane_stride};
        own->element = &own[1];
    }
    return own;
}

struct place interface_place(struct lowering *l, TypeRef type, Value pointer)
{
    return (struct place){AT_BUFFER, type->plain, pointer,
                          .placement = placement_in_interface(l, type), .is_element = true};
}

static void transfer(struct lowering *l, struct place own, struct place outer, bool goes_out)
{
    TypeRef type = own.type;
    if (!holds_lanes_that(type, has_minimum_lanes)) {
        goes_out ? copy_place(l, outer, own) : copy_place(l, own, outer);
    } else if (has_lanes(type)) {
        outer.type = narrowed(l, type);
        goes_out ? convert_place(l, outer, own) : convert_place(l, own, outer);
    } else if (type->kind == TYPE_STRUCT) {
        EACH (slot, type->record->slots)
            transfer(l, slot_place(l, own, *slot), slot_place(l, outer, *slot), goes_out);
    } else {
        for (uint32_t i = 0; i < type->length && spend(l, 1); i++)
            transfer(l, element_place(l, own, u32(l->p, i)), element_place(l, outer, u32(l->p, i)),
                     goes_out);
    }
}

void copy_to_interface(struct lowering *l, struct place outer, struct place own)
{
    transfer(l, own, outer, true);
}

void copy_from_interface(struct lowering *l, struct place own, struct place outer)
{
    transfer(l, own, outer, false);
}
