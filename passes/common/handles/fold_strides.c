/* Replaces `resource.getstride` by the stride that its handle's type has. Needs the final layout.
 */
#include "model/resources.h"
#include "support/build.h"

static Value fold_stride(struct pass *p, Value call)
{
    if (!is_shader_call(call, "resource.getstride") || operand_count(call) != 1 ||
        LLVMTypeOf(call) != p->i32)
        return NULL;
    struct handle_type type = type_of_handle(operand(call, 0));
    return type.kind == KIND_STRUCTURED_BUFFER
               ? u32(p, (uint32_t)contents_size(p->arena, p->module, &type))
               : NULL;
}

void fold_strides(struct pass *p)
{
    rewrite_calls(p, "resource.getstride", fold_stride);
}
