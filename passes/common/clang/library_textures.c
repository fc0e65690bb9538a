/* Clang 22 has no handle types for textures and samplers, so the HLSL library's are structured
 * buffers of a struct that says what is meant. This gives them their true types.
 * Needs handles traced. */
#include "common/optimizer/guarded.h"
#include "common/target.h"
#include "model/binding.h"
#include "model/texture_call.h"

#include <spirv/unified1/spirv.h>

/* The struct has an array whose length is a kind plus these, then a texel. See hlsl_textures.h. */
enum { SIGNED = 32, VARIANT = 64 };

static bool read_disguise(Value binding, struct handle_type *out)
{
    *out = type_of_handle(binding);
    Type disguise = out->contents;
    const char *name = out->kind == KIND_STRUCTURED_BUFFER && is_kind(disguise, LLVMStructTypeKind)
                           ? LLVMGetStructName(disguise)
                           : NULL;
    if (!name || !after_prefix(name, "struct.hlsl::__detail::image") ||
        member_count(disguise) < 2 || !is_array(member_type(disguise, 0)))
        return false;
    uint64_t code = member_count(member_type(disguise, 0));
    *out = (struct handle_type){out->class, code % SIGNED, member_type(disguise, 1), code & SIGNED,
                                .variant = (unsigned)(code / VARIANT)};
    return true;
}

static Type dxil_type(struct pass *p, struct handle_type t)
{
    if (t.kind == KIND_SAMPLER)
        return LLVMTargetExtTypeInContext(p->context, "dx.Sampler", NULL, 0, &t.variant, 1);
    unsigned numbers[] = {t.class == CLASS_UAV, t.variant, t.is_signed, t.kind};
    return LLVMTargetExtTypeInContext(p->context,
                                      is_multisampled(t.kind) ? "dx.MSTexture" : "dx.Texture",
                                      &t.contents, 1, numbers, 4);
}

/* Only a format can say that a texel has fewer than four lanes, and atomics need one. Without one,
 * an image of any format can be bound, such as the usual four bytes. */
static SpvImageFormat image_format(struct handle_type t)
{
    static const SpvImageFormat formats[][2][3] = {
        {{SpvImageFormatR16f, SpvImageFormatR16i, SpvImageFormatR16ui},
         {SpvImageFormatRg16f, SpvImageFormatRg16i, SpvImageFormatRg16ui}},
        {{SpvImageFormatR32f, SpvImageFormatR32i, SpvImageFormatR32ui},
         {SpvImageFormatRg32f, SpvImageFormatRg32i, SpvImageFormatRg32ui}},
        {{SpvImageFormatUnknown, SpvImageFormatR64i, SpvImageFormatR64ui}},
    };
    if (t.class != CLASS_UAV || lane_count(t.contents) > 2 || scalar_bits(t.contents) > 64)
        return SpvImageFormatUnknown;
    return formats[scalar_bits(t.contents) / 32][lane_count(t.contents) - 1][is_float(t.contents)
                                                                                 ? 0
                                                                             : t.is_signed ? 1
                                                                                           : 2];
}

static Type vulkan_type(struct pass *p, struct handle_type t)
{
    enum { MAYBE_DEPTH = 2 };
    if (t.kind == KIND_SAMPLER)
        return LLVMTargetExtTypeInContext(p->context, "spirv.Sampler", NULL, 0, NULL, 0);
    Type scalar = scalar_of(t.contents);
    unsigned numbers[] = {is_cube(t.kind) ? SpvDimCube : SpvDim1D + axis_count(t.kind) - 1,
                          MAYBE_DEPTH,
                          is_layered(t.kind),
                          is_multisampled(t.kind),
                          t.class == CLASS_UAV ? 2 : 1,
                          image_format(t)};
    return LLVMTargetExtTypeInContext(p->context, t.is_signed ? "spirv.SignedImage" : "spirv.Image",
                                      &scalar, 1, numbers, 6);
}

/* Any user but a call is dead: a struct that the handle was put into. */
static void replace_handle(struct pass *p, Value old, Value handle)
{
    struct map done = {0};
    Values users = users_of(p->arena, old);
    EACH (user, users) {
        if (!map_add(p->arena, &done, *user) || !after_prefix(shader_intrinsic(*user), "resource."))
            continue;
        Values arguments = operands_of(p->arena, *user);
        EACH (argument, arguments)
            *argument = *argument == old ? handle : *argument;
        build_before(p, *user);
        replace_instruction(*user,
                            call_like(p, *user, LLVMTypeOf(*user), arguments.at, arguments.count));
    }
    erase_instruction(old);
}

void retype_library_textures(struct pass *p)
{
    Values bindings = {0};
    struct handle_type type;
    Values all = binding_calls(p->arena, p->module);
    EACH (call, all)
        if (read_disguise(*call, &type))
            PUSH(p->arena, bindings, *call);
    EACH (call, bindings) {
        Values arguments = operands_of(p->arena, *call);
        read_disguise(*call, &type);
        build_before(p, *call);
        replace_handle(p, *call,
                       call_intrinsic(p, callee_name(*call),
                                      (targets_dxil(p) ? dxil_type : vulkan_type)(p, type),
                                      arguments.at, arguments.count));
    }
    /* Offsets must be constants, which clang has only computed. */
    if (bindings.count)
        run_guarded(p, "function(instsimplify)");
}
