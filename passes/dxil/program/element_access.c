#include "dxil/program/element_access.h"

enum { ELEMENT = 1, ROW, COLUMN };

static const struct {
    enum dx_opcode opcode;
    enum side side;
    unsigned vertex; /* Its position among the operands, or 0. */
} forms[] = {
    {OP_LOAD_INPUT, INPUT_SIDE, 4},
    {OP_STORE_OUTPUT, OUTPUT_SIDE, 0},
    {OP_EVALUATE_SNAPPED, INPUT_SIDE, 0},
    {OP_EVALUATE_AT_SAMPLE, INPUT_SIDE, 0},
    {OP_EVALUATE_AT_CENTROID, INPUT_SIDE, 0},
    {OP_ATTRIBUTE_AT_VERTEX, INPUT_SIDE, 0},
    {OP_LOAD_OUTPUT_POINT, OUTPUT_SIDE, 4},
    {OP_LOAD_PATCH_CONSTANT, PATCH_OR_PRIMITIVE_SIDE, 0},
    {OP_STORE_PATCH_CONSTANT, PATCH_OR_PRIMITIVE_SIDE, 0},
    {OP_STORE_VERTEX_OUTPUT, OUTPUT_SIDE, 5},
    {OP_STORE_PRIMITIVE_OUTPUT, PATCH_OR_PRIMITIVE_SIDE, 5},
};

bool read_element_access(const struct entry_point *entry, const struct dx_op *op, Value call,
                         struct element_access *out)
{
    EACH_ROW (form, forms) {
        if (!op || form->opcode != op->opcode)
            continue;
        Value id = operand(call, ELEMENT);
        PackedElements list = entry->sides[form->side];
        bool exists = is_constant_int(id) && constant_u32(id) < list.count;
        *out = (struct element_access){form->side,
                                       exists ? &list.at[constant_u32(id)] : NULL,
                                       operand(call, ROW),
                                       operand(call, COLUMN),
                                       form->vertex ? operand(call, form->vertex) : NULL,
                                       *op->types == T_VOID};
        return true;
    }
    return false;
}

const char *element_access_problem(const struct element_access *access)
{
    if (!access->packed)
        return "names no element of the signature; clang writes one only with the plugin loaded";
    const struct element *e = &access->packed->element;
    if (is_constant_int(access->row) && constant_u32(access->row) >= e->rows)
        return "names a row that the element lacks";
    if (!is_constant_int(access->column) || constant_u32(access->column) >= e->lanes)
        return "must name a column of the element by a constant";
    return NULL;
}
