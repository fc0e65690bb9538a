/* What the stages of one compilation share: the options, the names and the messages. */
#pragma once

#include "hlsl/base/token.h"
#include "model/stages.h"

#include <shader-passes/frontend.h>

enum version { HLSL_2016 = 2016, HLSL_2017, HLSL_2018, HLSL_2021 = 2021, HLSL_202X = 2029 };

enum warning {
#define WARNING(id, ...) WARN_##id,
#include "hlsl/base/warnings.def"
#undef WARNING
    WARNING_COUNT,
};

enum severity { IS_SILENT, WARNS, WARNS_ONLY /* Even with -Werror. */, FAILS };

struct warning_state {
    uint8_t severities[WARNING_COUNT];
};

/* A note under every message, such as the instantiation that is being checked. */
struct circumstance {
    Token at;
    const char *what, *subject;
    const struct circumstance *outer;
    unsigned depth;
};

struct session {
    struct arena *arena;
    const struct sp_hlsl_options *options;
    const char *entry;
    enum version version;
    enum stage stage;
    unsigned minor;       /* Of the shader model. */
    unsigned spirv_minor; /* Of SPIR-V's version. */
    bool is_for_vulkan;

    Name *names;
    size_t name_count, name_capacity;

    Text messages;
    unsigned errors, warnings;
    bool has_stopped; /* Every stage then ends as fast as it can. */
    bool drops_notes; /* Their message was not shown. */
    unsigned trials;  /* While there are any, errors are counted apart and not shown. */
    unsigned trial_errors;
    bool has_fatal_warnings, has_no_warnings;
    VEC(struct warning_state) warning_states;
    const struct circumstance *circumstance;
};

Name intern(struct session *, const char *text, size_t length);
Name name_for(struct session *, const char *text);

/* Messages. A null token stands for the whole source. */
PRINTF_LIKE(3) void complain(struct session *, Token, const char *pattern, ...);
PRINTF_LIKE(3) void give_up(struct session *, Token, const char *pattern, ...);
PRINTF_LIKE(4) void caution(struct session *, enum warning, Token, const char *pattern, ...);
PRINTF_LIKE(3) void explain(struct session *, Token, const char *pattern, ...);

/* Makes state 0 from the options. */
void read_warning_flags(struct session *);

/* Names of no warning here are ignored, since DXC has many more. */
void set_severity(struct warning_state *, const char *name, enum severity);
