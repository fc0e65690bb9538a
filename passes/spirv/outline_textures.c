/* Stand-ins for the operations on textures. */
#include "model/texture_call.h"
#include "spirv/outline.h"

/* A texel's offset is simply added, so that it need not be constant. */
static Value offset_texel(struct pass *p, const struct texture_call *t)
{
    Value lanes[4];
    Type type = LLVMTypeOf(t->texel);
    if (!t->offset || LLVMIsNull(t->offset))
        return t->texel;
    for (unsigned i = 0; i < lane_count(type); i++)
        lanes[i] = add(p, lane(p, t->texel, i),
                       i < lane_count(LLVMTypeOf(t->offset)) ? lane(p, t->offset, i) : u32(p, 0));
    return from_lanes(p, type, lanes);
}

Value outline_texture_call(struct pass *p, struct outliner *o, Value call)
{
    struct texture_call t;
    read_texture_call(call, &t);
    struct stand_in stand_in = {expand_texture_call, .texture = t.operation};
    struct stand_in sampler = {0};
    Values arguments = {0};
    take_handle(p, o, t.texture, &stand_in, &arguments);
    if (t.sampler)
        take_handle(p, o, t.sampler, &sampler, &arguments);
    stand_in.sampler = sampler.descriptor;
    stand_in.sampler_indexing = sampler.indexing;
    stand_in.constant = t.sampler && t.offset && LLVMIsAConstant(t.offset) ? t.offset : NULL;
    for (unsigned i = (unsigned)arguments.count; i < operand_count(call); i++) {
        Value argument = i == 1 && t.texel ? offset_texel(p, &t) : operand(call, i);
        PUSH(p->arena, arguments, argument);
    }
    bool moves_texels =
        t.operation->action != QUERY_SIZE && t.operation->action != CALCULATE_LOD && !t.reference;
    if (moves_texels)
        return call_with_texels(p, o, stand_in, LLVMTypeOf(call), arguments);
    Type result = t.reference ? with_lanes_of(LLVMTypeOf(call), p->f32) : LLVMTypeOf(call);
    Value value = call_stand_in(p, o, stand_in, result, arguments);
    return t.reference ? LLVMBuildFPCast(p->builder, value, LLVMTypeOf(call), "") : value;
}
