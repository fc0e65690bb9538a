/* An example of the C API. Eight threads each build a kernel and compile it for both targets. One
 * result goes to squares.dxo and squares.spv, and `vkrun`, from PATH, runs the second. */
#include "kernel.h"

#include <llvm-c/Core.h>
#include <pthread.h>
#include <shader-passes/shader-passes.h>
#include <stdio.h>
#include <string.h>

enum { COMPILERS = 8 };

struct compiled {
    struct sp_buffer *code[TARGET_COUNT];
    struct sp_reflection *reflection;
    struct sp_error *error;
};

static void *compile(void *result)
{
    struct compiled *out = result;
    LLVMContextRef context = LLVMContextCreate();
    for (enum target target = DXIL; target < TARGET_COUNT && !out->error; target++) {
        LLVMModuleRef module = build_kernel(context, target);
        out->error = sp_optimize(module);
        if (!out->error && target == SPIRV)
            out->error = sp_reflect(module, &out->reflection);
        if (!out->error)
            out->error = (target == DXIL ? sp_emit_dxil : sp_emit_spirv)(module, SP_BINARY,
                                                                         &out->code[target]);
        LLVMDisposeModule(module);
    }
    LLVMContextDispose(context);
    return NULL;
}

static bool succeeded(struct sp_error *error)
{
    if (error)
        fprintf(stderr, "error: %s\n", error->message);
    sp_free(error);
    return !error;
}

static bool same_code(const struct compiled *a, const struct compiled *b)
{
    for (enum target target = DXIL; target < TARGET_COUNT; target++)
        if (a->code[target]->size != b->code[target]->size ||
            memcmp(a->code[target]->data, b->code[target]->data, a->code[target]->size) != 0)
            return false;
    return true;
}

static bool run(const struct sp_resource *buffer)
{
    enum { STORAGE_BUFFER = 7 };
    uint32_t squares[KERNEL_THREADS] = {0};
    if (!succeeded(sp_write_file("squares.bin", squares, sizeof squares)))
        return false;
    // NOLINTNEXTLINE(bugprone-command-processor): the command is a constant.
    FILE *job = popen("vkrun", "w");
    if (!job)
        return false;
    fprintf(job,
            "shader squares.spv main\nbuffer squares.bin\nbind %u %u %d 0 1 0\ndispatch 1 1 1\n",
            buffer->space, buffer->slot, STORAGE_BUFFER);
    FILE *results = pclose(job) ? NULL : fopen("squares.bin", "rb");
    bool is_right = results && fread(squares, sizeof squares, 1, results) == 1;
    printf("%s %s, stride %u:", buffer->kind, buffer->name, (unsigned)buffer->size);
    for (uint32_t i = 0; i < KERNEL_THREADS; i++) {
        printf(" %u", squares[i]);
        is_right &= squares[i] == i * i;
    }
    printf("\n");
    return (!results || !fclose(results)) && is_right;
}

int main(void)
{
    pthread_t threads[COMPILERS];
    struct compiled results[COMPILERS] = {0};
    for (int i = 0; i < COMPILERS; i++)
        if (pthread_create(&threads[i], NULL, compile, &results[i]))
            return 1;
    bool is_fine = true;
    for (int i = 0; i < COMPILERS; i++) {
        pthread_join(threads[i], NULL);
        is_fine = succeeded(results[i].error) && is_fine && same_code(&results[0], &results[i]);
    }
    struct sp_buffer *const *code = results[0].code;
    is_fine = is_fine &&
              succeeded(sp_write_file("squares.dxo", code[DXIL]->data, code[DXIL]->size)) &&
              succeeded(sp_write_file("squares.spv", code[SPIRV]->data, code[SPIRV]->size)) &&
              run(&results[0].reflection->resources[0]);
    for (int i = 0; i < COMPILERS; i++) {
        sp_free(results[i].code[DXIL]);
        sp_free(results[i].code[SPIRV]);
        sp_dispose_reflection(results[i].reflection);
    }
    return !is_fine;
}
