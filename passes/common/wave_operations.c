#include "common/wave_operations.h"

#include "model/texture_call.h"

bool is_quad_operation(Value call)
{
    return after_prefix(shader_intrinsic(call), "quad.");
}

bool is_wave_operation(Value call)
{
    const char *name = shader_intrinsic(call);
    return (after_prefix(name, "wave.") && !after_prefix(name, "wave.get")) ||
           is_quad_operation(call);
}

bool takes_derivatives(Value call)
{
    struct texture_call texture;
    const char *name = shader_intrinsic(call);
    return after_prefix(name, "ddx") || after_prefix(name, "ddy") || same_text(name, "fwidth") ||
           (read_texture_call(call, &texture) && texture.operation->needs_derivatives);
}
