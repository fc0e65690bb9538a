#include "spirv/emit/image_types.h"

Type texel_scalar(const struct handle_type *type)
{
    LLVMContextRef context = LLVMGetTypeContext(type->contents);
    if (scalar_bits(type->contents) != 16)
        return type->contents;
    return is_float(type->contents) ? LLVMFloatTypeInContext(context)
                                    : LLVMInt32TypeInContext(context);
}

Id spv_image_type(struct spv_module *m, const struct handle_type *type,
                  const uint32_t image[IMAGE_PARAMETERS])
{
    return spv_type(m, SpvOpTypeImage,
                    WORDS(spv_number_type(m, texel_scalar(type), type->is_signed), image[0],
                          image[1], image[2], image[3], image[4], image[5]));
}

Id spv_bound_image_type(struct spv_module *m, const struct handle_type *type, Id image)
{
    return type->is_combined ? spv_type(m, SpvOpTypeSampledImage, &image, 1) : image;
}
