/* The syntax of LLVM 23's text, and other versions' data layouts, in the host's terms. */
#pragma once

#include "support/pass.h"

/* Keeps each line's number. Sets `packs_vectors` if the data layout had `ve`, which aligns a
 * vector like its elements; then the parsed module needs `restate_offsets`. */
Text in_host_syntax(struct arena *, LLVMContextRef, const char *text, size_t size,
                    bool *packs_vectors);

/* Gives in bytes each offset that the host would compute otherwise than LLVM 23 did. */
void restate_offsets(struct pass *);

/* Gives DXIL from clang 21 the host's data layout, unless the optimizer has relied on the old one.
 */
void renew_data_layout(struct pass *);
