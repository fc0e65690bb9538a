/* Inputs and outputs that are no elements of a signature, or that Vulkan's flags change. */
#include "hlsl/lower/signatures.h"

/* What DXC's flags for Vulkan do to a value that is read or written. */
Value adjusted_by_flags(struct side *d, enum semantic semantic, Value value)
{
    struct lowering *l = d->l;
    const struct sp_vulkan_options *o = &l->s->options->for_vulkan;
    bool negates = d->is_output && o->inverts_y;
    if (semantic == SV_POSITION && (negates || (!d->is_output && o->has_dx_position_w))) {
        Value old = lane(l->p, value, negates ? 1 : 3);
        Value changed =
            negates ? apply_prefix(l, '-', old) : float_div(l->p, real(LLVMTypeOf(old), 1), old);
        return LLVMBuildInsertElement(l->p->builder, value, changed, u32(l->p, negates ? 1 : 3),
                                      "");
    }
    if ((semantic == SV_VERTEX_ID && o->counts_from_base_vertex) ||
        (semantic == SV_INSTANCE_ID && o->counts_from_base_instance))
        return sub(l->p, value,
                   read_built_in(
                       l, semantic == SV_VERTEX_ID ? SpvBuiltInBaseVertex : SpvBuiltInBaseInstance,
                       scalar_type(l->types, S_UINT)));
    return value;
}

bool read_thread_id(struct side *d, struct place place, enum semantic semantic, Token at)
{
    static const char *const operations[SEMANTIC_COUNT] = {
        [SV_THREAD_ID] = "thread.id",
        [SV_GROUP_ID] = "group.id",
        [SV_GROUP_THREAD_ID] = "thread.id.in.group",
        [SV_GROUP_INDEX] = "flattened.thread.id.in.group"};
    struct lowering *l = d->l;
    bool is_flat = semantic == SV_GROUP_INDEX;
    Value lanes[3];
    if (!operations[semantic] || !has_lanes(place.type) ||
        lanes_of(place.type) > (is_flat ? 1 : 3) || d->is_output)
        return false;
    locate(l, at);
    for (unsigned i = 0; i < lanes_of(place.type); i++)
        lanes[i] =
            operate_with(l, operations[semantic], l->p->i32, (Value[]){u32(l->p, i)}, !is_flat);
    TypeRef words = with_scalar(l->types, place.type, S_UINT);
    write_place(
        l, place,
        convert_value(l, from_lanes(l->p, value_type_of(l, words), lanes), words, place.type));
    return true;
}

Value read_built_in(struct lowering *l, uint32_t built_in, TypeRef type)
{
    return operate_with(l, "builtin.load", value_type_of(l, type), LIST(u32(l->p, built_in)));
}

void move_built_in(struct side *d, struct place place, const struct annotation *annotation)
{
    static const struct {
        const char *name;
        SpvBuiltIn number;
        enum scalar scalar;
        unsigned stages;
    } rows[] = {{"PointSize", SpvBuiltInPointSize, S_FLOAT, IN_STAGE(VERTEX) | IN_STAGE(PIXEL)},
                {"HelperInvocation", SpvBuiltInHelperInvocation, S_BOOL, IN_STAGE(PIXEL)},
                {"BaseVertex", SpvBuiltInBaseVertex, S_UINT, IN_STAGE(VERTEX)},
                {"BaseInstance", SpvBuiltInBaseInstance, S_UINT, IN_STAGE(VERTEX)},
                {"DrawIndex", SpvBuiltInDrawIndex, S_UINT,
                 IN_STAGE(VERTEX) | IN_STAGE(MESH) | IN_STAGE(AMPLIFICATION)},
                {"DeviceIndex", SpvBuiltInDeviceIndex, S_UINT, ANY_STAGE}};
    struct lowering *l = d->l;
    EACH_ROW (row, rows) {
        bool is_point_size = row->number == SpvBuiltInPointSize;
        if (!same_text(row->name, annotation->text) || !(row->stages >> d->stage & 1) ||
            place.type->kind != TYPE_SCALAR ||
            d->is_output != (is_point_size && d->stage == STAGE_VERTEX))
            continue;
        TypeRef type = scalar_type(l->types, row->scalar);
        /* A pixel shader may share the vertex shader's struct, but cannot read the size. */
        if (d->is_output)
            operate_with(l, "builtin.store", l->p->void_type,
                         LIST(u32(l->p, row->number),
                              convert_value(l, read_place(l, place), place.type, type)));
        else
            write_place(l, place,
                        convert_value(l,
                                      is_point_size ? real(l->p->f32, 1)
                                                    : read_built_in(l, row->number, type),
                                      type, place.type));
        return;
    }
    cannot(l, annotation->at, "the built-in %s cannot stand here, or is not supported",
           quoted(l->arena, annotation->text));
}
