#include "common/optimizer/guarded.h"

#include "common/optimizer/define_results.h"
#include "common/optimizer/guard.h"
#include "common/optimizer/guards.h"
#include "common/optimizer/pin_waves.h"

void guard_all(struct pass *p)
{
    pin_waves(p);
    guard_shader(p);
}

void unguard(struct pass *p)
{
    remove_guards(p);
    EACH_FUNCTION (function, p->module)
        define_values(p, function);
}

void run_guarded(struct pass *p, const char *pipeline)
{
    unguard(p);
    guard_all(p);
    run_stock(p, pipeline);
    unguard(p);
}
