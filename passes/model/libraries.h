/* What the IR of a DXIL library says to a linker. See docs/libraries.md. */
#pragma once

#include "support/ir.h"

#define CONSTRUCTORS "llvm.global_ctors"

/* The functions in that list; null for a row that has none. */
Values constructors_of(struct arena *, Module);

/* On the string that names a resource. */
#define SYMBOL_METADATA "shader.symbol"

/* DXC's name for a struct starts so if it has been given the layout of a buffer. */
#define HOST_LAYOUT_PREFIX "hostlayout."

struct resource_symbol {
    const char *name; /* Empty for the default. */
    Type type;        /* A named struct, or null for the default. */
    bool is_unbound;  /* The linker gives it a register, in this space; or in any if that is -1. */
    uint32_t space;
};

/* LLVM does not print a struct that only an attachment names, and cannot read such a text again. */
void list_stated_types(Module);

struct resource_symbol read_resource_symbol(struct arena *, Value global); /* Which may be null. */
