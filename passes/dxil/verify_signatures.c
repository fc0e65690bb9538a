/* The part of `dxil-verify` about an entry point's inputs and outputs. */
#include "dxil/program/element_access.h"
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
        if (bits_of_element(&packed->element) == 64)
            report(p, function, "%s has 64 bits, but in DXIL a signature has at most 32", name);
        if (has_16_bits(&packed->element) && program->model.minor < 2 &&
            !program->has_minimum_precision)
            report(p, function, "%s has 16 bits, which need shader model 6.2; raise it", name);
    }
}

static void verify_outputs(struct pass *p, const struct entry_point *entry, enum side side,
                           Value function)
{
    PackedElements outputs = entry->sides[side];
    if (!outputs.count || !function)
        return;
    unsigned *written = NEW(p->arena, unsigned, outputs.count);
    struct element_access access;
    EACH_IN_FUNCTION (call, function)
        if (read_element_access(entry, dx_op_called(call), call, &access) && access.stores &&
            access.side == side && access.packed && is_constant_int(access.column))
            written[access.packed - outputs.at] |= 1U << constant_u32(access.column) % 4;
    EACH (output, outputs) {
        const struct element *e = &output->element;
        if (e->semantic != USER_SEMANTIC && e->semantic != SV_TARGET && e->lanes <= 4 &&
            written[output - outputs.at] != (1U << e->lanes) - 1)
            report(p, function, "it must write all of its output %s", quoted(p->arena, e->name));
    }
}

static bool is_perspective(const struct element *e)
{
    return e->interpolation == LINEAR || e->interpolation == LINEAR_CENTROID ||
           e->interpolation == LINEAR_SAMPLE;
}

static void verify_barycentrics(struct pass *p, const struct entry_point *entry)
{
    unsigned counts[2] = {0};
    EACH (input, entry->sides[INPUT_SIDE]) {
        const struct element *e = &input->element;
        if (e->semantic == SV_BARYCENTRICS && e->interpolation <= FLAT)
            report(p, entry->function, "SV_Barycentrics must be interpolated");
        else if (e->semantic == SV_BARYCENTRICS && ++counts[is_perspective(e)] == 2)
            report(p, entry->function, "of two SV_Barycentrics, just one must be 'noperspective'");
    }
}

static void verify_conservative_depth(struct pass *p, const struct entry_point *entry)
{
    bool runs_per_sample = has_semantic(entry->sides[INPUT_SIDE], SV_SAMPLE_INDEX, SV_SAMPLE_INDEX);
    bool is_at_center = false;
    EACH (input, entry->sides[INPUT_SIDE]) {
        const struct element *e = &input->element;
        runs_per_sample |= e->interpolation >= LINEAR_SAMPLE;
        is_at_center |= e->semantic == SV_POSITION && e->interpolation == NO_PERSPECTIVE;
    }
    if (is_at_center && !runs_per_sample &&
        has_semantic(entry->sides[OUTPUT_SIDE], SV_DEPTH_LESS_EQUAL, SV_DEPTH_GREATER_EQUAL))
        report(p, entry->function,
               "with a conservative depth, the input SV_Position must be 'centroid' or 'sample'");
}

void verify_signatures(struct pass *p, const struct program *program,
                       const struct entry_point *entry)
{
    EACH_ROW (side, entry->sides)
        verify_elements(p, program, entry->function, *side);
    if (entry->stage == STAGE_HULL)
        verify_outputs(p, entry, PATCH_OR_PRIMITIVE_SIDE, entry->properties.patch_function);
    else
        verify_outputs(p, entry, OUTPUT_SIDE, entry->function);
    verify_barycentrics(p, entry);
    verify_conservative_depth(p, entry);
}
