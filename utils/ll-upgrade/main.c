/* ll-upgrade: rewrites the `dx` and `spv` intrinsics of other LLVM versions for this one. */
#include "bridge/io.h"
#include "upgrade/upgrade.h"

#include <getopt.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: ll-upgrade [INPUT] [-o OUTPUT]\n"
    "Reads LLVM IR, as text or bitcode, whose dx and spv intrinsics may be in other versions'\n"
    "spellings, and writes text that LLVM " LLVM_VERSION_STRING " accepts.\n"
    "INPUT and OUTPUT default to '-', the standard streams.\n";

static void convert(struct faults *faults, LLVMContextRef context, const char *input,
                    const char *output)
{
    LLVMMemoryBufferRef buffer;
    char *message;
    if (same_text(input, "-")
            ? LLVMCreateMemoryBufferWithSTDIN(&buffer, &message)
            : LLVMCreateMemoryBufferWithContentsOfFile(input, &buffer, &message)) {
        fault(faults, NULL, "%s", message);
        LLVMDisposeMessage(message);
        return;
    }
    Module module = read_and_upgrade(faults, context, LLVMGetBufferStart(buffer),
                                     LLVMGetBufferSize(buffer), input);
    LLVMDisposeMemoryBuffer(buffer);
    if (!module)
        return;
    char *text = LLVMPrintModuleToString(module);
    const char *problem = io_write_file(faults->arena, output, text, strlen(text));
    if (problem)
        fault(faults, NULL, "cannot write the output: %s", problem);
    LLVMDisposeMessage(text);
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'}, {"version", no_argument, NULL, 'v'}, {0}};
    const char *output = "-";
    int option;
    while ((option = getopt_long(argc, argv, "ho:", options, NULL)) == 'o')
        output = optarg;
    if (option == 'h' || option == 'v')
        return fputs(option == 'h' ? usage : "ll-upgrade " PROJECT_VERSION "\n", stdout) < 0;
    if (option != -1 || argc - optind > 1) {
        fputs(usage, stderr);
        return 2;
    }
    const char *input = optind < argc ? argv[optind] : "-";
    struct faults faults = {.arena = arena_create()};
    LLVMContextRef context = LLVMContextCreate();
    convert(&faults, context, input, output);
    EACH (line, faults.lines)
        fprintf(stderr, "ll-upgrade: %s: error: %s\n", same_text(input, "-") ? "<stdin>" : input,
                *line);
    LLVMContextDispose(context);
    arena_dispose(faults.arena);
    return faults.lines.count > 0;
}
