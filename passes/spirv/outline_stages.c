/* Stand-ins for the inputs and outputs of vertex and pixel shaders. */
#include "spirv/outline.h"

/* As in DXC, locations count up in the order of declaration. */
static uint32_t location_of(Elements elements, const struct element *wanted)
{
    uint32_t location = 0;
    for (const struct element *e = elements.at; e < wanted; e++)
        location += e->semantic ? 0 : e->rows;
    return wanted->location >= 0           ? (uint32_t)wanted->location
           : wanted->semantic == SV_TARGET ? wanted->index
                                           : location;
}

/* All the elements of the semantic make one array, in the order of their indices. */
static struct stand_in array_access(Elements elements, const struct element *wanted, uint32_t row)
{
    struct stand_in access = {expand_stage_access, .literal = row * wanted->lanes,
                              .element = wanted};
    EACH (e, elements) {
        uint32_t count = e->semantic == wanted->semantic ? e->rows * e->lanes : 0;
        access.array_length += count;
        access.literal += e->index < wanted->index ? count : 0;
    }
    return access;
}

static Value access_lanes(struct pass *p, struct outliner *o, struct stand_in access, Value call,
                          Value stored)
{
    Value lanes[4];
    for (unsigned i = 0; i < access.element->lanes; i++, access.literal++) {
        Value part = stored ? lane(p, stored, i) : NULL;
        lanes[i] =
            call_stand_in(p, o, access, scalar_of(LLVMTypeOf(call)), (Values){&part, !!stored, 1});
    }
    return stored ? call : from_lanes(p, LLVMTypeOf(call), lanes);
}

Value outline_stage_access(struct pass *p, struct outliner *o, const struct signature *signature,
                           Value call)
{
    Value stored = is_void(LLVMTypeOf(call)) ? operand(call, 2) : NULL;
    Elements elements = stored ? signature->outputs : signature->inputs;
    const struct element *e = element_accessed(signature, call);
    uint32_t row = constant_u32(operand(call, 1));
    if (e->semantic == SV_CLIP_DISTANCE || e->semantic == SV_CULL_DISTANCE ||
        e->semantic == SV_COVERAGE)
        return access_lanes(p, o, array_access(elements, e, row), call, stored);
    const struct stand_in access = {expand_stage_access, .literal = location_of(elements, e) + row,
                                    .element = e};
    if (e->semantic == SV_IS_FRONT_FACE)
        return resize(p, call_stand_in(p, o, access, p->i1, (Values){0}), p->i32);
    return call_stand_in(p, o, access, LLVMTypeOf(call), (Values){&stored, !!stored, 1});
}
