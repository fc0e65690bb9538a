/* What the source asks of a branch or a loop: `!hlsl.controlflow.hint` and `!llvm.loop`. */
#pragma once

#include "support/build.h"

#define BRANCH_METADATA "hlsl.controlflow.hint"

/* A property of a loop that asks the driver, and not LLVM, to unroll it. */
#define UNROLL_LATER "shader.loop.unroll"

/* The numbers are DXIL's, which clang uses too. */
enum branch_hint { NO_BRANCH_HINT, KEEP_BRANCH, FLATTEN_BRANCH, FORCE_CASES = 5 };
enum loop_hint { NO_LOOP_HINT, KEEP_LOOP, UNROLL_LOOP };

/* None if the number means nothing for that terminator. */
enum branch_hint branch_hint_numbered(Value terminator, uint64_t number);
enum branch_hint branch_hint_of(struct pass *, Value terminator);
void set_branch_hint(struct pass *, Value terminator, enum branch_hint);
void copy_hints(Value terminator, Value from);

/* From the `!llvm.loop` of a branch that goes back. */
enum loop_hint loop_hint_of(struct pass *, Value terminator);

/* The header that a block branches back to; else null. */
Block repeated_header(const struct map *info_of, Block);

/* From each loop's header to the `!llvm.loop` of any branch back to it. */
struct map loop_nodes(struct pass *, BlockInfos, const struct map *info_of);

/* Runs stock passes that replace switches, and gives their hints to the branches that result. */
void run_keeping_hints(struct pass *, Value function, const char *pipeline);
