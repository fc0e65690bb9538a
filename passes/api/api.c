/* The functions of shader-passes.h, but for reflection. */
#include "api/results.h"
#include "bridge/embed/embed.h"
#include "bridge/io.h"
#include "dxil/container/container.h"
#include "support/file.h"
#include "upgrade/upgrade.h"

#include <llvm/Config/llvm-config.h>
#include <stdlib.h>

void sp_free(void *result)
{
    free(result);
}

const char *sp_version(void)
{
    return PROJECT_VERSION " (LLVM " LLVM_VERSION_STRING ")";
}

static struct sp_error *finish(struct arena *arena, const char *problem)
{
    struct sp_error *error = new_error(problem);
    arena_dispose(arena);
    return error;
}

struct sp_error *sp_read_ir(LLVMContextRef context, const char *bytes, size_t size,
                            const char *name, LLVMModuleRef *out)
{
    struct faults faults = {.arena = arena_create()};
    Text text = {0};
    append_bytes(faults.arena, &text, bytes, size);
    *out = read_and_upgrade(&faults, context, text.at, size, name);
    return finish(faults.arena, *out ? NULL : faults_text(&faults));
}

/* LLVM's passes assume valid IR, and so do ours. */
static const char *ir_problem(struct arena *arena, Module module)
{
    const char *complaint = verifier_complaint(arena, module);
    return complaint ? format(arena, "the IR is not valid: %s", complaint) : NULL;
}

static bool is_for_dxil(Module module)
{
    return after_prefix(LLVMGetTarget(module), "dxil");
}

struct sp_error *sp_run_pipeline(LLVMModuleRef module, const char *pipeline)
{
    struct arena *arena = arena_create();
    const char *problem = ir_problem(arena, module);
    return finish(arena, problem ? problem : embed_run_pipeline(arena, module, pipeline));
}

struct sp_error *sp_optimize(LLVMModuleRef module)
{
    return sp_run_pipeline(module, is_for_dxil(module) ? "dxil-lower-early,dxil-optimize"
                                                       : "spirv-legalize-early,spirv-optimize");
}

static struct sp_buffer *new_buffer(const char *bytes, size_t size)
{
    char *block = new_result(bytes, size);
    return memcpy(block, &(struct sp_buffer){block + RESULT_HEADER, size},
                  sizeof(struct sp_buffer));
}

static struct sp_error *emit(Module module, const char *architecture, enum sp_format format_wanted,
                             struct sp_buffer **out)
{
    struct arena *arena = arena_create();
    struct code code = {0};
    const char *problem = ir_problem(arena, module);
    if (!problem && !after_prefix(LLVMGetTarget(module), architecture))
        problem = format(arena, "the target triple %s does not start with '%s'",
                         quoted(arena, LLVMGetTarget(module)), architecture);
    problem = problem ? problem : embed_generate(arena, module, format_wanted == SP_TEXT, &code);
    *out = problem ? NULL : new_buffer(code.bytes, code.size);
    return finish(arena, problem);
}

struct sp_error *sp_emit_dxil(LLVMModuleRef module, enum sp_format format, struct sp_buffer **out)
{
    return emit(module, "dxil", format, out);
}

struct sp_error *sp_emit_spirv(LLVMModuleRef module, enum sp_format format, struct sp_buffer **out)
{
    return emit(module, "spirv", format, out);
}

struct sp_error *sp_emit_root_signature(LLVMModuleRef module, struct sp_buffer **out)
{
    struct arena *arena = arena_create();
    struct root_signature signature;
    Value node = root_signature_node(arena, module);
    const char *problem =
        node ? read_root_signature(arena, node, &signature) : "the shader has no root signature";
    Text file = problem ? (Text){0} : root_signature_container(arena, &signature);
    *out = problem ? NULL : new_buffer(file.at, file.count);
    return finish(arena, problem);
}

struct sp_error *sp_write_file(const char *path, const void *bytes, size_t size)
{
    struct arena *arena = arena_create();
    return finish(arena, write_file(arena, path, bytes, size));
}

static struct sp_arguments *new_arguments(const char **words, size_t count)
{
    size_t size = sizeof(struct sp_arguments) + count * sizeof *words;
    for (size_t i = 0; i < count; i++)
        size += words[i] ? strlen(words[i]) + 1 : 0;
    struct sp_arguments *arguments = heap_allocate(size);
    const char **copies = (const char **)(arguments + 1);
    char *text = (char *)(copies + count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = words[i] ? text : NULL;
        text = words[i] ? stpcpy(text, words[i]) + 1 : text;
    }
    *arguments = (struct sp_arguments){copies, count};
    return arguments;
}

struct sp_error *sp_expand_arguments(const char *const *words, size_t count, bool marks_lines,
                                     struct sp_arguments **out)
{
    struct arena *arena = arena_create();
    const char *problem = NULL;
    const char **expanded = io_expand_arguments(arena, words, &count, marks_lines, &problem);
    *out = problem ? NULL : new_arguments(expanded, count);
    return finish(arena, problem);
}
