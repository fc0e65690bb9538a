/* A SPIR-V module as it is built: the words of each section. Types, constants, capabilities and
 * extensions are added only once. */
#pragma once

#include "support/ir.h"
#include "support/text.h"

#include <spirv/unified1/spirv.h>

typedef uint32_t Id;
typedef VEC(uint32_t) Code;

/* Expands to the `words, count` arguments of a function. */
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__}))

/* Newer than Debian 12's SPIRV-Headers. */
enum { MAXIMALLY_RECONVERGES = 6023 };

enum spv_section {
    IMPORTS,
    ENTRY_POINTS,
    MODES,
    STRINGS,
    NAMES,
    ANNOTATIONS,
    GLOBALS,
    FUNCTIONS,
    SECTIONS
};

/* The words that a call of inline SPIR-V became. */
struct inline_words {
    Value call;
    Code words;
};

struct spv_module {
    struct arena *arena;
    unsigned minor; /* Of its version, 1.x. */
    Id last_id;
    VEC(struct import {
        const char *name;
        Id id;
    }) imports;
    VEC(SpvCapability) capabilities;
    Words extensions;
    Code sections[SECTIONS];
    struct map shared;       /* From a hash to the place of a type or constant among the globals. */
    struct map number_types; /* By type in IR, for each sign. */
    bool is_too_long;        /* Some instruction is. */
    bool has_vulkan_memory;  /* Its memory model is Vulkan's, and not GLSL450. */

    /* For inline SPIR-V. */
    VEC(struct inline_words) inlined;
    Code inline_modes;
    bool has_inline_decorations;
    struct map signed_variables;
};

Id spv_new_id(struct spv_module *);
uint64_t spv_hash(SpvOp, Id type, const uint32_t *operands, size_t count);
void spv_put(struct spv_module *, Code *, SpvOp, const uint32_t *operands, size_t count);

/* Its operands are `type` if that is not 0, then `result`, then the rest. */
void spv_put_result(struct spv_module *, Code *, SpvOp, Id type, Id result, const uint32_t *rest,
                    size_t count);

/* Appends a string as operands. Bytes that are not UTF-8 become '?'. */
void spv_put_text(struct spv_module *, Code *operands, const char *);

void spv_require(struct spv_module *, SpvCapability); /* With the extension that it needs. */
void spv_require_extension(struct spv_module *, const char *);
bool spv_has_capability(const struct spv_module *, SpvCapability first, SpvCapability last);
void spv_decorate(struct spv_module *, const uint32_t *operands, size_t count);
void spv_decorate_with_text(struct spv_module *, Id, SpvDecoration, const char *);
void spv_decorate_member(struct spv_module *, const uint32_t *operands, size_t count);

/* An empty name is left out. */
void spv_name(struct spv_module *, Id, const char *);
void spv_name_member(struct spv_module *, Id, uint32_t member, const char *);

Id spv_type(struct spv_module *, SpvOp, const uint32_t *operands, size_t count);

/* A type or other global that nothing shares, as a type with a layout must be. */
Id spv_own_global(struct spv_module *, SpvOp, Id type, const uint32_t *operands, size_t count);

Id spv_number_type(struct spv_module *, Type scalar_or_vector, bool is_signed); /* Or inline. */
Id spv_inline_type(struct spv_module *, Type); /* In inline_types.c; only for the above. */
Id spv_value_type(struct spv_module *, Type, bool is_signed); /* Such a type, or an array of one. */
Id spv_word_type(struct spv_module *);
Id spv_array_type(struct spv_module *, Id element, uint32_t count);
Id spv_pointer_type(struct spv_module *, SpvStorageClass, Id pointee);
Id spv_constant(struct spv_module *, SpvOp, Id type, const uint32_t *operands, size_t count);
Id spv_word(struct spv_module *, uint32_t value);
Id spv_import(struct spv_module *, const char *set);
Id spv_glsl(struct spv_module *);     /* The import of GLSL.std.450. */
Id spv_printing(struct spv_module *); /* That of NonSemantic.DebugPrintf. */
Id spv_string(struct spv_module *, const char *);

SpvScope spv_device_scope(const struct spv_module *); /* The widest that needs no feature. */

Code spv_words(struct spv_module *);
