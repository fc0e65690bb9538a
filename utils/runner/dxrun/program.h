/* The entry point, decoded so that running it asks LLVM nothing. Each value is a run of registers,
 * one for each field; constants have registers too. */
#pragma once

#include "numbers.h"

#include <llvm-c/Core.h>

typedef struct Step Step;

/* A row of the tables in operations.h. */
typedef struct {
    unsigned code; /* LLVM's opcode, or DXIL's. */
    void (*run)(const Step *step);
    unsigned variant; /* Tells apart the rows that share `run`. */
    double (*function)(double);
} Operation;

typedef struct {
    uint32_t first_register;
    Scalar type;
    int64_t scale; /* The bytes that one step of an address's index is worth. */
} Operand;

typedef struct {
    LLVMValueRef source;
    const Operation *operation;
    Operand *operands; /* Those of a DXIL operation start after its opcode. */
    unsigned operand_count;
    uint32_t result;
    unsigned field_count;
    Scalar type;     /* Of the first field. */
    unsigned detail; /* A predicate, an alignment, the index of a field, or an atomic's fold. */
    int64_t offset;  /* The part of an address that comes from fields of structs. */
    bool no_signed_wrap, no_unsigned_wrap, is_exact;
} Instruction;

typedef struct {
    uint32_t to, from;
} Move;

typedef struct Block Block;

typedef struct {
    Block *target;
    uint64_t value; /* For which a switch or a branch takes this edge, unless it is the first. */
    Move *moves;    /* The target's phis. */
    size_t move_count;
} Edge;

struct Block {
    Instruction *instructions; /* Without phis. The last one is the terminator. */
    size_t instruction_count;
    Edge *edges; /* The first is the default. */
    size_t edge_count;
    /* Of the lanes of a wave, those with the lowest rank run next. A lane that has jumped back to
     * this block has the second one. */
    unsigned rank, rank_on_repeat;
};

enum space { SPACE_THREAD, SPACE_GROUP, SPACE_CONSTANT, SPACE_COUNT };

typedef struct {
    uint8_t *bytes, *undefined;
    size_t size;
} Memory;

/* A variable. A pointer is its place in `objects` above a signed offset of OFFSET_BITS. */
typedef struct {
    enum space space;
    size_t start, size;
} Object;

enum { OFFSET_BITS = 44 };

typedef struct {
    Block *blocks; /* The first is the entry. */
    size_t block_count;
    Datum *registers; /* As each thread starts. */
    size_t register_count;
    Object *objects;
    size_t object_count;
    Memory initial[SPACE_COUNT];
    bool uses_quads;
} Program;

Program decode_program(LLVMValueRef entry);
void rank_blocks(Program *program);
