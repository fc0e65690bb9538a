/* The part of `dxil-verify` about an entry point's inputs and outputs. */
#include "dxil/verify.h"

#include <string.h>

enum { MAX_SEMANTIC_LENGTH = 64 };

static void verify_elements(struct pass *p, const struct program *program, Value function,
                            PackedElements elements)
{
    EACH (packed, elements) {
        const char *name = quoted(p->arena, packed->element.name);
        if (strlen(packed->element.name) > MAX_SEMANTIC_LENGTH)
            report(p, function, "the semantic %s has more than %d characters", name,
                   MAX_SEMANTIC_LENGTH);
        if (program->model.minor < system_value(packed->element.semantic)->first_minor)
            report(p, function, "%s needs shader model 6.%u; raise it", name,
                   system_value(packed->element.semantic)->first_minor);
        if (has_16_bits(&packed->element) && program->model.minor < 2 &&
            !program->has_minimum_precision)
            report(p, function, "%s has 16 bits, which need shader model 6.2; raise it", name);
    }
}

static void verify_outputs(struct pass *p, const struct entry_point *entry)
{
    unsigned *written = NEW(p->arena, unsigned, entry->outputs.count);
    EACH_IN_FUNCTION (call, entry->function)
        if (opcode_called(call) == OP_STORE_OUTPUT && is_constant_int(operand(call, 1)) &&
            constant_u32(operand(call, 1)) < entry->outputs.count &&
            is_constant_int(operand(call, 3)))
            written[constant_u32(operand(call, 1))] |= 1U << constant_u32(operand(call, 3)) % 4;
    EACH (output, entry->outputs) {
        const struct element *e = &output->element;
        if (e->semantic != USER_SEMANTIC && e->semantic != SV_TARGET && e->lanes <= 4 &&
            written[output - entry->outputs.at] != (1U << e->lanes) - 1)
            report(p, entry->function, "it must write all of its output %s",
                   quoted(p->arena, e->name));
    }
}

static void verify_conservative_depth(struct pass *p, const struct entry_point *entry)
{
    bool runs_per_sample = has_semantic(entry->inputs, SV_SAMPLE_INDEX, SV_SAMPLE_INDEX);
    bool is_at_center = false;
    EACH (input, entry->inputs) {
        const struct element *e = &input->element;
        runs_per_sample |= e->interpolation >= LINEAR_SAMPLE;
        is_at_center |= e->semantic == SV_POSITION && e->interpolation == NO_PERSPECTIVE;
    }
    if (is_at_center && !runs_per_sample &&
        has_semantic(entry->outputs, SV_DEPTH_LESS_EQUAL, SV_DEPTH_GREATER_EQUAL))
        report(p, entry->function,
               "with a conservative depth, the input SV_Position must be 'centroid' or 'sample'");
}

void verify_signatures(struct pass *p, const struct program *program,
                       const struct entry_point *entry)
{
    verify_elements(p, program, entry->function, entry->inputs);
    verify_elements(p, program, entry->function, entry->outputs);
    if (entry->outputs.count)
        verify_outputs(p, entry);
    verify_conservative_depth(p, entry);
}

const char *element_access_problem(PackedElements elements, Value call)
{
    Value id = operand(call, 1);
    Value row = operand(call, 2);
    Value column = operand(call, 3);
    if (!is_constant_int(id) || constant_u32(id) >= elements.count)
        return "names no element of the signature; clang writes one only with the plugin loaded";
    const struct element *e = &elements.at[constant_u32(id)].element;
    if (is_constant_int(row) && constant_u32(row) >= e->rows)
        return "names a row that the element lacks";
    if (!is_constant_int(column) || constant_u32(column) >= e->lanes)
        return "must name a column of the element by a constant";
    return NULL;
}
