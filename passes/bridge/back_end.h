/* Whether the host's command line asks for LLVM's own back end in place of a plugin's emitter. */
#pragma once

#include <llvm-c/ExternC.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* Gives the host the option `-NAME=direct|llvm`. */
void back_end_add_option(const char *name);

bool back_end_is_named(const char *option);

/* Whether `llc` has been given a flag that prints, stops at or starts from machine IR. */
bool back_end_is_watched(void);

/* Whether that flag makes it write machine IR in place of code. */
bool back_end_stops_early(void);

bool back_end_has_assertions(void);

LLVM_C_EXTERN_C_END
