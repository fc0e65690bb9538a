/* Prints the names of a compute shader's resources, in the order of their Vulkan bindings. */
#include <llvm-c/Core.h>
#include <shader-passes/frontend.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    const struct sp_hlsl_options options = {
        .path = argv[argc - 1], .profile = "cs_6_6", .vulkan = "vulkan1.3"};
    struct sp_hlsl_result *source;
    struct sp_reflection *reflection;
    struct sp_error *error = sp_compile_hlsl(LLVMContextCreate(), &options, &source);
    if (error || (error = sp_reflect(source->module, &reflection)))
        return fprintf(stderr, "%s\n", error->message), 1;
    for (uint32_t slot = 0; slot < reflection->resource_count; slot++)
        for (size_t i = 0; i < reflection->resource_count; i++)
            if (reflection->resources[i].slot == slot)
                printf("%s%s", slot ? " " : "", reflection->resources[i].name);
    printf("\n");
}
