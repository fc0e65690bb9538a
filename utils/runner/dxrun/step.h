/* One thread at one instruction: all that an operation sees. */
#pragma once

#include "program.h"
#include "shader.h"

typedef struct {
    uint32_t id[3]; /* Within the group. */
    unsigned lane;
    Datum *registers;
    Memory memory;
    const Block *block; /* Null once the thread has returned. */
    unsigned rank;
    bool is_active;
    const Instruction *barrier; /* At which it waits. */
} Thread;

typedef struct {
    Thread *lanes;
    unsigned lane_count; /* The last wave of a group may have fewer than the wave size. */
    const Block *block;  /* Where the active lanes are; null between two blocks. */
    size_t next;
    uint64_t steps;
} Wave;

typedef struct {
    const Job *job;
    const Shader *shader;
    const Program *program;
    unsigned wave_size;
    uint32_t group[3];
    Memory groupshared;
    Datum *moving; /* Room for the values of an edge's phis. */
} Dispatch;

struct Step {
    const Dispatch *dispatch;
    const Wave *wave;
    Thread *thread;
    const Instruction *at;
};

/* Ends the run at what Direct3D leaves undefined. */
_Noreturn void stop(const Step *step, const char *format, ...) PRINTF(2);

const Operand *operand(const Step *step, unsigned index);
Datum argument_in(const Step *step, const Thread *thread, unsigned index);
Datum argument(const Step *step, unsigned index);
Datum argument_field(const Step *step, unsigned index, unsigned field);
int64_t signed_argument(const Step *step, unsigned index);
double float_argument(const Step *step, unsigned index);
/* Stops if any bit is undefined. `role` says what the argument is for. */
uint64_t defined_argument(const Step *step, unsigned index, const char *role);
/* An argument that selects one of `count` things. */
unsigned choice_argument(const Step *step, unsigned index, unsigned count);
bool any_undefined(const Step *step);

void give_field(const Step *step, unsigned field, Datum value);
void give(const Step *step, Datum value);
/* These results are undefined if any argument is. */
void give_bits(const Step *step, uint64_t bits);
void give_float(const Step *step, double value);
