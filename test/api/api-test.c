/* Drives the C API for errors.test. */
#include <llvm-c/Core.h>
#include <shader-passes/shader-passes.h>
#include <stdio.h>
#include <string.h>

#define DXIL "target triple = \"dxil-pc-shadermodel6.0-compute\"\n"
#define ENTRY "define void @main() \"hlsl.shader\"=\"compute\""

static const char resources[] = DXIL
    "%bytes = type target(\"dx.RawBuffer\", i8, 1, 0)\n"
    "%constants = type target(\"dx.CBuffer\", <{ float, <2 x i32>, i32, <{ i32, <3 x float> }> "
    "}>)\n"
    "@o = private constant [4 x i8] c\"Out\\00\"\n"
    "@s = private constant [9 x i8] c\"Settings\\00\"\n" ENTRY " \"hlsl.numthreads\"=\"1,1,1\" {\n"
    "%s = call %constants @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @s)\n"
    "%o = call %bytes @llvm.dx.resource.handlefrombinding(i32 2, i32 3, i32 -1, i32 5, ptr @o)\n"
    "call void @llvm.dx.resource.store.rawbuffer(%bytes %o, i32 0, i32 poison, i32 1)\n"
    "ret void }";

static void show(const char *title, struct sp_error *error)
{
    if (error)
        printf("%s: %s\n", title, error->message);
    sp_free(error);
}

static LLVMModuleRef parse(LLVMContextRef context, const char *text)
{
    LLVMModuleRef module;
    show("unparsable", sp_read_ir(context, text, strlen(text), "test", &module));
    return module;
}

static void count_call(LLVMDiagnosticInfoRef info, void *count)
{
    *(int *)count += info != NULL;
}

static void show_errors(LLVMContextRef context)
{
    struct sp_buffer *code;
    struct sp_reflection *reflection;
    parse(context, "nonsense");
    show("unknown pass", sp_run_pipeline(parse(context, DXIL), "no-such-pass"));
    LLVMModuleRef broken = parse(context, DXIL "declare void @f()");
    LLVMAppendBasicBlockInContext(context, LLVMGetNamedFunction(broken, "f"), "");
    show("invalid", sp_emit_dxil(broken, SP_BINARY, &code));
    show("other target", sp_emit_spirv(parse(context, DXIL), SP_BINARY, &code));
    show("OpenCL", sp_emit_spirv(parse(context, "target triple = \"spirv64-unknown-unknown\""),
                                 SP_TEXT, &code));
    show("two faults", sp_emit_dxil(parse(context, DXIL ENTRY "{ call void @main()\n ret void }"),
                                    SP_BINARY, &code));
    LLVMModuleRef lowered = parse(context, resources);
    show("lowering", sp_run_pipeline(lowered, "dxil-lower"));
    show("lowered", sp_reflect(lowered, &reflection));
    show("unwritable", sp_write_file("no/such/folder", "", 0));
}

static void show_members(const struct sp_member *members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        printf(" [%u %u", (unsigned)members[i].offset, (unsigned)members[i].size);
        show_members(members[i].members, members[i].member_count);
        printf("]");
    }
}

static void show_resources(LLVMContextRef context)
{
    struct sp_reflection *reflection;
    show("reflection", sp_reflect(parse(context, resources), &reflection));
    for (size_t i = 0; reflection && i < reflection->resource_count; i++) {
        const struct sp_resource *r = &reflection->resources[i];
        printf("%s %s %s space %u slot %u count %u usage %u",
               r->resource_class == SP_UAV ? "UAV" : "CBV", r->name, r->kind, r->space, r->slot,
               r->count, r->usage);
        show_members(r->members, r->member_count);
        printf("\n");
    }
    sp_dispose_reflection(reflection);
}

int main(void)
{
    int calls = 0;
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, count_call, &calls);
    show_errors(context);
    show_resources(context);
    printf("own handler: %s, called %d times\n",
           LLVMContextGetDiagnosticHandler(context) == count_call ? "kept" : "lost", calls);
    LLVMContextDispose(context);
}
