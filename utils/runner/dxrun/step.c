#include "step.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *text_of(const Step *step)
{
    char *text = LLVMPrintValueToString(step->at->source);
    text[strcspn(text, "\n")] = 0;
    return text + strspn(text, " ");
}

void stop(const Step *step, const char *format, ...)
{
    char problem[200];
    va_list args;
    va_start(args, format);
    vsnprintf(problem, sizeof problem, format, args);
    va_end(args);
    const uint32_t *id = step->thread->id, *group = step->dispatch->group;
    quit(UNDEFINED, "%s, in thread %u,%u,%u of group %u,%u,%u: %s", problem, id[0], id[1], id[2],
         group[0], group[1], group[2], text_of(step));
}

static _Noreturn void malformed(const Step *step)
{
    quit(BAD_INPUT, "the operands or the result do not suit the operation: %s", text_of(step));
}

const Operand *operand(const Step *step, unsigned index)
{
    if (index >= step->at->operand_count || !step->at->operands[index].type.width)
        malformed(step);
    return &step->at->operands[index];
}

Datum argument_in(const Step *step, const Thread *thread, unsigned index)
{
    return thread->registers[operand(step, index)->first_register];
}

Datum argument(const Step *step, unsigned index)
{
    return argument_in(step, step->thread, index);
}

Datum argument_field(const Step *step, unsigned index, unsigned field)
{
    size_t place = operand(step, index)->first_register + field;
    if (place >= step->dispatch->program->register_count)
        malformed(step);
    return step->thread->registers[place];
}

int64_t signed_argument(const Step *step, unsigned index)
{
    return sign_extend(argument(step, index).bits, operand(step, index)->type.width);
}

double float_argument(const Step *step, unsigned index)
{
    return float_value(argument(step, index).bits, operand(step, index)->type.width);
}

uint64_t defined_argument(const Step *step, unsigned index, const char *role)
{
    Datum value = argument(step, index);
    if (value.undefined)
        stop(step, "%s is an undefined value", role);
    return value.bits;
}

unsigned choice_argument(const Step *step, unsigned index, unsigned count)
{
    Datum value = argument(step, index);
    if (value.undefined || value.bits >= count)
        malformed(step);
    return value.bits;
}

bool any_undefined(const Step *step)
{
    for (unsigned i = 0; i < step->at->operand_count; i++)
        if (argument(step, i).undefined)
            return true;
    return false;
}

void give_field(const Step *step, unsigned field, Datum value)
{
    if (field >= step->at->field_count)
        malformed(step);
    /* A status or a carry after the first field has a type of its own, but is small enough. */
    uint64_t mask = ones(step->at->type.width);
    step->thread->registers[step->at->result + field] =
        (Datum){value.bits & mask, value.undefined & mask};
}

void give(const Step *step, Datum value)
{
    give_field(step, 0, value);
}

void give_bits(const Step *step, uint64_t bits)
{
    give(step, known_unless(any_undefined(step), bits));
}

void give_float(const Step *step, double value)
{
    give_bits(step, float_bits(value, step->at->type.width));
}
