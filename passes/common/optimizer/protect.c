#include "common/optimizer/protect.h"

#include "common/optimizer/define_results.h"
#include "common/optimizer/guards.h"

void protect(struct pass *p)
{
    pin_waves(p);
    guard_shader(p);
}

void unprotect(struct pass *p)
{
    remove_guards(p);
    EACH_FUNCTION (function, p->module)
        define_values(p, function);
}

void run_protected(struct pass *p, const char *pipeline)
{
    unprotect(p);
    protect(p);
    run_stock(p, pipeline);
    unprotect(p);
}
