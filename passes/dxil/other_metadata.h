/* What `dxil-translate-metadata`, run alone, does beside describing the shader. */
#pragma once

#include "support/pass.h"

/* Respells the hints of branches and loops as LLVM's back end does, and drops the metadata that
 * neither DXIL nor a later pass knows. */
void translate_other_metadata(struct pass *);

/* The part of that which upstream's `dxil-prepare` has also done: module flags and root signatures.
 */
void translate_module_metadata(struct pass *);
