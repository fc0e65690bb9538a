/* The part of `dxil-op-lower` that samples, loads, stores and measures textures. */
#include "dxil/op_lower.h"
#include "model/texture_call.h"

struct operands {
    Value at[MAX_OPERANDS];
    size_t count;
};

/* Fills `slots` operands with the first `lanes` lanes of a value, then with `undef`. */
static void add_lanes(struct pass *p, struct operands *out, Value value, unsigned lanes,
                      unsigned slots)
{
    for (unsigned i = 0; i < slots; i++)
        out->at[out->count++] = value && i < MIN(lanes, lane_count(LLVMTypeOf(value)))
                                    ? ir_zero_undefined(split_lane(p, value, i))
                                    : NULL;
}

static void add_if_any(struct operands *out, Value value)
{
    if (value)
        out->at[out->count++] = value;
}

static Value first_members(struct pass *p, Value result, Type type)
{
    Value lanes[4];
    for (unsigned i = 0; result && i < lane_count(type); i++)
        lanes[i] = member(p, result, i);
    return result ? from_lanes(p, type, lanes) : NULL;
}

static void add_level_of_detail(struct pass *p, struct operands *out, const struct texture_call *t)
{
    add_if_any(out, t->bias);
    add_if_any(out, t->level);
    add_lanes(p, out, t->ddx, 3, t->ddx ? 3 : 0);
    add_lanes(p, out, t->ddy, 3, t->ddy ? 3 : 0);
    add_if_any(out, t->clamp);
}

static Value sample(struct pass *p, struct lowering *l, const struct texture_call *t,
                    struct operands *out, enum resource_kind kind)
{
    bool gathers = t->operation->action == GATHER;
    add_lanes(p, out, t->coordinates, 4, 4);
    /* DXC writes an offset of 0, and upstream's pass leaves it out. */
    bool has_offset = !is_cube(kind) && (p->is_step || gathers || !LLVMIsNull(t->offset));
    add_lanes(p, out, has_offset ? t->offset : NULL, 3, gathers ? 2 : 3);
    add_if_any(out, gathers && t->reference && !t->channel ? u32(p, 0) : t->channel);
    add_if_any(out, t->reference);
    add_level_of_detail(p, out, t);
    Type type = LLVMTypeOf(t->call);
    return first_members(
        p, call_dx_op(p, l, t->operation->dxil.opcode, scalar_of(type), out->at, out->count), type);
}

static Value write_feedback(struct pass *p, struct lowering *l, const struct texture_call *t,
                            struct operands *out, enum resource_kind kind)
{
    add_lanes(p, out, t->coordinates, size_count(kind), 4);
    add_level_of_detail(p, out, t);
    return call_dx_op(p, l, t->operation->dxil.opcode, NULL, out->at, out->count);
}

static Value calculate_lod(struct pass *p, struct lowering *l, const struct texture_call *t,
                           struct operands *out, enum resource_kind kind)
{
    add_lanes(p, out, t->coordinates, axis_count(kind), 3);
    add_if_any(out, integer(p->i1, t->operation->variant));
    return call_dx_op(p, l, OP_CALCULATE_LOD, p->f32, out->at, out->count);
}

static Value load_texel(struct pass *p, struct lowering *l, const struct texture_call *t,
                        struct operands *out, enum resource_kind kind)
{
    int offsets[3];
    bool is_writable = type_of_handle(t->texture).class == CLASS_UAV;
    bool takes_offset = !is_writable && read_offsets(t->offset, offsets);
    add_lanes(p, out, is_writable && !is_multisampled(kind) ? NULL : t->mip, 1, 1);
    add_lanes(p, out, t->texel, 3, 3);
    for (unsigned i = 0; !takes_offset && i < axis_count(kind); i++)
        out->at[2 + i] = add(p, out->at[2 + i], lane(p, t->offset, i));
    add_lanes(p, out, takes_offset && !LLVMIsNull(t->offset) ? t->offset : NULL, 3, 3);
    Type type = LLVMTypeOf(t->call);
    return first_members(p, call_dx_op(p, l, OP_TEXTURE_LOAD, scalar_of(type), out->at, out->count),
                         type);
}

static Value store_texel(struct pass *p, struct lowering *l, const struct texture_call *t,
                         struct operands *out, enum resource_kind kind)
{
    add_lanes(p, out, t->texel, axis_count(kind) + is_layered(kind), 3);
    whole_texel(p, t->value, out->at + out->count);
    out->count += 5;
    add_if_any(out, t->mip);
    return call_dx_op(p, l, t->operation->dxil.opcode, scalar_of(LLVMTypeOf(t->value)), out->at,
                      out->count);
}

/* The number of levels or of samples comes last, whatever the number of sizes. */
static Value query_size(struct pass *p, struct lowering *l, const struct texture_call *t,
                        struct operands *out, enum resource_kind kind)
{
    bool has_levels = type_of_handle(t->texture).class == CLASS_SRV && !is_multisampled(kind);
    add_if_any(out, has_levels && !t->mip ? u32(p, 0) : t->mip);
    Value sizes = call_dx_op(p, l, OP_GET_DIMENSIONS, NULL, out->at, out->count);
    Value lanes[4];
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(t->call)); i++)
        lanes[i] = member(p, sizes, i < size_count(kind) ? i : 3);
    return from_lanes(p, LLVMTypeOf(t->call), lanes);
}

static const char *model_problem(const struct lowering *l, const struct texture_call *t)
{
    int offsets[3];
    if (l->model.minor < 8 && t->operation->action == CALCULATE_LOD &&
        type_of_handle(t->sampler).variant)
        return "a comparison sampler gives a level of detail only from shader model 6.8 on; raise "
               "it";
    if (l->model.minor >= 7 || t->operation->action != SAMPLE)
        return NULL;
    if (!is_float(LLVMTypeOf(t->call)))
        return "sampling integers needs shader model 6.7; raise it, or use Load";
    return read_offsets(t->offset, offsets) ? NULL
                                            : "an offset must be constant before shader model 6.7; "
                                              "unroll the loop, or add it to the coordinates";
}

Value lower_texture_call(struct pass *p, struct lowering *l, Value call)
{
    static Value (*const actions[])(struct pass *, struct lowering *, const struct texture_call *,
                                    struct operands *,
                                    enum resource_kind) = {[SAMPLE] = sample,
                                                           [GATHER] = sample,
                                                           [CALCULATE_LOD] = calculate_lod,
                                                           [LOAD_TEXEL] = load_texel,
                                                           [STORE_TEXEL] = store_texel,
                                                           [QUERY_SIZE] = query_size,
                                                           [WRITE_FEEDBACK] = write_feedback};
    struct texture_call t;
    read_texture_call(call, &t);
    const Value handles[] = {t.feedback, t.texture, t.sampler};
    struct operands out = {0};
    EACH_ROW (handle, handles) {
        if (*handle && !is_binding(*handle))
            return refuse_handle(p, call);
        if (*handle && !(out.at[out.count++] = map_get(&l->handles, *handle)))
            return NULL;
    }
    const char *problem = texture_call_problem(p->arena, &t);
    problem = problem || !p->is_step ? problem : model_problem(l, &t);
    return problem ? report(p, call, "%s", problem)
                   : actions[t.operation->action](p, l, &t, &out, type_of_handle(t.texture).kind);
}
