/* The signed file that Direct3D loads. docs/container.md describes its parts. */
#pragma once

#include "dxil/container/parts.h"

struct part {
    const char *name;
    Text bytes;
};
typedef VEC(struct part) Parts;

/* Needs a module that `verify_for_signing` accepts. Both are empty after an error. */
Parts container_parts(struct pass *, const struct program *);
Text signed_container(struct arena *, Parts);

Text root_signature_part(struct arena *, const struct root_signature *);
Text root_signature_container(struct arena *, const struct root_signature *);
