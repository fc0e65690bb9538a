/* Turns every constant expression that an instruction uses into instructions, at any depth, and
 * in a phi on the edge that it comes by. Leaves the initializers of globals alone. */
#include "common/arithmetic/lower_constant_exprs.h"

#include "support/build.h"

Values constant_exprs_in_use(struct pass *p)
{
    struct map seen = {0};
    Values users = {0};
    Values expressions = {0};
    EACH_INSTRUCTION (instruction, p->module) {
        for (Value user = instruction; user; user = users.count ? users.at[--users.count] : NULL) {
            for (unsigned i = 0; i < operand_count(user); i++) {
                Value part = operand(user, i);
                if (!is_compound_constant(part) || !map_add(p->arena, &seen, part))
                    continue;
                PUSH(p->arena, users, part);
                if (LLVMIsAConstantExpr(part))
                    PUSH(p->arena, expressions, part);
            }
        }
    }
    return expressions;
}

void lower_constant_exprs(struct pass *p)
{
    Values expressions = constant_exprs_in_use(p);
    ir_expand_constant_users(expressions.at, expressions.count);
}
