/* The functions of frontend.h. */
#include "api/results.h"
#include "hlsl/compile.h"
#include "support/vec.h"

struct result {
    struct sp_hlsl_result public;
    struct arena *arena;
};

struct sp_error *sp_compile_hlsl(LLVMContextRef context, const struct sp_hlsl_options *options,
                                 struct sp_hlsl_result **out)
{
    struct arena *arena = arena_create();
    struct result *result = NEW(arena, struct result, 1);
    result->arena = arena;
    struct sp_error *error =
        new_error(compile_hlsl(arena, context, options, LOWERING_TO_IR, &result->public));
    *out = error ? NULL : &result->public;
    if (error)
        arena_dispose(arena);
    return error;
}

void sp_dispose_hlsl_result(struct sp_hlsl_result *result)
{
    if (result)
        arena_dispose(((struct result *)result)->arena);
}
