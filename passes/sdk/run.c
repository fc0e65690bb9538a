/* Registers a user's passes, and runs each as one of our own: with checked parameters, gathered
 * errors, and LLVM's verifier afterwards. */
#include "bridge/sdk/own_passes.h"
#include "common/optimizer/guards.h"
#include "common/target.h"
#include "sdk/session.h"

static const struct {
    const char *triple, *dialect, *plugin;
    const char *guarding, *tracing;
} targets[] = {
    [SP_OTHER_TARGET] = {.dialect = ""},
    [SP_DXIL] = {"dxil", "dx", "DXILPasses.so", "sp-dxil-lower-early",
                 "sp-dxil-drop-hints,sp-dxil-lower-constant-exprs,sp-dxil-trace-pointers,"
                 "sp-dxil-mem-intrinsics"},
    [SP_SPIRV] = {"spirv", "spv", "SPIRVPasses.so", "sp-spirv-legalize-early",
                  "sp-spirv-drop-hints,sp-spirv-lower-constant-exprs,sp-spirv-trace-pointers,"
                  "sp-spirv-mem-intrinsics<direct>"},
};

/* `pass_run` hands back only the plugin, so the rest lies behind it. */
struct own_plugin {
    struct plugin plugin;
    const struct own_request *request;
    enum sp_target target;
};

static enum sp_target target_of(Module module)
{
    if (after_prefix(LLVMGetTarget(module), targets[SP_DXIL].triple))
        return SP_DXIL;
    return after_prefix(LLVMGetTarget(module), targets[SP_SPIRV].triple) ? SP_SPIRV
                                                                         : SP_OTHER_TARGET;
}

static bool is_shader(Module module)
{
    enum sp_target target = target_of(module);
    return target == SP_DXIL || (target == SP_SPIRV && strstr(LLVMGetTarget(module), "-vulkan"));
}

static bool has_guards(Module module)
{
    EACH_INSTRUCTION (each, module)
        if (is_guard(each) || LLVMIsAFreezeInst(each) || is_call_to(each, "llvm.sideeffect") ||
            (LLVMIsACallInst(each) && LLVMGetNumOperandBundles(each)))
            return true;
    return false;
}

bool refuse_lowered(struct session *s)
{
    EACH_FUNCTION (function, s->p->module) {
        if (after_prefix(name_of(function), "dx.op.createHandle")) {
            fail(s->p, NULL,
                 "pass '%s' cannot see the resources of a lowered module; run it before "
                 "'dxil-lower'",
                 s->info->name);
            return true;
        }
    }
    return false;
}

static bool trace(struct session *s, const struct own_request *request)
{
    struct pass *p = s->p;
    enum sp_target target = s->public.target;
    if (!is_shader(p->module))
        return fail(p, NULL, "pass '%s' needs a shader for DXIL or Vulkan, but the triple is %s",
                    s->info->name, quoted(p->arena, LLVMGetTarget(p->module)));
    if (refuse_lowered(s))
        return false;
    const char *steps =
        format(p->arena, "%s,%s", targets[target].guarding, targets[target].tracing);
    if (!own_run_passes(request, p->module, steps))
        return fail(p, NULL, "pass '%s' needs the passes of %s; load that plugin too",
                    s->info->name, targets[target].plugin);
    EACH_FUNCTION (function, p->module)
        if (strstr(ir_base_name(function), "." GUARD_PREFIX) && LLVMIsDeclaration(function) &&
            !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    return !host_has_errors(p->context);
}

static void verify_result(struct session *s)
{
    const char *complaint = verifier_complaint(s->p->arena, s->p->module);
    if (complaint)
        fail(s->p, NULL, "pass '%s' left invalid IR: %s", s->info->name, complaint);
}

/* Its changes would be lost with the copy, or leave the host's analyses stale. */
static void run_reader(struct session *s)
{
    uint64_t before = own_fingerprint(s->p->module);
    s->info->run(&s->public);
    if (own_fingerprint(s->p->module) != before)
        fail(s->p, NULL, "pass '%s' changed the module, but has the flag SP_READS_ONLY",
             s->info->name);
}

static void run_session(struct pass *p)
{
    const struct own_plugin *own = (const struct own_plugin *)p->plugin;
    const struct sp_pass_info *info = own->request->info;
    struct session s = {{p->module, p->context, p->builder, own->target}, p, .info = info};
    bool traces = info->flags & SP_TRACED;
    /* The tracing takes the guards away, and an optimizer that follows counts on them. */
    bool restores_guards = traces && has_guards(p->module);
    if (traces && !trace(&s, own->request))
        return;
    if (info->flags & SP_READS_ONLY) {
        run_reader(&s);
        return;
    }
    info->run(&s.public);
    if (p->faults->lines.count)
        return;
    verify_result(&s);
    if (restores_guards && !p->stopped)
        own_run_passes(own->request, p->module, targets[own->target].guarding);
}

static void run(const struct own_request *request, Module module)
{
    const struct sp_pass_info *info = request->info;
    if (request->is_automatic && !is_shader(module))
        return;
    enum sp_target target = target_of(module);
    bool reads_only = info->flags & SP_READS_ONLY;
    const struct target common = {.title = info->name, .is_dxil = target == SP_DXIL};
    const struct own_plugin own = {
        {.name = info->name, .dialect = targets[target].dialect, .target = &common},
        request,
        target};
    const struct pass_row row = {info->name, run_session, reads_only ? READS_ONLY : 0,
                                 .parameters = info->parameters};
    Module subject = reads_only && info->flags & SP_TRACED ? LLVMCloneModule(module) : module;
    pass_run(&(struct pass_request){&own.plugin, &row, .parameters = request->parameters}, NULL,
             subject);
    if (subject != module)
        LLVMDisposeModule(subject);
}

static const char *registration_problem(void *builder, const struct sp_pass_info *info)
{
    if (!info->name || !*info->name || strpbrk(info->name, ",() \t\n"))
        return "needs a name without commas, parentheses and spaces";
    if (!info->run)
        return "has no function";
    if (own_name_is_taken(builder, info->name))
        return "needs another name, since LLVM or a plugin already has a pass of that name";
    return NULL;
}

void sp_register_passes(void *builder, const struct sp_pass_info *passes, size_t count)
{
    struct arena *arena = arena_create();
    for (const struct sp_pass_info *info = passes; info < passes + count; info++) {
        if (own_is_registered(builder, info))
            continue;
        const char *problem = registration_problem(builder, info);
        if (problem)
            own_refuse(builder, format(arena, "pass %s of a plugin %s",
                                       quoted(arena, info->name ? info->name : ""), problem));
        else
            own_register(builder, info, run);
    }
    arena_dispose(arena);
}

const char *sp_parameter(struct sp_pass *pass, const char *name)
{
    return pass_parameter(session_of(pass)->p, name);
}

void *sp_allocate(struct sp_pass *pass, size_t size)
{
    return arena_allocate(session_of(pass)->p->arena, size);
}
