#include "common/memory/texels.h"

#include "common/memory/cells.h"
#include "common/reserved.h"
#include "common/target.h"
#include "model/image_formats.h"
#include "model/texture_call.h"

struct texel {
    Value handle, index;
    Type type;      /* As the intrinsics pass it. */
    unsigned lanes; /* That the buffer has. */
};

/* The intrinsics of typed buffers serve a 1D texture too. */
static bool needs_texture_operation(const struct texel *t)
{
    enum resource_kind kind = type_of_handle(t->handle).kind;
    return is_texture(kind) && kind != KIND_TEXTURE_1D;
}

static Value described(Value call)
{
    describe_reserved(call);
    return call;
}

static Value load_texel(struct pass *p, const struct texel *t)
{
    enum resource_kind kind = type_of_handle(t->handle).kind;
    if (needs_texture_operation(t))
        return described(call_reserved(
            p, is_multisampled(kind) ? "resource.load.ms" : "resource.load.level", t->type,
            LIST(t->handle, t->index, u32(p, 0),
                 integer(sequence_of(p->i32, axis_count(kind)), 0))));
    Value loaded = call_shader_intrinsic(p, "resource.load.typedbuffer",
                                         targets_dxil(p) ? with_status(p, t->type) : t->type,
                                         LIST(t->handle, t->index));
    return is_aggregate(LLVMTypeOf(loaded)) ? member(p, loaded, 0) : loaded;
}

static Value store_texel(struct pass *p, const struct texel *t, Value value)
{
    const Value arguments[] = {t->handle, t->index, value};
    if (needs_texture_operation(t))
        return call_reserved(p, "resource.store.texture", p->void_type, arguments,
                             COUNT(arguments));
    return call_shader_intrinsic(p, "resource.store.typedbuffer", p->void_type, arguments,
                                 COUNT(arguments));
}

static void load_lanes(struct pass *p, const struct texel *t, Value lanes[4])
{
    Value texel = load_texel(p, t);
    for (unsigned i = 0; i < lane_count(t->type); i++)
        lanes[i] = lane(p, texel, i);
}

static void read_texel(struct pass *p, const struct cells *cells, struct address address,
                       unsigned count, Value *out)
{
    const struct texel *t = cells->memory;
    Value lanes[4];
    Value first = distance_in(p, &address, cell_size(cells));
    load_lanes(p, t, lanes);
    for (unsigned i = 0; i < count; i++)
        out[i] = pick(p, add(p, first, u32(p, i)), lanes, lane_count(t->type));
}

static void write_texel(struct pass *p, const struct cells *cells, struct address address,
                        unsigned count, const Value *values)
{
    const struct texel *t = cells->memory;
    Value lanes[4] = {values[0], values[0], values[0], values[0]};
    Value first = distance_in(p, &address, cell_size(cells));
    if (!LLVMIsNull(first) || count < t->lanes)
        load_lanes(p, t, lanes);
    for (unsigned i = 0; i < count; i++) {
        for (unsigned to = i; to < lane_count(t->type); to++) {
            Value is_hit = compare_to(p, LLVMIntEQ, first, to - i);
            lanes[to] = choose(p, is_hit, values[i], lanes[to]);
        }
    }
    store_texel(p, t, from_lanes(p, t->type, lanes));
}

/* A SPIR-V image type has no lane count, only perhaps a format. Three lanes have none, but a
 * front end stores a vector of three only as a whole texel. */
static struct texel texel_at(struct pass *p, Value root, Type accessed)
{
    Value handle = operand(root, 0);
    Type contents = type_of_handle(handle).contents;
    if (targets_dxil(p))
        return (struct texel){handle, operand(root, 1), contents, lane_count(contents)};
    SpvImageFormat format = LLVMGetTargetExtTypeIntParam(LLVMTypeOf(handle), 5);
    bool is_whole = format == SpvImageFormatUnknown && is_vector(accessed);
    return (struct texel){handle, operand(root, 1), LLVMVectorType(contents, 4),
                          is_whole ? lane_count(accessed) : format_lanes(format)};
}

Type whole_texel_type(struct pass *p, Value root)
{
    struct texel t = texel_at(p, root, p->i32);
    return t.lanes > 1 ? LLVMVectorType(scalar_of(t.type), t.lanes) : scalar_of(t.type);
}

/* With no pipeline after it, nothing would make this short form of the lanes and their selects. */
static Value access_one_lane(struct pass *p, const struct texel *t, Value access,
                             struct address address)
{
    uint32_t size = scalar_bits(t->type) / 8;
    if (p->is_step || !targets_dxil(p) || !is_vector(t->type) ||
        accessed_type(access) != scalar_of(t->type) || address_factor(p, &address) < size ||
        (!address.terms.count && (uint64_t)address.offset / size >= t->lanes))
        return NULL;
    Value index = distance_in(p, &address, size);
    Value texel = load_texel(p, t);
    if (LLVMIsALoadInst(access))
        return LLVMBuildExtractElement(p->builder, texel, index, "");
    return store_texel(p, t,
                       LLVMBuildInsertElement(p->builder, texel, operand(access, 0), index, ""));
}

Value access_texel(struct pass *p, Value access, struct address address)
{
    struct texel t = texel_at(p, address.root, accessed_type(access));
    Value result = access_one_lane(p, &t, access, address);
    if (result)
        return result;
    return access_cells(p,
                        &(struct cells){scalar_of(t.type), read_texel, write_texel, .memory = &t},
                        address, access);
}
