/* Lowers and verifies the module unless that is done, and writes it: `dxil-write` to a file as a
 * container; in `llc` and `clang`, to their output as a container or a listing.
 * Writes nothing after an error. */
#include "dxil/write.h"

#include "bridge/switches.h"
#include "dxil/passes.h"
#include "dxil/unused_resources.h"
#include "dxil/verify.h"
#include "model/libraries.h"
#include "support/file.h"

/* Flags that `llc` has after LLVM 22, each with the flag of DXC that it stands for. */
static const struct {
    const char *name, *in_dxc;
} debug_switches[] = {{"dx-Zs", "/Zs"}, {"dx-Zss", "/Zss"}, {"dx-embed-debug", "/Qembed_debug"}};

void add_debug_switches(void)
{
    EACH_ROW (row, debug_switches)
        switch_add(row->name, "Refused: DXIL is written without debug info");
}

static void refuse_debug_switches(struct pass *p)
{
    EACH_ROW (row, debug_switches)
        if (switch_is_on(row->name))
            fail(p, NULL, "leave out '-%s': %s requires debug info, and DXIL is written without it",
                 row->name, row->in_dxc);
}

static bool finish_module(struct pass *p, const struct map *without_threads,
                          struct program *program)
{
    refuse_debug_switches(p);
    note_resources(p);
    if (!p->faults->lines.count)
        lower_to_dxil(p);
    if (p->stopped || p->faults->lines.count || !read_program(p, program))
        return false;
    verify_program(p, program, without_threads);
    return !p->faults->lines.count;
}

/* Clang binds a library's resources in a constructor, which the lowering leaves empty. */
static void drop_empty_constructors(struct pass *p)
{
    Value list = LLVMGetNamedGlobal(p->module, CONSTRUCTORS);
    Values functions = constructors_of(p->arena, p->module);
    EACH (function, functions)
        if (!*function || !LLVMIsAReturnInst(first_in_function(*function)))
            return;
    if (!list)
        return;
    LLVMDeleteGlobal(list);
    EACH_FUNCTION (function, p->module) {
        ir_remove_dead_constant_users(function);
        if (LLVMGetLinkage(function) == LLVMInternalLinkage && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    }
}

static bool fits_a_container(struct pass *p, const struct program *program)
{
    if (program->model.stage == STAGE_LIBRARY) {
        drop_empty_constructors(p);
        verify_library(p, program);
    } else if (!stage_has(program->model.stage, STANDS_ALONE)) {
        return fail(p, NULL, "a %s shader cannot be written as a container",
                    stage_name(program->model.stage));
    }
    if (program->validator < 6 || program->validator > 8)
        return fail(p, NULL,
                    "containers can be written for validator versions 1.6 to 1.8, not 1.%u",
                    program->validator);
    if (program->validator < 7 && stage_row(program->model.stage)->inputs)
        return fail(p, NULL, "a signature can be written only for validator versions 1.7 and 1.8");
    return !p->faults->lines.count;
}

static Parts root_signature_alone(struct pass *p)
{
    Parts parts = {0};
    struct root_signature signature;
    Value node = root_signature_node(p->arena, p->module);
    if (!node)
        fail(p, NULL, "the triple asks for a root signature, but there is no !" ROOT_SIGNATURES);
    else if (read_checked_root_signature(p->faults, node, &signature))
        PUSH(p->arena, parts, (struct part){"RTS0", root_signature_part(p->arena, &signature)});
    return parts;
}

Parts finished_parts(struct pass *p)
{
    struct program program;
    if (is_root_signature_module(p->module))
        return root_signature_alone(p);
    return finish_module(p, &(struct map){0}, &program) && fits_a_container(p, &program)
               ? container_parts(p, &program)
               : (Parts){0};
}

static Text container_of(struct pass *p)
{
    Parts parts = finished_parts(p);
    EACH (part, parts) {
        if (!same_text(part->name, "RTS0") || *part->bytes.at != ROOT_VERSION_1_2)
            continue;
        fail(p, NULL, UNSIGNABLE_ROOT_VERSION);
        return (Text){0};
    }
    return signed_container(p->arena, parts);
}

void write_dxil_file(struct pass *p)
{
    const char *path = pass_parameter(p, "file");
    if (!path || !*path) {
        fail(p, NULL, "'dxil-write' needs a file, as in 'dxil-write<file=shader.dxo>'");
        return;
    }
    Text container = container_of(p);
    const char *problem =
        container.count ? write_file(p->arena, path, container.at, container.count) : NULL;
    if (problem)
        fail(p, NULL, "%s", problem);
}

/* A listing shows a missing thread count as zeros, from which no container can be made. */
static struct map assume_no_threads(struct pass *p)
{
    struct map changed = {0};
    EACH_FUNCTION (function, p->module) {
        if (!is_entry_point(function) || function_attribute(function, "hlsl.numthreads") ||
            !stage_has(stage_of(function), HAS_GROUPS))
            continue;
        LLVMAddTargetDependentFunctionAttr(function, "hlsl.numthreads", "0,0,0");
        map_add(p->arena, &changed, function);
    }
    return changed;
}

static Text listing_of(struct pass *p)
{
    struct program program;
    Text text = {0};
    const struct map without_threads = assume_no_threads(p);
    if (!finish_module(p, &without_threads, &program))
        return text;
    char *ir = LLVMPrintModuleToString(p->module);
    append(p->arena, &text, "%s%s", binding_table(p->arena, program.records), ir);
    LLVMDisposeMessage(ir);
    return text;
}

void write_dxil_code(struct pass *p)
{
    Text code = host_code_request(p->host)->as_text ? listing_of(p) : container_of(p);
    host_write_code(p->host, code.at, code.count);
}
