/* Memory that is freed all at once. Allocation never fails: the host handles exhaustion. */
#pragma once

#include <llvm-c/ExternC.h>
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN

struct arena;

struct arena *arena_create(void);
void *arena_allocate(struct arena *, size_t size);                     /* Zeroed. */
char *arena_copy_text(struct arena *, const char *bytes, size_t size); /* Adds a zero. */
void arena_dispose(struct arena *);

void *heap_allocate(size_t size); /* Zeroed, for `free`. */

LLVM_C_EXTERN_C_END
