#include "common/target.h"

const char *missing_instruction(struct pass *p, Value instruction)
{
    bool has_pointer =
        is_pointer(LLVMTypeOf(instruction)) ||
        (operand_count(instruction) && is_pointer(LLVMTypeOf(operand(instruction, 0))));
    return format(
        p->arena, "%s has no such instruction as this '%s'%s", p->plugin->target->title,
        ir_opcode_name(instruction),
        has_pointer ? "; a pointer can only be indexed, compared, loaded or stored through" : "");
}
