#include "common/handles/follow_statuses.h"

#include "common/base/webs.h"
#include "model/operations.h"

struct follower {
    struct map answers; /* By the phi of texels, all of whose lanes have one status. */
    Values queries;
};

static Value ask_again(struct pass *p, struct follower *f, Value query, Value texel)
{
    Value asked = lane(p, texel, 0);
    Value copy = copy_instruction(p, query);
    LLVMSetOperand(copy, 0, asked);
    PUSH(p->arena, f->queries, copy);
    return copy;
}

static Value answer_by_phi(struct pass *p, struct follower *f, Value query)
{
    Value asked = operand(query, 0);
    Value texels = LLVMIsAPHINode(LLVMIsAExtractElementInst(asked) ? operand(asked, 0) : asked);
    if (!texels)
        return NULL;
    Value answer = map_get(&f->answers, texels);
    if (answer)
        return answer;
    build_before(p, texels);
    map_put(p->arena, &f->answers, texels, answer = LLVMBuildPhi(p->builder, p->i1, ""));
    FILL_PHI(p, answer, texels, texel, ask_again(p, f, query, texel));
    return answer;
}

void follow_statuses(struct pass *p)
{
    struct follower f = {.queries = calls_to(p->arena, p->module, "resource.is.mapped")};
    while (f.queries.count) {
        Value query = f.queries.at[--f.queries.count];
        Value answer = operation_of(query) ? answer_by_phi(p, &f, query) : NULL;
        if (answer)
            replace_instruction(query, answer);
    }
}
