// Makes a table of C passes known to LLVM. Compiled once for each plugin, with PLUGIN naming its
// `struct plugin` and PLUGIN_PASSES its passes.def.
#include "bridge/backports.hpp"
#include "bridge/host.hpp"
#include "bridge/in_functions.hpp"
#include "bridge/llc_flags.hpp"
#include "bridge/pass_flags.hpp"
#include "bridge/weak.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

extern "C" const plugin PLUGIN;

namespace
{

struct Analysis : AnalysisInfoMixin<Analysis> {
    struct Result {
        std::unique_ptr<void, void (*)(void *)> Data;
    };
    static inline AnalysisKey Key;

    static StringRef name()
    {
        return PLUGIN.analysis_name;
    }
    static Result run(Module &M, ModuleAnalysisManager &Analyses);
};

void addPass(ModulePassManager &Passes, const pass_request &Request, host *Outer);

void *analysisOf(Module &M, ModuleAnalysisManager &Analyses)
{
    return Analyses.getResult<Analysis>(M).Data.get();
}

constexpr bridge::PluginTypes Types = {addPass, analysisOf};

Analysis::Result Analysis::run(Module &M, ModuleAnalysisManager &Analyses)
{
    host Host{M, Analyses, Types};
    return {{PLUGIN.analyze(&PLUGIN, &Host, wrap(&M)), PLUGIN.release_analysis}};
}

struct AnyPass {
    pass_request Request;
    std::string Parameters;
    host *Outer;

    static bool isRequired()
    {
        return true;
    }
    PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses)
    {
        host Host{M, Analyses, Types, Outer};
        const bool Adopted = !Outer && bridge::adoptBackports(M);
        if (Adopted)
            Analyses.invalidate(M, PreservedAnalyses::none());
        Request.parameters = Parameters.c_str();
        PLUGIN.run(&Request, &Host, wrap(&M));
        return Request.row->flags & READS_ONLY && !Adopted ? PreservedAnalyses::all()
                                                           : PreservedAnalyses::none();
    }
    void printPipeline(raw_ostream &Out, function_ref<StringRef(StringRef)>) const
    {
        Out << Request.row->name;
        if (!Parameters.empty())
            Out << '<' << Parameters << '>';
    }
};

#define PASS(...) +1
constexpr size_t PassCount = 0
#include PLUGIN_PASSES
    ;

// LLVM asks a pass's type for its name, so each row needs a type of its own.
template <size_t Row>
struct NamedPass : AnyPass {
    static StringRef name()
    {
        return PLUGIN.passes[Row].name;
    }
};

template <size_t Row = 0>
void addNamedPass(ModulePassManager &Passes, const AnyPass &Pass)
{
    if (Pass.Request.row == PLUGIN.passes + Row)
        Passes.addPass(NamedPass<Row>{Pass});
    else if constexpr (Row + 1 < PassCount)
        addNamedPass<Row + 1>(Passes, Pass);
}

void addPass(ModulePassManager &Passes, const pass_request &Request, host *Outer)
{
    addNamedPass(Passes, {Request, Request.parameters, Outer});
}

ArrayRef<pass_row> rows()
{
    return {PLUGIN.passes, PLUGIN.pass_count};
}

struct Spelled {
    const pass_row *Row;
    std::string Parameters;
};

Spelled findPass(StringRef Text)
{
    Text.consume_front("sp-");
    for (const pass_row &Row : rows()) {
        StringRef Rest = Text;
        if (Rest.consume_front(Row.name) &&
            (Rest.empty() || (Rest.consume_front("<") && Rest.consume_back(">"))))
            return {&Row, Rest.str()};
    }
    return {};
}

bool parsePass(StringRef Text, ModulePassManager &Passes,
               ArrayRef<PassBuilder::PipelineElement> Inner)
{
    if (!Inner.empty())
        return false;
    if (const Spelled Found = findPass(Text); Found.Row) {
        addPass(Passes, {&PLUGIN, Found.Row, Found.Parameters.c_str(), nullptr}, nullptr);
        return true;
    }
    Text.consume_front("sp-");
    return bridge::parseLegacyPasses(Text, Passes) ||
           (PLUGIN.analyze &&
            parseAnalysisUtilityPasses<Analysis>(PLUGIN.analysis_name, Text, Passes));
}

void registerNames(PassInstrumentationCallbacks &Callbacks)
{
    if (PLUGIN.analyze)
        Callbacks.addClassToPassName(PLUGIN.analysis_name, PLUGIN.analysis_name);
    for (const pass_row &Row : rows())
        Callbacks.addClassToPassName(Row.name, Row.name);
}

void registerAnalysis(ModuleAnalysisManager &Analyses)
{
    if (PLUGIN.analyze)
        Analyses.registerPass([] { return Analysis(); });
}

void registerFunctionPasses(PassBuilder &Builder)
{
    Builder.registerPipelineParsingCallback([Callbacks = Builder.getPassInstrumentationCallbacks()](
                                                StringRef Text, FunctionPassManager &Passes,
                                                ArrayRef<PassBuilder::PipelineElement> Inner) {
        const pass_row *Row = findPass(Text).Row;
        ModulePassManager Pass;
        if (!Row || !(Row->flags & IN_FUNCTIONS) || !parsePass(Text, Pass, Inner))
            return false;
        bridge::addAmongFunctionPasses(Passes, std::move(Pass), Callbacks, registerAnalysis);
        return true;
    });
}

// A plugin may be loaded twice, even from two files, and must join a pipeline only once.
bool isKnownTo(PassBuilder &Builder)
{
    ModulePassManager Unused;
    return !errorToBool(Builder.parsePassPipeline(Unused, PLUGIN.early_pass));
}

void registerCallbacks(PassBuilder &Builder)
{
    if (isKnownTo(Builder))
        return;
    if (PassInstrumentationCallbacks *Callbacks = Builder.getPassInstrumentationCallbacks())
        registerNames(*Callbacks);
    Builder.registerAnalysisRegistrationCallback(registerAnalysis);
    Builder.registerPipelineParsingCallback(parsePass);
    registerFunctionPasses(Builder);
    Builder.registerPipelineStartEPCallback([](ModulePassManager &Passes, OptimizationLevel Level) {
        const char *Parameters = Level == OptimizationLevel::O0 ? "" : "<optimize>";
        parsePass(std::string(PLUGIN.early_pass) + Parameters, Passes, {});
    });
}

template <bool HasBackEnd>
bool writeCode(Module &M, TargetMachine &Machine, CodeGenFileType Type, raw_pwrite_stream &Out)
{
    if (!PLUGIN.write_code.run || !PLUGIN.owns_triple(M.getTargetTriple().str().c_str()))
        return false;
    bridge::adoptBackports(M);
    PassInstrumentationCallbacks Callbacks;
    StandardInstrumentations Instrumentation(M.getContext(), /*DebugLogging=*/false,
                                             bridge::LlcFlags::verifiesSteps());
    bridge::Managers Managers(nullptr, &Callbacks);
    registerNames(Callbacks);
    registerAnalysis(Managers.Modules);
    Instrumentation.registerCallbacks(Callbacks, &Managers.Modules);

    // Nothing is written until it is known that every flag has had its effect.
    SmallString<0> Bytes;
    raw_svector_ostream Buffer(Bytes);
    bridge::LlcFlags Flags(PLUGIN, Buffer);
    const code_request Code = {Type == CodeGenFileType::AssemblyFile,
                               HasBackEnd,
                               Flags.startsLate(),
                               bridge::LlcFlags::forbidsOptimizing(),
                               static_cast<raw_ostream *>(&Buffer),
                               &Machine};
    host Host{M, Managers.Modules, Types, nullptr, &Code, &Flags};
    const Spelled Whole =
        Flags.stopsEarly() ? findPass(PLUGIN.lowering_pass) : Spelled{&PLUGIN.write_code, ""};
    const pass_request Request = {&PLUGIN, Whole.Row, Whole.Parameters.c_str(), nullptr};
    PLUGIN.run(&Request, &Host, wrap(&M));
    Flags.finish(M.getContext(), Host.HasSteppedAside);
    if (Type != CodeGenFileType::Null && !host_has_errors(wrap(&M.getContext())))
        Out << Bytes;
    return !Host.HasSteppedAside;
}

} // namespace

bridge::PluginHooks bridge::LOAD_PLUGIN()
{
    if (PLUGIN.load)
        PLUGIN.load();
    return {registerCallbacks, writeCode<false>, writeCode<true>};
}
