#include "hlsl/check/types.h"

static struct type *new_type(struct type_table *t, struct type value)
{
    struct type *type = NEW(t->arena, struct type, 1);
    *type = value;
    type->plain = value.plain ? value.plain : type;
    type->arrays = type->variants = type->objects = (struct map){0};
    return type;
}

void make_basic_types(struct type_table *t, struct arena *arena)
{
    t->arena = arena;
    t->error = new_type(t, (struct type){TYPE_ERROR, .leaves = 1});
    t->nothing = new_type(t, (struct type){.kind = TYPE_VOID});
    t->string = new_type(t, (struct type){.kind = TYPE_STRING});
}

/* A count of 0 stands for a dimension that the type does not have. */
static TypeRef numeric_type(struct type_table *t, enum scalar scalar, unsigned rows,
                            unsigned columns)
{
    TypeRef *known = &t->numerics[scalar][rows][columns];
    if (!*known)
        *known = new_type(t, (struct type){TYPE_SCALAR + !!rows + !!columns, .scalar = scalar,
                                           .rows = MAX(rows, 1), .columns = MAX(columns, 1),
                                           .leaves = MAX(rows, 1) * MAX(columns, 1),
                                           .holds_numbers = true});
    return *known;
}

TypeRef scalar_type(struct type_table *t, enum scalar scalar)
{
    return numeric_type(t, scalar, 0, 0);
}

TypeRef vector_type(struct type_table *t, enum scalar scalar, unsigned lanes)
{
    return numeric_type(t, scalar, 0, lanes);
}

TypeRef matrix_type_of(struct type_table *t, enum scalar scalar, unsigned rows, unsigned columns)
{
    return numeric_type(t, scalar, rows, columns);
}

TypeRef lanes_type(struct type_table *t, enum scalar scalar, unsigned lanes)
{
    return numeric_type(t, scalar, 0, lanes > 1 ? lanes : 0);
}

TypeRef with_scalar(struct type_table *t, TypeRef shape, enum scalar scalar)
{
    bool is_matrix = shape->kind == TYPE_MATRIX;
    return numeric_type(t, scalar, is_matrix ? shape->rows : 0,
                        is_matrix || shape->kind == TYPE_VECTOR ? shape->columns : 0);
}

TypeRef array_type(struct type_table *t, TypeRef element, uint32_t length)
{
    struct map *arrays = &((struct type *)element)->arrays;
    TypeRef known = element->kind ? map_get(arrays, number_key(length)) : element;
    if (known)
        return known;
    TypeRef plain = element->plain;
    known = new_type(
        t, (struct type){
               TYPE_ARRAY, element->modifiers,
               element == plain ? NULL : array_type(t, plain, length), .element = element,
               .length = length, .leaves = plain->leaves * length, .depth = plain->depth + 1,
               .holds_objects = plain->holds_objects, .holds_numbers = plain->holds_numbers,
               .holds_queries = plain->holds_queries, .holds_bit_fields = plain->holds_bit_fields});
    map_put(t->arena, arrays, number_key(length), known);
    return known;
}

TypeRef object_type(struct type_table *t, const struct object_row *row, TypeRef element,
                    uint32_t count)
{
    struct map *objects = &((struct type *)(element ? element : t->nothing))->objects;
    struct map *by_count = map_get(objects, row);
    if (!by_count)
        map_put(t->arena, objects, row, by_count = NEW(t->arena, struct map, 1));
    TypeRef known = map_get(by_count, number_key(count));
    if (known)
        return known;
    known = new_type(
        t, (struct type){TYPE_OBJECT, .element = element, .length = count, .object = row,
                         .leaves = 1, .depth = element ? element->plain->depth + 1 : 0,
                         .holds_objects = true, .holds_queries = row->methods & M_RAY_QUERY});
    map_put(t->arena, by_count, number_key(count), known);
    return known;
}

static TypeRef variant(struct type_table *t, TypeRef type, unsigned modifiers)
{
    if (modifiers == type->modifiers || !type->kind)
        return type;
    if (type->kind == TYPE_ARRAY)
        return array_type(t, variant(t, type->element, modifiers), type->length);
    struct type *plain = (struct type *)type->plain;
    TypeRef known = modifiers ? map_get(&plain->variants, number_key(modifiers)) : plain;
    if (known)
        return known;
    struct type *made = new_type(t, *plain);
    made->modifiers = modifiers;
    map_put(t->arena, &plain->variants, number_key(modifiers), made);
    return made;
}

TypeRef with_modifiers(struct type_table *t, TypeRef type, unsigned modifiers)
{
    unsigned replaced = modifiers & ORIENTATIONS ? ORIENTATIONS : 0;
    return variant(t, type, (type->modifiers & ~replaced) | (modifiers & TYPE_MODIFIERS));
}

TypeRef without_modifiers(struct type_table *t, TypeRef type, unsigned modifiers)
{
    return variant(t, type, type->modifiers & ~modifiers);
}

struct type *new_record_type(struct type_table *t, enum type_kind kind, const char *name, Token at)
{
    struct record *record = NEW(t->arena, struct record, 1);
    *record = (struct record){name, .at = at};
    return new_type(t, (struct type){kind, .record = record});
}

bool is_decoration(const struct annotation *annotation)
{
    return annotation->kind >= A_DECORATION && annotation->kind <= A_DECORATION_BY_TEXT;
}

const struct annotation *decoration_of(Annotations annotations, int64_t decoration)
{
    EACH (each, annotations)
        if (is_decoration(each) && each->numbers[0] == decoration)
            return each;
    return NULL;
}

const struct annotation *annotation_of(Annotations annotations, enum attribute_kind kind)
{
    for (size_t i = annotations.count; i--;)
        if (annotations.at[i].kind == kind)
            return &annotations.at[i];
    return NULL;
}

TypeRef innermost_element(TypeRef type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

TypeRef leaf_at(TypeRef type, uint64_t index)
{
    for (type = type->plain; is_composite(type); type = type->plain) {
        if (type->kind == TYPE_ARRAY) {
            type = type->element;
            index %= type->leaves;
            continue;
        }
        size_t low = 0;
        for (size_t high = type->record->members.count; low + 1 < high;) {
            size_t middle = (low + high) / 2;
            *(type->record->members.at[middle]->first_leaf <= index ? &low : &high) = middle;
        }
        index -= type->record->members.at[low]->first_leaf;
        type = type->record->members.at[low]->label.type;
    }
    return type;
}

bool conversion_lanes(TypeRef from, TypeRef to, uint8_t out[MAX_LANES])
{
    unsigned given = lanes_of(from);
    unsigned wanted = lanes_of(to);
    bool are_matrices = from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX;
    for (unsigned i = 0; i < wanted; i++)
        out[i] = (uint8_t)(are_matrices ? i / to->columns * from->columns + i % to->columns : i) *
                 (given > 1);
    if (given == 1 || wanted == 1)
        return true;
    if (are_matrices)
        return to->rows <= from->rows && to->columns <= from->columns;
    bool are_lines = (from->rows == 1 || from->columns == 1) && (to->rows == 1 || to->columns == 1);
    return are_lines ? wanted <= given : wanted == given;
}

static uint64_t natural_extent(TypeRef type, uint64_t *alignment)
{
    if (type->kind == TYPE_ARRAY)
        return type->length * natural_extent(type->element, alignment);
    if (type->spirv) {
        *alignment = MAX(type->spirv->alignment, 1);
        return type->spirv->size;
    }
    uint64_t own = has_lanes(type) ? scalar_rows[type->scalar].bits / 8 : 1;
    uint64_t size = own * lanes_of(type);
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->members.count; i++) {
        if (type->record->members.at[i]->adds_no_size)
            continue;
        uint64_t inner = 1;
        TypeRef member = type->record->members.at[i]->label.type;
        uint64_t extent = member->plain->leaves ? natural_extent(member, &inner) : 0;
        size = ROUND_UP(size, inner) + extent;
        own = MAX(own, inner);
    }
    *alignment = own;
    return ROUND_UP(size, own);
}

uint64_t natural_size(TypeRef type)
{
    return natural_extent(type, &(uint64_t){0});
}

const char *spell_type(struct arena *arena, TypeRef type)
{
    static const char *const words[] = {"?", "void", "string"};
    const char *scalar = scalar_rows[type->scalar].name;
    if (type->kind < TYPE_SCALAR)
        return words[type->kind];
    if (type->record || type->spirv)
        return type->record ? type->record->name : type->spirv->name;
    if (type->kind == TYPE_OBJECT)
        return type->element
                   ? format(arena, "%s<%s>", type->object->name, spell_type(arena, type->element))
                   : type->object->name;
    if (type->kind == TYPE_MATRIX)
        return format(arena, "%s%ux%u", scalar, type->rows, type->columns);
    if (type->kind != TYPE_ARRAY)
        return type->kind == TYPE_VECTOR ? format(arena, "%s%u", scalar, type->columns) : scalar;
    Text text = {0};
    append_text(arena, &text, spell_type(arena, innermost_element(type)));
    for (; type->kind == TYPE_ARRAY; type = type->element)
        append(arena, &text, "[%.0u]", type->length);
    return text.at;
}
