/* What lies behind the `struct sp_pass` of a user's pass. */
#pragma once

#include "model/resources.h"
#include "support/build.h"

#include <shader-passes/pass.h>

struct session {
    struct sp_pass public;
    struct pass *p;
    const struct sp_pass_info *info;
    bool has_model;
    struct resources model;
    struct sp_resource *records; /* One for each of `model.all`. */
    struct map record_of;        /* From an item of `model.all`. */
};

static inline struct session *session_of(struct sp_pass *pass)
{
    return (struct session *)pass;
}

static inline struct sp_values public_values(Values values)
{
    return (struct sp_values){values.at, values.count};
}

/* Reports that the pass has called `function` wrongly, unless the condition holds, which it gives.
 */
bool require(struct sp_pass *, bool condition, const char *function, const char *what);
#define REQUIRE(pass, condition, what) require(pass, condition, __func__, what)
#define A_POSITION "a builder that stands somewhere; call sp_position_before first"

/* Reports an error if a DXIL module has lost its handles and intrinsics to `dxil-lower`. */
bool refuse_lowered(struct session *);
