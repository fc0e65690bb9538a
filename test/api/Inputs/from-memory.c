/* Compiles HLSL that is in no file, for from-memory.test. */
#include <llvm-c/Core.h>
#include <shader-passes/frontend.h>
#include <stdio.h>
#include <string.h>

static const struct file {
    const char *path, *text;
} files[] = {
    {"shaders/main.hlsl",
     "#include \"output.h\"\n"
     "[RootSignature(RS)] [numthreads(1, 1, 1)] void main() { Out[0] = VALUE; }\n"},
    {"library/output.h", "#define RS \"UAV(u0)\"\nRWStructuredBuffer<uint> Out : register(u0);\n"},
    {"unsigned.hlsl", "[numthreads(1, 1, 1)] void main() {}\n"},
    {"broken.hlsl", "#include \"on-disk.h\"\n"},
};

/* Hands out one buffer again and again, with bytes after the text that are no part of it. */
static bool read_file(void *reader, const char *path, struct sp_buffer *out)
{
    printf("asked for %s\n", path);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (strcmp(path, files[i].path) != 0)
            continue;
        snprintf(reader, BUFSIZ, "%s\n#error beyond the end", files[i].text);
        *out = (struct sp_buffer){reader, strlen(files[i].text)};
        return true;
    }
    return false;
}

static bool succeeds(struct sp_error *error)
{
    bool has_failed = error;
    if (has_failed)
        printf("failed: %s\n", error->message);
    sp_free(error);
    return !has_failed;
}

static void save(struct sp_error *error, struct sp_buffer **code, const char *path)
{
    if (!succeeds(error))
        return;
    succeeds(sp_write_file(path, (*code)->data, (*code)->size));
    sp_free(*code);
}

/* The arguments are the path, the profile and the entry point. */
int main(int count, char **arguments)
{
    if (count != 4)
        return 2;
    char text[BUFSIZ];
    struct sp_hlsl_options options = {
        .path = arguments[1],
        .profile = arguments[2],
        .entry = arguments[3],
        .defines = (const char *[]){"VALUE=42", NULL},
        .include_folders = (const char *[]){"library", NULL},
        .read_file = read_file,
        .reader = text,
    };
    LLVMContextRef context = LLVMContextCreate();
    struct sp_hlsl_result *result;
    if (succeeds(sp_compile_hlsl(context, &options, &result))) {
        for (const char *const *file = result->files; *file; file++)
            printf("depends on %s\n", *file);
        struct sp_buffer *code;
        save(sp_emit_root_signature(result->module, &code), &code, "api.rs");
        if (options.profile[0] == 'c')
            save(sp_emit_dxil(result->module, SP_TEXT, &code), &code, "api.ll");
        LLVMDisposeModule(result->module);
        sp_dispose_hlsl_result(result);
    }
    LLVMContextDispose(context);
}
