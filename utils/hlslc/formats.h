/* The outputs that are text made by this program. */
#pragma once

#include <shader-passes/shader-passes.h>
#include <stdio.h>

void print_header(FILE *, const char *variable, const struct sp_buffer *code);

/* False if make cannot spell one of the paths. The list ends in null. */
bool print_rule(FILE *, const char *target, const char *const *files);

/* Errors of the passes, in the form that editors know from compilers. */
void print_errors(FILE *, const char *input, const char *message);

void print_shell_word(FILE *, const char *);
