/* LLVM's bitstream: nested blocks of records. No record is abbreviated. */
#pragma once

#include "support/vec.h"

#include <stdint.h>

struct bits {
    struct arena *arena;
    VEC(uint32_t) words;
    uint64_t pending;
    unsigned pending_count;
    unsigned id_width;    /* Of the current block's abbreviation IDs. */
    VEC(uint64_t) record; /* The operands of the record being gathered. */
};

struct open_block {
    size_t length_word;
    unsigned outer_id_width;
};

struct bits start_bitstream(struct arena *);
struct open_block enter_block(struct bits *, unsigned id);
void exit_block(struct bits *, struct open_block);

void put(struct bits *, uint64_t operand);
void put_signed(struct bits *, int64_t operand);
void put_text(struct bits *, const char *, size_t length);
void put_string(struct bits *, const char *);
void end_record(struct bits *, unsigned code);

/* Ends a record with these as its last operands. */
#define RECORD(bits, code, ...)                                                                    \
    end_record_with(bits, code, (const uint64_t[]){__VA_ARGS__},                                   \
                    COUNT(((const uint64_t[]){__VA_ARGS__})))
void end_record_with(struct bits *, unsigned code, const uint64_t *operands, size_t count);
