#include "bridge/stock.h"
#include "bridge/options.hpp"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Target/TargetMachine.h>

#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace
{

constexpr rlim_t SecondsAllowed = 60;

// Follows the code. The exit status is lost where the host ignores SIGCHLD.
constexpr StringLiteral Complete = "<complete>";

[[noreturn]] void giveUp()
{
    _exit(EXIT_FAILURE);
}

// The host's ways to fail would print, and delete the output file that the parent has open.
void failQuietly(LLVMContext &Context)
{
    const int Nowhere = open("/dev/null", O_WRONLY);
    dup2(Nowhere, STDOUT_FILENO);
    dup2(Nowhere, STDERR_FILENO);
    for (const int Signal :
         {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGSEGV, SIGSYS, SIGTRAP, SIGXCPU}) {
        struct sigaction Action = {};
        Action.sa_handler = [](int) { giveUp(); };
        Action.sa_flags = SA_ONSTACK;
        sigaction(Signal, &Action, nullptr);
    }
    remove_fatal_error_handler();
    install_fatal_error_handler([](void *, const char *, bool) { giveUp(); });
    std::atexit(giveUp);
    Context.setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
    const rlimit Time = {SecondsAllowed, SecondsAllowed + 1};
    setrlimit(RLIMIT_CPU, &Time);
}

[[noreturn]] void compileAndExit(TargetMachine &Machine, Module &M, CodeGenFileType Type, int Pipe)
{
    failQuietly(M.getContext());
    SmallString<0> Code;
    raw_svector_ostream Stream(Code);
    legacy::PassManager Passes;
    Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
    if (Machine.addPassesToEmitFile(Passes, Stream, nullptr, Type))
        giveUp();
    Passes.run(M);
    raw_fd_ostream(Pipe, /*shouldClose=*/true) << Code << Complete;
    _exit(EXIT_SUCCESS);
}

} // namespace

bool stock_can_run()
{
    return bridge::isLlc();
}

stock_code stock_compile(arena *Arena, void *Machine, LLVMModuleRef Module, bool AsText)
{
    int Ends[2];
    if (pipe(Ends))
        return {};
    const pid_t Child = fork();
    if (!Child) {
        close(Ends[0]);
        compileAndExit(*static_cast<TargetMachine *>(Machine), *unwrap(Module),
                       AsText ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile,
                       Ends[1]);
    }
    close(Ends[1]);
    SmallString<0> Code;
    const bool IsCut = errorToBool(sys::fs::readNativeFileToEOF(Ends[0], Code));
    close(Ends[0]);
    if (Child > 0)
        sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);
    if (IsCut || !Code.ends_with(Complete))
        return {};
    Code.pop_back_n(Complete.size());
    return {memcpy(arena_allocate(Arena, Code.size()), Code.data(), Code.size()), Code.size()};
}

bool stock_has_option(const char *Name)
{
    return bridge::isGiven(Name);
}
