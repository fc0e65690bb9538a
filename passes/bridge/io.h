/* Reading and spelling, as LLVM's own tools do it. */
#pragma once

#include "bridge/arena.h"

#include <llvm-c/Core.h>
#include <llvm-c/ExternC.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

bool io_is_bitcode(const char *bytes, size_t size);

/* Null unless the text is in an encoding that LLVM's tools cannot read; then it names it. */
const char *io_encoding_problem(const char *bytes, size_t size);

/* Null if there is no such file or it is a folder, and with `problem` set if it cannot be read. */
const char *io_read_file(struct arena *, const char *path, bool takes_standard_input, size_t *size,
                         const char **problem);

/* The path without "." and "..", or if it is `on_disk`, without links too. */
const char *io_plain_path(struct arena *, const char *path, bool on_disk);

/* A decimal or hexadecimal number, rounded once, whatever the locale. */
bool io_read_real(const char *text, bool is_single, double *out);

/* Parses text, which must end in a zero byte beyond `size`, or bitcode. Verifies nothing.
 * On failure returns null and sets `error`. */
LLVMModuleRef io_parse_ir(struct arena *, LLVMContextRef, const char *bytes, size_t size,
                          const char *name, const char **error);

/* Expands response files, as `sp_expand_arguments` says. Sets `error` on failure. */
const char **io_expand_arguments(struct arena *, const char *const *words, size_t *count,
                                 bool marks_lines, const char **error);

/* C++'s own unstable sort. Microsoft's validator sorts a signature with it, and then compares
 * bytes. */
void io_sort_like_dxc(const void **items, size_t count,
                      bool (*comes_before)(const void *, const void *));

/* A symbol of C++ or Rust as its source spells it; any other name as it is. */
const char *io_demangle(struct arena *, const char *name);

/* A JSON string literal. Bytes that are not UTF-8 become U+FFFD. */
const char *io_json_string(struct arena *, const char *text);

LLVM_C_EXTERN_C_END
