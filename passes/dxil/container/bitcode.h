/* Writes a module as LLVM 3.7 bitcode. Everything is numbered first, then written. */
#pragma once

#include "dxil/container/bits.h"
#include "support/pass.h"

enum block_id {
    MODULE_BLOCK = 8,
    ATTRIBUTE_BLOCK,
    ATTRIBUTE_GROUP_BLOCK,
    CONSTANT_BLOCK,
    FUNCTION_BLOCK,
    SYMBOL_BLOCK = 14,
    METADATA_BLOCK,
    ATTACHMENT_BLOCK,
    TYPE_BLOCK,
};

struct bitcode {
    struct pass *pass;
    struct bits bits;
    Types types;
    struct map type_ids;
    Values values;        /* Globals, functions, then constants. */
    struct map value_ids; /* Also of instructions and blocks. */
    Values metadata;
    struct map metadata_ids, attribute_ids;
};

static inline void set_number(struct bitcode *b, struct map *map, const void *key, size_t number)
{
    map_put_number(b->pass->arena, map, key, number);
}

static inline uint32_t number_in(const struct map *map, const void *key)
{
    size_t number;
    map_get_number(map, key, &number);
    return (uint32_t)number;
}

/* Stands for a pointer of LLVM 3.7, within the types that are given to `type_id`. */
Type typed_pointer(Type pointee, unsigned address_space);

/* What a variable holds, or a function's type, with such pointers. */
Type contents_of_global(struct bitcode *, Value global);

/* These number what is new. A pointer's pointee is inferred from where it comes from. */
uint32_t type_id(struct bitcode *, Type);
uint32_t type_id_of(struct bitcode *, Value);
void number_value(struct bitcode *, Value);
void number_constant(struct bitcode *, Value);
void number_metadata(struct bitcode *);
void number_operands(struct bitcode *, Value function);

void write_types(struct bitcode *);
void write_constants(struct bitcode *, size_t first);
void write_metadata(struct bitcode *);
void write_attachments(struct bitcode *, Value function);
void write_function(struct bitcode *, Value function);

unsigned encoded_alignment(Value);

/* Needs a module that `dxil-verify` accepts. */
struct bits write_bitcode(struct pass *);
