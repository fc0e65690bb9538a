/* Ends the block at each call that SPIR-V writes as a terminator: one that ends a ray or an
 * amplification shader, and a `discard` unless the thread is to go on as a helper.
 * Only with the parameter `direct`, as LLVM's back end chooses for itself.
 * Needs `spirv-legalize-flow` to have run, which would turn the `unreachable` into a return. */
#include "common/flow/last_calls.h"
#include "spirv/legal/endings.h"
#include "spirv/legal/environment.h"
#include "spirv/passes.h"

static void end_blocks(struct pass *p, Value function, bool discard_kills)
{
    Values calls = {0};
    EACH_IN_FUNCTION (call, function)
        if (is_terminator_call(p->arena, call) ||
            (discard_kills && is_shader_call(call, "discard") && is_known_call(call)))
            PUSH(p->arena, calls, call);
    end_blocks_after(p, calls, LLVMUnreachable);
}

void kill_discards(struct pass *p)
{
    bool discard_kills = !discards_by_demotion(p->arena, p->module);
    EACH_FUNCTION (function, p->module)
        if (is_for_our_emitter(p))
            end_blocks(p, function, discard_kills);
}
