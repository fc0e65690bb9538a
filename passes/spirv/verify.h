/* What the parts of `spirv-verify-legal` share. Those that give a text give null if all is well. */
#pragma once

#include "model/source.h"
#include "model/stage_properties.h"
#include "support/pass.h"

#define UNFINISHED "; run 'spirv-legalize'"

struct verifier {
    struct pass *pass;
    struct signature signature; /* This and the next three are of the current function. */
    struct stage_properties properties;
    Value payload;
    const struct contents *payload_contents;
    struct map contents; /* Of the blocks that are reached by member, by resource. */
    bool is_direct;      /* The module is for our emitter, and not for LLVM's back end. */
};

/* In verify_memory.c. */
bool is_beside(Value, Value user);
bool is_legal_variable(const struct verifier *, Type);
Type legal_pointee(struct verifier *, Value pointer); /* Null if the pointer is not legal. */
const char *reference_problem(struct verifier *, Value pointer, Type pointee, Value call);
const char *access_problem(struct verifier *, Value access);
const char *binding_problem(struct verifier *, Value call);
const char *handle_use_problem(struct verifier *, Value call);
void verify_globals(const struct verifier *);

/* In verify_signatures.c. The first makes its function the current one. */
void verify_signature(struct verifier *, Value function);
const char *stage_call_problem(const struct verifier *, Value call);

/* In verify_inline.c. */
const char *inline_problem(struct verifier *, Value call);

/* In verify_stages.c. */
void verify_entry(struct pass *, Value function);
void verify_stage(struct pass *, Value instruction);
void verify_texture_call(struct pass *, Value call); /* Needs the texture to be a binding. */
