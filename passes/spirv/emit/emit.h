/* From legal IR to a SPIR-V binary, and from that to its listing. */
#pragma once

#include "spirv/emit/module.h"
#include "support/pass.h"

/* Needs what `spirv-legalize<direct>` leaves. Changes no IR. Reports what the target's version or
 * the allowed extensions cannot express. */
Code emit_spirv(struct pass *);

/* Text that `spirv-as` reads. Null after an error. */
const char *list_spirv(struct pass *, Code binary);

/* The validator's first complaint about a binary, or null. It applies the rules of the version of
 * Vulkan that the triple names, if it names one. */
const char *find_flaw(struct arena *, const char *triple, const void *bytes, size_t size);

/* The same, with the number of the instruction, from 1; or 0. */
const char *locate_flaw(struct arena *, const char *triple, const void *bytes, size_t size,
                        size_t *instruction);
