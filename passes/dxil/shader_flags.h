#pragma once

#include "dxil/program/flags.h"

/* Puts them on the first entry point of a module that has its metadata. */
void record_shader_flags(struct pass *, uint64_t flags);
