/* Takes one shader from its source to its files. */
#include "formats.h"
#include "job.h"

#include <llvm-c/Core.h>
#include <shader-passes/frontend.h>
#include <stdlib.h>
#include <string.h>

struct compilation {
    const struct job *job;
    LLVMContextRef context;
    struct sp_hlsl_result *source;
    struct sp_buffer *binary, *listing, *root_signature;
    struct sp_reflection *reflection;
    struct sp_error *error;
};

static bool optimizes(const struct options *o)
{
    return !o->level || *o->level != '0';
}

static const char *entry_of(const struct options *o)
{
    return o->entry ? o->entry : "main";
}

/* If a variable kept the name, LLVM would give the function another. */
static void rename_entry(LLVMValueRef entry, const char *name)
{
    LLVMValueRef variable = LLVMGetNamedGlobal(LLVMGetGlobalParent(entry), name);
    if (variable)
        LLVMSetValueName2(variable, "", 0);
    LLVMSetValueName2(entry, name, strlen(name));
    if (variable)
        LLVMSetValueName2(variable, name, strlen(name));
}

static struct sp_error *prepare(const struct options *o, LLVMModuleRef module)
{
    const char *unoptimized = o->spirv ? "spirv-legalize-early,spirv-optimize<for-offsets>"
                                       : "dxil-lower-early,dxil-optimize<for-offsets>";
    struct sp_error *error =
        optimizes(o) ? sp_optimize(module) : sp_run_pipeline(module, unoptimized);
    LLVMValueRef entry = error || !o->spirv ? NULL : LLVMGetNamedFunction(module, entry_of(o));
    if (entry && o->entry_name)
        rename_entry(entry, o->entry_name);
    return error;
}

/* Which resources take a register is known only when all dead code is gone. */
static struct sp_error *reflect(struct compilation *c)
{
    LLVMModuleRef copy = LLVMCloneModule(c->source->module);
    struct sp_error *error =
        c->job->options->spirv ? NULL : sp_run_pipeline(copy, "dxil-lower<keep-intrinsics>");
    error = error ? error : sp_reflect(copy, &c->reflection);
    LLVMDisposeModule(copy);
    return error;
}

static struct sp_error *emit(struct compilation *c, enum sp_format format, bool is_last,
                             struct sp_buffer **out)
{
    LLVMModuleRef module = c->source->module;
    if (!c->job->options->spirv)
        return sp_emit_dxil(module, format, out);
    module = is_last ? module : LLVMCloneModule(module);
    struct sp_error *error = sp_emit_spirv(module, format, out);
    if (!is_last)
        LLVMDisposeModule(module);
    return error;
}

/* The shader must fit its root signature even if that is stripped. */
static struct sp_error *emit_binary(struct compilation *c)
{
    struct sp_error *error =
        c->job->options->strips_root_signature && !c->job->options->spirv
            ? sp_run_pipeline(c->source->module, "dxil-lower,dxil-verify,dxil-strip-root-signature")
            : NULL;
    return error ? error : emit(c, SP_BINARY, true, &c->binary);
}

static struct sp_error *generate_root_signature(struct compilation *c)
{
    struct sp_error *error = sp_emit_root_signature(c->source->module, &c->binary);
    return error ? error : sp_emit_root_signature(c->source->module, &c->root_signature);
}

static struct sp_error *generate(struct compilation *c)
{
    const struct options *o = c->job->options;
    char *const *paths = c->job->paths;
    bool needs_binary = paths[OBJECT] || paths[HEADER] || !paths[LISTING];
    if (is_root_signature_profile(o))
        return generate_root_signature(c);
    struct sp_error *error = prepare(o, c->source->module);
    if (!error && paths[REFLECTION])
        error = reflect(c);
    if (!error && paths[ROOT_SIGNATURE])
        error = sp_emit_root_signature(c->source->module, &c->root_signature);
    if (!error && paths[LISTING])
        error = emit(c, SP_TEXT, !needs_binary, &c->listing);
    return !error && needs_binary ? emit_binary(c) : error;
}

static struct compilation compile(const struct job *job, const struct sp_hlsl_options *options)
{
    struct compilation c = {job, .context = LLVMContextCreate()};
    c.error = sp_compile_hlsl(c.context, options, &c.source);
    if (!c.error && needs_code(job))
        c.error = generate(&c);
    return c;
}

static void dispose(struct compilation *c)
{
    sp_free(c->error);
    sp_free(c->binary);
    sp_free(c->listing);
    sp_free(c->root_signature);
    sp_dispose_reflection(c->reflection);
    sp_dispose_hlsl_result(c->source);
    LLVMContextDispose(c->context);
}

static bool print_output(const struct compilation *c, enum output output, FILE *out)
{
    const struct job *job = c->job;
    const struct options *o = job->options;
    const struct sp_buffer *codes[OUTPUT_COUNT] = {
        [OBJECT] = c->binary, [LISTING] = c->listing, [ROOT_SIGNATURE] = c->root_signature};
    if (output == DEPENDENCIES) {
        const char *target = job->paths[OBJECT] ? job->paths[OBJECT] : job->paths[HEADER];
        target = target ? target : o->object;
        return print_rule(out, target ? target : job->input, c->source->files);
    }
    if (output == HEADER) {
        char *variable = o->variable ? new_text("%s", o->variable) : new_text("g_%s", entry_of(o));
        print_header(out, variable, c->binary);
        free(variable);
    } else if (codes[output]) {
        fwrite(codes[output]->data, 1, codes[output]->size, out);
    } else {
        fputs(output == REFLECTION ? c->reflection->json : c->source->preprocessed, out);
    }
    return true;
}

/* The binary comes last: to a build tool, a new one says that all went well. */
static bool write_outputs(const struct compilation *c, FILE *log)
{
    bool is_fine = true;
    for (int output = OUTPUT_COUNT; is_fine && output--;) {
        char *bytes;
        size_t size;
        FILE *out = c->job->paths[output] ? open_memstream(&bytes, &size) : NULL;
        if (!out)
            continue;
        is_fine = print_output(c, output, out);
        fclose(out);
        struct sp_error *error = is_fine ? sp_write_file(c->job->paths[output], bytes, size) : NULL;
        if (!is_fine || error)
            fprintf(log, "hlslc: error: %s\n",
                    error ? error->message
                          : "a dependency file cannot hold a path with a line break or a final "
                            "backslash");
        is_fine &= !error;
        sp_free(error);
        free(bytes);
    }
    return is_fine;
}

bool run_job(const struct job *job, FILE *log, bool has_colors)
{
    struct sp_hlsl_options options = source_options(job);
    options.has_colors = has_colors;
    struct compilation c = compile(job, &options);
    /* Source lines cost time, so they are asked for only when there is an error to place. */
    if (c.error && c.source && !options.has_source_lines) {
        options.has_source_lines = true;
        struct compilation placed = compile(job, &options);
        dispose(placed.error ? &c : &placed);
        c = placed.error ? placed : c;
    }
    if (c.source && *c.source->warnings)
        fprintf(log, "%s\n", c.source->warnings);
    if (c.error && c.source)
        print_errors(log, job->input, c.error->message);
    else if (c.error)
        fprintf(log, "%s%s\n",
                strstr(c.error->message, "error: ") ? "" : "hlslc: error: ", c.error->message);
    bool succeeded = !c.error && spares_files(job, c.source->files, log) && write_outputs(&c, log);
    dispose(&c);
    free((void *)options.for_vulkan.shifts);
    free((void *)options.for_vulkan.bindings);
    return succeeded;
}
