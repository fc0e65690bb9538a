/* Inline decorations of what has no ID of its own in the module: functions are inlined, and their
 * variables become values. Such a decoration is left out only if that changes no result. */
#include "hlsl/lower/vulkan.h"

/* These give a driver leave or knowledge, or say what holds anyway. NoContraction has become
 * `precise`. */
static bool can_be_left_out(int64_t decoration)
{
    static const SpvDecoration harmless[] = {
        SpvDecorationRelaxedPrecision, SpvDecorationNoContraction,   SpvDecorationRestrict,
        SpvDecorationAliased,          SpvDecorationRestrictPointer, SpvDecorationAliasedPointer,
        SpvDecorationNonWritable,      SpvDecorationNonReadable,     SpvDecorationUniform,
        SpvDecorationUniformId,        SpvDecorationAlignment,       SpvDecorationAlignmentId,
        SpvDecorationMaxByteOffset,    SpvDecorationMaxByteOffsetId, SpvDecorationNoSignedWrap,
        SpvDecorationNoUnsignedWrap,   SpvDecorationUserSemantic,    SpvDecorationUserTypeGOOGLE};
    EACH_ROW (each, harmless)
        if (decoration == *each)
            return true;
    return false;
}

void lose_decorations(struct lowering *l, Annotations annotations, const char *bearer)
{
    EACH (each, annotations)
        if (is_decoration(each) && !can_be_left_out(each->numbers[0]))
            cannot(l, each->at, "the decoration %u would have no effect on %s; %s",
                   (uint32_t)each->numbers[0], bearer,
                   each->numbers[0] == SpvDecorationNonUniform
                       ? "use NonUniformResourceIndex"
                       : "it can stand on an input, an output, a resource or a variable with a "
                         "vk::ext_storage_class");
}

static bool has_interface(const struct lowering *l, const struct function *f)
{
    EACH (entry, l->program->entry_points)
        if (*entry == f || (*entry)->patch_function == f)
            return true;
    return false;
}

void lose_decorations_of(struct lowering *l, const struct function *f)
{
    bool is_inlined = !has_interface(l, f);
    if (is_inlined || f->result.type->kind == TYPE_VOID)
        lose_decorations(l, f->result.annotations, "a function");
    for (size_t i = 0; is_inlined && i < f->parameters.count; i++)
        lose_decorations(l, f->parameters.at[i]->label.annotations, "a parameter");
}

void refuse_volatile(struct lowering *l, Annotations annotations)
{
    const struct annotation *found = decoration_of(annotations, SpvDecorationVolatile);
    if (found)
        cannot(l, found->at,
               "only an input can be Volatile, since other accesses may be merged; use an atomic, "
               "or an inline OpLoad or OpStore");
}
