#include "common/base/webs.h"

static struct web *representative(struct web *web)
{
    for (; web->parent; web = web->parent)
        if (web->parent->parent)
            web->parent = web->parent->parent;
    return web;
}

struct web *web_of(struct pass *p, struct map *webs, const void *key)
{
    struct web *web = map_get(webs, key);
    if (!web)
        map_put(p->arena, webs, key, web = NEW(p->arena, struct web, 1));
    return representative(web);
}

void join_webs(struct web *a, struct web *b)
{
    if (a != b)
        b->parent = a;
}

unsigned candidate_number(struct pass *p, struct web *web, Value value, bool (*same)(Value, Value))
{
    for (unsigned i = 0; i < web->candidates.count && !p->stopped; i++)
        if (same(web->candidates.at[i], value))
            return i;
    if (web->candidates.count == MAX_CANDIDATES && !p->stopped)
        fail(p, LLVMIsAArgument(value) ? LLVMGetParamParent(value) : value,
             "a handle or a pointer cannot choose among more than %d resources or variables; "
             "index an array instead",
             MAX_CANDIDATES);
    PUSH(p->arena, web->candidates, value);
    return (unsigned)web->candidates.count - 1;
}

bool is_choice(Value value)
{
    return LLVMIsAPHINode(value) || LLVMIsASelectInst(value);
}

unsigned first_option(Value choice)
{
    return LLVMIsASelectInst(choice) != NULL;
}

void build_for_operand(struct pass *p, Value user, unsigned index)
{
    build_before(p, LLVMIsAPHINode(user)
                        ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, index))
                        : user);
}

Value *branch_over(struct pass *p, Value user, Value which, const unsigned *numbers, size_t count)
{
    Value *copies = NEW(p->arena, Value, count);
    copies[0] = user;
    if (count == 1)
        return copies;
    Block head = LLVMGetInstructionParent(user);
    Block tail = ir_split_block(user);
    Value dispatch = NULL;
    build_before(p, user);
    Value result =
        is_void(LLVMTypeOf(user)) ? NULL : LLVMBuildPhi(p->builder, LLVMTypeOf(user), "");
    for (size_t i = 0; i < count; i++) {
        Block arm = new_block_before(p, tail);
        build_at_end(p, head);
        if (dispatch)
            LLVMAddCase(dispatch, u32(p, numbers ? numbers[i] : (uint32_t)i), arm);
        else
            dispatch = LLVMBuildSwitch(p->builder, which, arm, (unsigned)count);
        build_at_end(p, arm);
        copies[i] = copy_instruction(p, user);
        LLVMBuildBr(p->builder, tail);
        if (result)
            add_incoming(result, copies[i], arm);
    }
    replace_instruction(user, result);
    return copies;
}
