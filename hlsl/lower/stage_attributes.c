/* The properties of a geometry, hull, domain or mesh shader, from its attributes and parameters. */
#include "hlsl/lower/signatures.h"

#include <ctype.h>

struct writer {
    struct lowering *l;
    const struct interface *in;
    const struct function *f;
    Value code;
};

static void set_count(const struct writer *w, const char *key, uint64_t count)
{
    LLVMAddTargetDependentFunctionAttr(w->code, key,
                                       format(w->l->arena, "%llu", (unsigned long long)count));
}

static void set_length(const struct writer *w, const char *key, const struct label *label)
{
    set_count(w, key, label ? label->type->length : 0);
}

static const char *spelled_value(struct arena *arena, const struct annotation *given)
{
    if (given->kind == A_MAX_FACTOR)
        return format(arena, "%.9g", given->real);
    if (!given->text)
        return format(arena, "%lld", (long long)given->numbers[0]);
    Text text = {0};
    append_text(arena, &text, given->text);
    for (size_t i = 0; i < text.count; i++)
        text.at[i] = (char)tolower((uint8_t)text.at[i]);
    return text.at;
}

static void copy_attributes(const struct writer *w)
{
    static const struct {
        enum attribute_kind kind;
        const char *key;
        unsigned stages;
        bool is_needed, may_be_the_domains; /* On Vulkan. */
    } rows[] = {{A_MAX_VERTICES, MOST_VERTICES_ATTRIBUTE, IN_STAGE(GEOMETRY), true, false},
                {A_INSTANCE, INSTANCES_ATTRIBUTE, IN_STAGE(GEOMETRY), false, false},
                {A_DOMAIN, DOMAIN_ATTRIBUTE, IN_STAGE(HULL) | IN_STAGE(DOMAIN), true, true},
                {A_PARTITIONING, PARTITIONING_ATTRIBUTE, IN_STAGE(HULL), true, true},
                {A_TOPOLOGY, TOPOLOGY_ATTRIBUTE, IN_STAGE(HULL) | IN_STAGE(MESH), true, true},
                {A_CONTROL_POINTS, OUTPUT_POINTS_ATTRIBUTE, IN_STAGE(HULL), true, false},
                {A_MAX_FACTOR, MOST_FACTOR_ATTRIBUTE, IN_STAGE(HULL), false, false}};
    EACH_ROW (row, rows) {
        const struct annotation *given = annotation_of(w->f->result.annotations, row->kind);
        if (!(row->stages >> w->in->stage & 1))
            continue;
        if (given)
            LLVMAddTargetDependentFunctionAttr(w->code, row->key,
                                               spelled_value(w->l->arena, given));
        else if (row->is_needed &&
                 !(row->may_be_the_domains && w->in->stage == STAGE_HULL && w->l->s->is_for_vulkan))
            cannot(w->l, w->f->result.at, "a %s shader needs the attribute '%s'",
                   stage_name(w->in->stage), after_prefix(row->key, "hlsl."));
    }
}

static void describe_geometry(const struct writer *w)
{
    static const char *const primitives[] = {"patch",    "point",   "line",
                                             "triangle", "lineadj", "triangleadj"};
    static const struct {
        const char *object, *topology;
    } streams[] = {
        {"PointStream", "point"}, {"LineStream", "line"}, {"TriangleStream", "triangle"}};
    const struct interface *in = w->in;
    if (in->primitive ? in->input_patch != NULL : !in->input_patch && w->l->s->is_for_vulkan)
        cannot(w->l, w->f->result.at,
               "a geometry shader takes either a primitive, as in 'triangle V v[3]', or a patch");
    if (in->input_patch && w->l->s->is_for_vulkan)
        cannot(w->l, in->input_patch->at, "on Vulkan a geometry shader cannot take a patch");
    if (in->primitive || in->input_patch)
        LLVMAddTargetDependentFunctionAttr(
            w->code, INPUT_PRIMITIVE_ATTRIBUTE,
            primitives[in->primitive ? (in->primitive->modifiers & PRIMITIVE_MODIFIER) / IS_POINT
                                     : 0]);
    if (in->input_patch)
        set_length(w, INPUT_POINTS_ATTRIBUTE, in->input_patch);
    EACH_ROW (row, streams)
        if (in->stream ? same_text(in->stream->type->object->name, row->object) : row == streams)
            LLVMAddTargetDependentFunctionAttr(w->code, TOPOLOGY_ATTRIBUTE, row->topology);
    if (in->streams > 1)
        set_count(w, STREAMS_ATTRIBUTE, in->streams);
}

static void describe_mesh(const struct writer *w)
{
    set_length(w, MOST_VERTICES_ATTRIBUTE, w->in->vertices);
    set_length(w, MOST_PRIMITIVES_ATTRIBUTE, w->in->indices ? w->in->indices : w->in->primitives);
    if (w->in->has_primitives_first && w->l->s->is_for_vulkan)
        LLVMAddTargetDependentFunctionAttr(w->code, PRIMITIVES_FIRST_ATTRIBUTE, "true");
}

static void compare_with_parameters(const struct writer *w, const struct stage_properties *read)
{
    const struct interface *in = w->in;
    unsigned corners = vertices_of_topology(read->topology);
    if (in->primitive && in->primitive->type->length != read->input_vertices &&
        (in->primitive->type->plain->leaves || !w->l->s->is_for_vulkan))
        cannot(w->l, in->primitive->at, "this array must have the primitive's %u vertices",
               read->input_vertices);
    if (in->stage == STAGE_HULL && in->output_patch &&
        in->output_patch->type->length != read->output_points)
        cannot(w->l, in->output_patch->at, "this patch must have the %u output control points",
               read->output_points);
    /* DXIL has no meshes of points, and DXC checks nothing for one. */
    if (in->indices && lanes_of(in->indices->type->element) != corners &&
        (corners > 1 || w->l->s->is_for_vulkan))
        cannot(w->l, in->indices->at, "a primitive of this topology has %u ind%s", corners,
               corners > 1 ? "ices" : "ex");
}

void set_stage_properties(struct interface *in, const struct function *f, Value code)
{
    const struct writer w = {in->l, in, f, code};
    struct stage_properties read;
    copy_attributes(&w);
    if (in->stage == STAGE_GEOMETRY)
        describe_geometry(&w);
    else if (in->stage == STAGE_HULL)
        set_count(&w, INPUT_POINTS_ATTRIBUTE, in->input_patch ? in->input_patch->type->length : 1);
    else if (in->stage == STAGE_DOMAIN)
        set_length(&w, INPUT_POINTS_ATTRIBUTE, in->output_patch);
    else if (in->stage == STAGE_MESH)
        describe_mesh(&w);
    if (in->l->s->errors)
        return;
    const char *problem = read_stage_properties(in->l->arena, code, &read);
    if (problem)
        cannot(in->l, f->result.at, "%s", problem);
    else
        compare_with_parameters(&w, &read);
}
