#include "dxil/forms.h"

/* By the mask of classes that `llvm.is.fpclass` tests. */
static const struct dxil_form *class_test(Value call)
{
    static const struct {
        unsigned mask;
        struct dxil_form form;
    } tests[] = {{0x003, {.opcode = OP_IS_NAN}},
                 {0x204, {.opcode = OP_IS_INF}},
                 {0x1F8, {.opcode = OP_IS_FINITE}},
                 {0x108, {.opcode = OP_IS_NORMAL}}};
    EACH_ROW (test, tests)
        if (test->mask == constant_u32(operand(call, 1)))
            return &test->form;
    return NULL;
}

const struct dxil_form *plain_form(Value call)
{
    const struct operation *operation = operation_of(call);
    if (!operation || after_prefix(callee_name(call), "llvm.spv."))
        return NULL;
    if (operation->dxil.kind == DXIL_CLASS_TEST)
        return class_test(call);
    return operation->dxil.kind == DXIL_PLAIN ? &operation->dxil : NULL;
}

Type form_overload(const struct dxil_form *form, Value call)
{
    const enum value_type *types = dx_op_numbered(form->opcode)->types;
    int position = position_in(types, T_SAME);
    if (*types == T_SAME)
        return scalar_of(LLVMTypeOf(call));
    if (position < 0)
        return NULL;
    struct form_operand source = form_operands(&form->operands, call).at[position];
    return source.kind == CALL_OPERAND ? scalar_of(LLVMTypeOf(operand(call, source.value)))
                                       : LLVMInt32TypeInContext(LLVMGetValueContext(call));
}

unsigned operands_with_lanes(const char *intrinsic)
{
    const char *name = after_prefix(intrinsic, "llvm.dx.");
    const struct operation *operation = name ? operation_named(name) : NULL;
    if (!operation || operation->dxil.kind != DXIL_PLAIN)
        return 0;
    unsigned operands = 0;
    for (unsigned i = 0; i < operands_in(operation->types); i++)
        operands |= (unsigned)(operation->types[1 + i] == T_SAME) << i;
    return operands;
}

bool has_dxil_form(struct pass *p, Value call)
{
    const struct dxil_form *form = plain_form(call);
    if (!form)
        return false;
    const struct dx_op *op = dx_op_numbered(form->opcode);
    Type overload = form_overload(form, call);
    if (overload != p->f16 || !(op->traits & HALF_FROM_6_9))
        return has_overload(op, overload);
    struct shader_model model;
    return require_shader_model(p, &model) && model.minor >= first_minor_for(op, overload);
}
