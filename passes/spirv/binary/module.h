/* A SPIR-V module as lists of instructions, one list for each section of the file. */
#pragma once

#include "support/map.h"
#include "support/text.h"

#include <spirv/unified1/spirv.h>
#include <stdint.h>

typedef uint32_t Id;

/* Expands to the `words, count` arguments of a function. */
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__}))

struct spv_instruction {
    SpvOp opcode; /* One that is set to OpNop is not written. */
    uint32_t count;
    uint32_t *operands;
};

enum spv_section {
    CAPABILITIES,
    EXTENSIONS,
    MODELS, /* Imported instruction sets, and the memory model. */
    ENTRY_POINTS,
    MODES,
    SOURCES,
    NAMES,
    ANNOTATIONS,
    GLOBALS, /* Types, constants and variables. */
    FUNCTIONS,
    SECTION_COUNT,
};

typedef VEC(struct spv_instruction) Instructions;

struct spv_module {
    struct arena *arena;
    uint32_t version, generator;
    Id bound;
    Instructions sections[SECTION_COUNT];
    VEC(Id) interface;   /* The variables added since it was read. */
    struct map declared; /* The IDs of built-in variables and specialization constants. */
    struct map shared;   /* From a hash to the position of a type or constant among the globals. */
};

/* False if the bytes are not a sequence of whole instructions after a header. */
bool spv_read(struct arena *, const void *bytes, size_t size, struct spv_module *out);
Text spv_write(const struct spv_module *);

bool spv_version_is_at_least(const struct spv_module *, unsigned minor);
/* To one before 1.4, where an entry point lists only its inputs and outputs. */
void spv_lower_version(struct spv_module *, unsigned minor);
/* SPIR-V's strings are UTF-8, so each other byte of a name becomes '?'. */
void spv_mend_names(struct spv_module *);
Id spv_new_id(struct spv_module *);
void spv_add(struct spv_module *, enum spv_section, SpvOp, const uint32_t *operands, size_t count);

/* The same with a string after the operands. */
void spv_add_with_text(struct spv_module *, enum spv_section, SpvOp, const uint32_t *operands,
                       size_t count, const char *);

/* The string that starts at an operand; "" if it does not end within the instruction. */
const char *spv_text(const struct spv_instruction *, uint32_t operand);
