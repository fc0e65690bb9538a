/* Reads the inputs of an entry point or a patch constant function, calls it, and writes its
 * outputs.
 */
#include "hlsl/lower/signatures.h"

static void move(struct side *d, struct place place, const struct label *label)
{
    move_through(d->l, declare_port(d, label, label->type, (struct heritage){0}), place);
}

static void move_out(struct interface *in, struct place place, const struct label *label)
{
    if (label->type->plain->leaves && in->stage == STAGE_GEOMETRY)
        cannot(in->l, label->at, "a geometry shader gives its outputs only to streams");
    else if (label->type->plain->leaves && in->stage == STAGE_MESH)
        cannot(in->l, label->at,
               "a mesh shader's outputs are only its 'vertices', 'primitives' and 'indices'");
    else
        move(in->inputs.is_in_patch_function ? &in->patch_or_primitive : &in->outputs, place,
             label);
}

static struct place move_in(struct interface *in, const struct label *label)
{
    struct lowering *l = in->l;
    if (label->modifiers & IS_UNIFORM && !l->s->is_for_vulkan)
        cannot(l, label->at,
               "an entry point cannot have a 'uniform' parameter; make it a global variable");
    struct place variable = new_temporary(l, label->type);
    if (!(label->modifiers & IS_OUT) || label->modifiers & IS_IN)
        move(&in->inputs, variable, label);
    return label->modifiers & IS_OUT || is_composite(label->type)
               ? variable
               : value_place(label->type, read_place(l, variable));
}

void run_with_signature(struct interface *in, const struct function *f)
{
    struct lowering *l = in->l;
    struct place *arguments = NEW(l->arena, struct place, f->parameters.count + 1);
    bool *is_output = NEW(l->arena, bool, f->parameters.count + 1);
    for (size_t i = 0; i < f->parameters.count; i++) {
        if (take_stage_parameter(in, f->parameters.at[i], &arguments[i]))
            continue;
        arguments[i] = move_in(in, &f->parameters.at[i]->label);
        is_output[i] = f->parameters.at[i]->label.modifiers & IS_OUT;
    }
    move_out(in, call_with_places(l, f, arguments, f->result.at), &f->result);
    for (size_t i = 0; i < f->parameters.count; i++)
        if (is_output[i])
            move_out(in, arguments[i], &f->parameters.at[i]->label);
}

void write_clip_planes(struct interface *in, const struct annotation *planes)
{
    struct lowering *l = in->l;
    const struct label label = {.at = planes->at, .type = scalar_type(l->types, S_FLOAT)};
    TypeRef four = vector_type(l->types, S_FLOAT, 4);
    Value position = in->outputs.position;
    unsigned index = 0;
    if (!position) {
        cannot(l, planes->at, "'clipplanes' needs an output with the semantic 'SV_Position'");
        return;
    }
    if (scalar_bits(LLVMTypeOf(position)) == 16)
        position = convert_value(l, position, with_scalar(l->types, four, S_FLOAT16), four);
    EACH (plane, planes->values) {
        if ((*plane)->type->kind != TYPE_VECTOR || (*plane)->type->columns != 4) {
            cannot(l, (*plane)->at, "a clip plane must be a float4");
            return;
        }
        Value products = float_mul(l->p, position,
                                   convert_value(l, lower_value(l, *plane), (*plane)->type, four));
        Value distance = lane(l->p, products, 0);
        for (unsigned i = 1; i < 4; i++)
            distance = float_add(l->p, distance, lane(l->p, products, i));
        struct heritage h = {.semantic = "SV_ClipDistance", .index = &index};
        move_through(l, declare_port(&in->outputs, &label, label.type, h),
                     value_place(label.type, distance));
    }
}
