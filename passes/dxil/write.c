/* Lowers and verifies the module unless that is done, and writes it: `dxil-write` to a file as a
 * container; in `llc` and `clang`, to their output as a container or a listing.
 * Writes nothing after an error. */
#include "dxil/container/container.h"
#include "dxil/passes.h"
#include "support/file.h"

static bool finish_module(struct pass *p, struct program *program)
{
    lower_to_dxil(p);
    if (!p->stopped && !p->faults->lines.count)
        verify_dxil(p);
    return !p->faults->lines.count && read_program(p, program);
}

static bool fits_a_container(struct pass *p, const struct program *program)
{
    if (program->model.stage == STAGE_LIBRARY)
        return fail(p, NULL,
                    "a library cannot be written as a container; compile each entry point "
                    "with a profile of its own, such as cs_6_6");
    if (!stage_has(program->model.stage, COMPILES_TO_DXIL))
        return fail(p, NULL, "a %s shader cannot be written as a container",
                    stage_name(program->model.stage));
    if (program->validator < 6 || program->validator > 8)
        return fail(p, NULL,
                    "containers can be written for validator versions 1.6 to 1.8, not 1.%u",
                    program->validator);
    if (program->validator < 7 && stage_row(program->model.stage)->inputs)
        return fail(p, NULL, "a signature can be written only for validator versions 1.7 and 1.8");
    return true;
}

static Text container_of(struct pass *p)
{
    struct program program;
    return finish_module(p, &program) && fits_a_container(p, &program)
               ? write_container(p, &program)
               : (Text){0};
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

static Text listing_of(struct pass *p)
{
    struct program program;
    Text text = {0};
    if (!finish_module(p, &program))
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
