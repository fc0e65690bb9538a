/* Fuzzes one target's pipeline, on IR as text that passes the verifier. The build defines TARGET as
 * `dxil` or `spirv`. The result must be an error or code, and each stage must leave valid IR. */
#include "model/source.h"
#include "mutate.h"

#include <llvm-c/Analysis.h>
#include <shader-passes/shader-passes.h>

struct route {
    const char *early, *whole;
    struct sp_error *(*emit)(Module, enum sp_format, struct sp_buffer **);
};

__attribute__((unused)) static const struct route dxil = {"dxil-lower-early", "dxil-lower",
                                                          sp_emit_dxil},
                                                  spirv = {"spirv-legalize-early", "spirv-legalize",
                                                           sp_emit_spirv};

/* Null unless it is valid. */
static Module read_module(LLVMContextRef context, const char *text, size_t size)
{
    Module module;
    sp_free(sp_read_ir(context, text, size, "", &module));
    return module;
}

static bool succeeded(struct sp_error *error)
{
    REQUIRE(!error || *error->message);
    sp_free(error);
    return !error;
}

static bool ran(Module module, const char *pipeline)
{
    if (!succeeded(sp_run_pipeline(module, pipeline)))
        return false;
    REQUIRE(!LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
    return true;
}

static void reflect(Module module)
{
    struct sp_reflection *reflection;
    bool is_reflected = succeeded(sp_reflect(module, &reflection));
    REQUIRE(is_reflected == (reflection != NULL));
    sp_dispose_reflection(reflection);
}

static void compile(Module module)
{
    /* The whole pipeline repeats the early steps, but for those that are only for HLSL. */
    bool is_hlsl = LLVMGetNamedMetadata(module, FACTS_METADATA, strlen(FACTS_METADATA));
    if ((is_hlsl && !ran(module, TARGET.early)) || !ran(module, TARGET.whole))
        return;
    struct sp_buffer *code;
    bool has_code = succeeded(TARGET.emit(module, SP_BINARY, &code));
    REQUIRE(has_code ? code->size : !code);
    sp_free(code);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    LLVMContextRef context = LLVMContextCreate();
    Module module = read_module(context, (const char *)bytes, size);
    /* Reflection repeats the early steps, which take much of the time. */
    if (module && size % 4 == 0)
        reflect(module);
    if (module)
        compile(module);
    LLVMContextDispose(context);
    return module ? 0 : UNFIT;
}

/* Null if the change leaves no valid module. */
static const char *try_change(struct mutator *m, const char *text)
{
    bool changes_text = !BELOW(m, 2);
    text = changes_text ? mutate_text(m, text) : text;
    LLVMContextRef context = LLVMContextCreate();
    Module module = read_module(context, text, strlen(text));
    if (module && !changes_text)
        mutate_module(m, module);
    bool is_valid =
        module && (changes_text || !LLVMVerifyModule(module, LLVMReturnStatusAction, NULL));
    char *printed = is_valid ? LLVMPrintModuleToString(module) : NULL;
    text = printed ? format(m->arena, "%s", printed) : NULL;
    LLVMDisposeMessage(printed);
    LLVMContextDispose(context);
    return text;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    struct mutator m = {arena_create(), seed};
    const char *text = arena_copy_text(m.arena, (const char *)bytes, size);
    /* A run costs far more than a change, so it gets several. */
    for (uint64_t wanted = 1 + BELOW(&m, 3), tries = 10; wanted && tries; tries--) {
        const char *changed = try_change(&m, text);
        wanted -= changed != NULL;
        text = changed ? changed : text;
    }
    size = replace_input(bytes, size, capacity, text);
    arena_dispose(m.arena);
    return size;
}
