// The services that a running pass gets from its host.
#include "bridge/host.hpp"
#include "bridge/llc_flags.hpp"
#include "bridge/weak.hpp"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>

using namespace llvm;

bridge::Managers::Managers(TargetMachine *Machine, PassInstrumentationCallbacks *Callbacks)
    : Builder(Machine, PipelineTuningOptions(), std::nullopt, Callbacks)
{
    Builder.registerModuleAnalyses(Modules);
    Builder.registerCGSCCAnalyses(CallGraphs);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerLoopAnalyses(Loops);
    Builder.crossRegisterProxies(Loops, Functions, CallGraphs, Modules);
}

void bridge::Managers::clear()
{
    Loops.clear();
    Functions.clear();
    CallGraphs.clear();
    Modules.clear();
}

static host &outermost(host &Host)
{
    return Host.Outer ? outermost(*Host.Outer) : Host;
}

// Stock passes get managers of their own: C code changes the IR without telling any manager, and
// the host's instrumentation would skip them on `optnone` functions.
static bridge::Managers &stockManagers(host &Inner)
{
    host &Host = outermost(Inner);
    if (!Host.Stock)
        Host.Stock = std::make_unique<bridge::Managers>();
    return *Host.Stock;
}

template <typename Unit>
static void runStock(bridge::Managers &Stock, Unit &IR, AnalysisManager<Unit> &Analyses,
                     const char *Pipeline)
{
    PassManager<Unit> Passes;
    if (Error Failure = Stock.Builder.parsePassPipeline(Passes, Pipeline))
        return IR.getContext().emitError(toString(std::move(Failure)));
    Passes.run(IR, Analyses);
    Stock.clear();
}

void host_run_stock(host *Host, LLVMModuleRef Module, const char *Pipeline)
{
    bridge::Managers &Stock = stockManagers(*Host);
    runStock(Stock, *unwrap(Module), Stock.Modules, Pipeline);
}

void host_run_stock_on(host *Host, LLVMValueRef Function, const char *Pipeline)
{
    bridge::Managers &Stock = stockManagers(*Host);
    runStock(Stock, *unwrap<llvm::Function>(Function), Stock.Functions, Pipeline);
}

void *host_analysis(host *Host)
{
    return Host->Types.Analysis(Host->Module, Host->Analyses);
}

void host_run_pass(host *Host, const pass_request *Request)
{
    bridge::LlcFlags *Flags = outermost(*Host).Flags;
    if (Flags && !Flags->enter(*Request->row, Host->Module))
        return;
    ModulePassManager Passes;
    Host->Types.AddPass(Passes, *Request, Host);
    Passes.run(Host->Module, Host->Analyses);
    if (Flags)
        Flags->leave(*Request->row, Host->Module);
}

const code_request *host_code_request(host *Host)
{
    return outermost(*Host).Code;
}

void host_write_code(host *Host, const void *Bytes, size_t Size)
{
    static_cast<raw_ostream *>(Host->Code->stream)->write(static_cast<const char *>(Bytes), Size);
}

void host_step_aside(host *Host)
{
    Host->HasSteppedAside = true;
}

void host_raise(LLVMContextRef Context, const char *Message)
{
    unwrap(Context)->emitError(Message);
}

void host_warn(LLVMContextRef Context, const char *Message)
{
    unwrap(Context)->diagnose(DiagnosticInfoGeneric(Message, DS_Warning));
}

bool host_has_errors(LLVMContextRef Context)
{
    return unwrap(Context)->getDiagHandlerPtr()->HasErrors;
}

void host_print(const char *Text)
{
    errs() << Text;
}
