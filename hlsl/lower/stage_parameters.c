/* The parameters that only geometry, hull, domain and mesh shaders have. */
#include "hlsl/lower/signatures.h"

static bool refuse(struct interface *in, const struct label *label, const char *problem)
{
    cannot(in->l, label->at, "%s", problem);
    return false;
}

static bool is_in_stage(struct interface *in, const struct label *label, unsigned stages)
{
    const char *wanted = missing_stage(in->l->arena, stages, in->stage);
    return !wanted ||
           refuse(in, label, format(in->l->arena, "only %s has such a parameter", wanted));
}

static bool is_only_read(struct interface *in, const struct label *label)
{
    return !(label->modifiers & IS_OUT) || refuse(in, label, "this parameter can only be 'in'");
}

static bool is_first(struct interface *in, const struct label **known, const struct label *label)
{
    if (*known)
        return refuse(in, label, "an entry point can have only one such parameter");
    *known = label;
    return true;
}

static bool is_array_with_length(struct interface *in, const struct label *label)
{
    return (label->type->kind == TYPE_ARRAY && label->type->length) ||
           refuse(in, label, "this parameter must be an array with a length");
}

static struct port *vertex_port(struct side *d, const struct label *label)
{
    return declare_port(d, label, label->type->element, (struct heritage){.is_by_vertex = true});
}

static bool has_length_of(struct interface *in, const struct label *label,
                          const struct label *other)
{
    return !other || other->type->length == label->type->length ||
           refuse(in, label,
                  format(in->l->arena, "this must have the length %u, as '%s' has",
                         other->type->length, other->name ? other->name->text : ""));
}

/* A hull shader and its patch constant function share a port if they have the same patch. */
static const struct port *known_port(struct interface *in, const struct label *label)
{
    const struct label *earlier = in->input_patch;
    if (!earlier || earlier->type != label->type || earlier->semantic || label->semantic)
        return NULL;
    for (size_t i = in->l->stage_objects.count; i--;)
        if (in->l->stage_objects.at[i]->type == label->type->plain)
            return in->l->stage_objects.at[i]->port;
    return NULL;
}

static bool take_patch(struct interface *in, const struct label *label, struct place *out)
{
    bool is_late = in->inputs.is_in_patch_function;
    bool is_input = same_text(label->type->object->name, "InputPatch");
    unsigned stages = is_input ? IN_STAGE(GEOMETRY) | IN_STAGE(HULL) : IN_STAGE(DOMAIN);
    const struct label **known = is_input ? &in->input_patch : &in->output_patch;
    if ((!is_late && !is_in_stage(in, label, stages)) || !is_only_read(in, label) ||
        !has_length_of(in, label, *known))
        return false;
    if (!label->type->length || label->type->length > MAX_CONTROL_POINTS)
        return refuse(in, label, "a patch has 1 to 32 control points");
    const struct port *port = is_late ? known_port(in, label) : NULL;
    if (is_late && is_input && in->input_patch && !in->has_late_patch)
        in->input_patch = NULL;
    in->has_late_patch |= is_late && is_input;
    if (!is_first(in, known, label))
        return false;
    port = port ? port : vertex_port(is_late && !is_input ? &in->outputs : &in->inputs, label);
    *out = new_stage_object(in->l, (struct stage_object){label->type->plain, .port = port});
    return true;
}

static bool take_stream(struct interface *in, const struct label *label, struct place *out)
{
    if (!is_in_stage(in, label, IN_STAGE(GEOMETRY)))
        return false;
    if (in->streams == MAX_STREAMS)
        return refuse(in, label, "a geometry shader has at most 4 streams");
    if (in->stream && (label->type->object != in->stream->type->object ||
                       !same_text(label->type->object->name, "PointStream")))
        return refuse(in, label, "if there are several streams, each must be a 'PointStream'");
    in->stream = label;
    struct port *port = declare_port(&in->outputs, label, label->type->element,
                                     (struct heritage){.stream = in->streams});
    *out = new_stage_object(in->l, (struct stage_object){label->type->plain, port, in->streams++});
    return true;
}

static bool take_primitive(struct interface *in, const struct variable *v, struct place *out)
{
    const struct label *label = &v->label;
    if (!is_in_stage(in, label, IN_STAGE(GEOMETRY)) || !is_only_read(in, label) ||
        !is_array_with_length(in, label) || !has_length_of(in, label, in->primitive))
        return false;
    if (in->primitive && (in->primitive->modifiers ^ label->modifiers) & PRIMITIVE_MODIFIER)
        return refuse(in, label, "this primitive differs from an earlier parameter's");
    in->primitive = label;
    *out = port_place(in->l, vertex_port(&in->inputs, label), label->type);
    out->is_constant = true;
    if (may_be_written(v))
        *out = copied(in->l, *out);
    return true;
}

static struct port *indices_port(struct interface *in, const struct label *label)
{
    struct port *port = NEW(in->l->arena, struct port, 1);
    TypeRef type = label->type->element->plain;
    if (!is_numeric(type) || type->kind == TYPE_MATRIX ||
        (!in->l->s->is_for_vulkan && (type->columns < 2 || type->columns > 3)) ||
        (type->scalar != S_UINT && (type->scalar != S_INT || !in->l->s->is_for_vulkan)))
        refuse(in, label, "a primitive's indices must be a uint2 or a uint3");
    *port = (struct port){PORT_INDICES, .side = &in->patch_or_primitive, .type = type};
    PUSH(in->l->arena, port->rows, (struct port_row){0});
    return port;
}

static bool take_mesh_array(struct interface *in, const struct label *label, struct place *out)
{
    unsigned kind = label->modifiers & MESH_MODIFIER;
    const struct label **known = kind == IS_INDICES ? &in->indices : &in->primitives;
    const struct label *other = kind == IS_INDICES ? in->primitives : in->indices;
    if ((label->modifiers & (IS_IN | IS_OUT)) != IS_OUT)
        return refuse(in, label, "this parameter must be 'out'");
    if (!is_array_with_length(in, label) ||
        !is_first(in, kind == IS_VERTICES ? &in->vertices : known, label) ||
        (kind != IS_VERTICES && !has_length_of(in, label, other)))
        return false;
    in->has_primitives_first |= kind == IS_VERTICES && in->primitives;
    struct side *d = kind == IS_VERTICES ? &in->outputs : &in->patch_or_primitive;
    *out = port_place(in->l, kind == IS_INDICES ? indices_port(in, label) : vertex_port(d, label),
                      label->type);
    return true;
}

static bool take_mesh_parameter(struct interface *in, const struct variable *v, struct place *out)
{
    const struct label *label = &v->label;
    if (!is_in_stage(in, label, IN_STAGE(MESH)))
        return false;
    if ((label->modifiers & MESH_MODIFIER) != IS_PAYLOAD)
        return take_mesh_array(in, label, out);
    if (!is_only_read(in, label) || !is_first(in, &in->payload, label))
        return false;
    *out = receive_mesh_payload(in->l, label);
    if (may_be_written(v))
        *out = copied(in->l, *out);
    return true;
}

bool take_stage_parameter(struct interface *in, const struct variable *v, struct place *out)
{
    const struct label *label = &v->label;
    bool is_taken;
    locate(in->l, label->at);
    if (is_stage_object(label->type))
        is_taken = (is_patch(label->type) ? take_patch : take_stream)(in, label, out);
    else if (label->modifiers & PRIMITIVE_MODIFIER)
        is_taken = take_primitive(in, v, out);
    else if (label->modifiers & MESH_MODIFIER)
        is_taken = take_mesh_parameter(in, v, out);
    else
        return false;
    if (!is_taken)
        *out = new_temporary(in->l, label->type);
    return true;
}
