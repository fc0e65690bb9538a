// RUN: %kernel-values
#include "../Inputs/kernel.h"

enum { PUSH, ADD, SWAP, SKIP, STORE, OPCODES };

struct machine {
    const uint8_t *next, *end;
    uint32_t *top, *output;
    uint32_t stack[70];
};

static _Thread_local uint32_t steps;

static void step(struct machine *m)
{
    uint8_t code = *m->next++;
    steps++;
    switch (m->top - m->stack < 2 ? PUSH : code % OPCODES) {
    case PUSH:
        *m->top++ = code;
        break;
    case ADD:
        m->top--;
        m->top[-1] += *m->top * 3;
        break;
    case SWAP:
        m->top[-1] ^= m->top[-2];
        break;
    case SKIP:
        m->next += code / 128;
        break;
    default:
        m->output[code / 32] += *--m->top;
    }
}

void kernel(uint32_t *out, const uint8_t *in)
{
    struct machine m = {OWN(in), OWN(in) + 60, m.stack, OWN(out), {0}};
    while (m.next < m.end)
        step(&m);
    OWN(out)[15] = steps;
}
