/* What a shader does with a handle. */
#include "model/resources.h"

static bool passes_it_on(Value user)
{
    LLVMOpcode opcode = opcode_of(user);
    return opcode == LLVMPHI || opcode == LLVMSelect || opcode == LLVMFreeze ||
           opcode == LLVMGetElementPtr || opcode == LLVMAddrSpaceCast ||
           is_shader_call(user, "resource.getpointer");
}

static unsigned usage_by_call(Value call, Value used)
{
    const struct operation *operation = operation_of(call);
    if (operation && operation->usage == USE_COUNTER) {
        Value step = operand(call, 1);
        /* A step that varies is an error of its own, which the lowering reports. */
        bool falls = is_constant_int(step) && LLVMConstIntGetSExtValue(step) < 0;
        return falls ? USE_DECREMENT : USE_INCREMENT;
    }
    if (operation && operation->action == WRITE_FEEDBACK && operand(call, 0) != used)
        return USE_QUERY;
    if (LLVMIsAMemIntrinsic(call))
        return (operand(call, 0) == used ? USE_WRITE : 0) |
               (operand(call, 1) == used ? USE_READ : 0);
    return operation && operation->usage ? operation->usage : USE_ESCAPE;
}

static unsigned usage_by(Value user, Value used)
{
    if (LLVMIsACallInst(user))
        return usage_by_call(user, used);
    if (accessed_pointer(user) != used)
        return USE_ESCAPE;
    if (LLVMIsALoadInst(user) || LLVMIsAStoreInst(user))
        return LLVMIsALoadInst(user) ? USE_READ : USE_WRITE;
    return USE_ATOMIC | (scalar_bits(accessed_type(user)) == 64 ? USE_ATOMIC_64 : 0);
}

unsigned usage_of(struct arena *arena, Value binding)
{
    unsigned usage = 0;
    struct map seen = {0};
    Values work = {0};
    for (Value value = binding; value; value = work.count ? work.at[--work.count] : NULL) {
        EACH_USE (use, value) {
            Value user = LLVMGetUser(use);
            if (!passes_it_on(user))
                usage |= usage_by(user, value);
            else if (map_add(arena, &seen, user))
                PUSH(arena, work, user);
        }
    }
    return usage;
}
