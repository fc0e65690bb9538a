/* ll-upgrade: rewrites the `dx` and `spv` intrinsics of other LLVM versions for this one. */
#include <getopt.h>
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <shader-passes/shader-passes.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: ll-upgrade [INPUT] [-o OUTPUT]\n"
    "Reads LLVM IR, as text or bitcode, whose dx and spv intrinsics may be in other versions'\n"
    "spellings, and writes text that LLVM " LLVM_VERSION_STRING " accepts.\n"
    "INPUT and OUTPUT default to '-', the standard streams.\n";

static int complain(const char *input, const char *message)
{
    fprintf(stderr, "ll-upgrade: %s: error: %s\n", strcmp(input, "-") ? input : "<stdin>", message);
    return 1;
}

static struct sp_error *convert(LLVMMemoryBufferRef buffer, const char *input, const char *output)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module;
    struct sp_error *error =
        sp_read_ir(context, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer), input, &module);
    if (!error) {
        char *text = LLVMPrintModuleToString(module);
        error = sp_write_file(output, text, strlen(text));
        LLVMDisposeMessage(text);
    }
    LLVMContextDispose(context);
    return error;
}

static int upgrade(const char *input, const char *output)
{
    LLVMMemoryBufferRef buffer;
    char *message;
    if (strcmp(input, "-") ? LLVMCreateMemoryBufferWithContentsOfFile(input, &buffer, &message)
                           : LLVMCreateMemoryBufferWithSTDIN(&buffer, &message)) {
        complain(input, message);
        LLVMDisposeMessage(message);
        return 1;
    }
    struct sp_error *error = convert(buffer, input, output);
    int status = error ? complain(input, error->message) : 0;
    sp_free(error);
    LLVMDisposeMemoryBuffer(buffer);
    return status;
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
    return upgrade(optind < argc ? argv[optind] : "-", output);
}
