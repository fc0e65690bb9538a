#pragma once

#include "spirv/binary/module.h"

/* The module as text that `spirv-as` reads. */
Text spv_disassemble(const struct spv_module *);
