/* The signed file that Direct3D loads. docs/container.md describes its parts. */
#pragma once

#include "dxil/program/program.h"

/* Needs a module that `dxil-verify` accepts. Empty after an error. */
Text write_container(struct pass *, const struct program *);

Text root_signature_container(struct arena *, const struct root_signature *);
