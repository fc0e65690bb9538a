#include "support/pass.h"

#include <string.h>

static bool accepts(struct arena *arena, const struct pass_row *row, const char *parameter)
{
    Words accepted = split_text(arena, row->parameters, ';');
    EACH (word, accepted)
        if (strchr(*word, '=') ? after_prefix(parameter, *word) != NULL
                               : same_text(parameter, *word))
            return true;
    return false;
}

static void check_parameters(struct pass *p, const struct pass_row *row)
{
    Words given = split_text(p->arena, p->parameters, ';');
    EACH (word, given)
        if (!accepts(p->arena, row, *word))
            fail(p, NULL, "unknown parameter %s of pass '%s'; it takes %s", quoted(p->arena, *word),
                 row->name, row->parameters ? quoted(p->arena, row->parameters) : "none");
}

const char *pass_parameter(struct pass *p, const char *name)
{
    Words given = split_text(p->arena, p->parameters, ';');
    EACH (word, given) {
        const char *rest = after_prefix(*word, name);
        if (rest && (!*rest || *rest == '='))
            return rest + (*rest == '=');
    }
    return NULL;
}

struct pass begin_pass(const struct pass_request *request, struct host *host, Module module)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    return (struct pass){
        .plugin = request->plugin,
        .host = host,
        .module = module,
        .context = context,
        .builder = LLVMCreateBuilderInContext(context),
        .arena = arena_create(),
        .parameters = request->parameters,
        .is_step = request->outer != NULL,
        .void_type = LLVMVoidTypeInContext(context),
        .i1 = LLVMInt1TypeInContext(context),
        .i8 = LLVMInt8TypeInContext(context),
        .i16 = LLVMInt16TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .f16 = LLVMHalfTypeInContext(context),
        .f32 = LLVMFloatTypeInContext(context),
        .f64 = LLVMDoubleTypeInContext(context),
    };
}

void pass_run(const struct pass_request *request, struct host *host, Module module)
{
    /* `llc` and `clang` carry on after an error, with IR that a failed pass left half done. */
    if (host_has_errors(LLVMGetModuleContext(module)))
        return;
    struct pass p = begin_pass(request, host, module);
    struct faults own = {.arena = p.arena};
    p.faults = request->outer ? request->outer->faults : &own;
    check_parameters(&p, request->row);
    if (!p.stopped)
        request->row->run(&p);
    if (request->outer)
        request->outer->stopped |= p.stopped;
    if (own.lines.count)
        host_raise(p.context, faults_text(&own));
    /* A host that carries on must not optimize what is half done, or was invalid to begin with. */
    bool is_failed_step = p.stopped && request->outer && request->outer->plugin;
    if ((own.lines.count || is_failed_step) && !(request->row->flags & READS_ONLY))
        ir_delete_bodies(module);
    LLVMDisposeBuilder(p.builder);
    arena_dispose(p.arena);
}

static const char *parameters_for(struct pass *p, const struct pass_row *row)
{
    Text passed = {0};
    Words given = split_text(p->arena, p->parameters, ';');
    EACH (word, given)
        if (accepts(p->arena, row, *word))
            append(p->arena, &passed, "%s%s", passed.count ? ";" : "", *word);
    return passed.count ? passed.at : "";
}

void run_steps(struct pass *p, unsigned flags)
{
    for (size_t i = 0; i < p->plugin->pass_count && !p->stopped; i++) {
        const struct pass_row *row = &p->plugin->passes[i];
        if (row->flags & flags)
            host_run_pass(p->host,
                          &(struct pass_request){p->plugin, row, parameters_for(p, row), p});
    }
}

void run_steps_aside(const struct plugin *plugin, struct host *host, Module module, unsigned flags,
                     struct faults *faults)
{
    struct pass outer = {.faults = faults};
    for (size_t i = 0; i < plugin->pass_count && !outer.stopped; i++)
        if (plugin->passes[i].flags & flags)
            pass_run(&(struct pass_request){plugin, &plugin->passes[i], "", &outer}, host, module);
}

void run_stock(struct pass *p, const char *pipeline)
{
    host_run_stock(p->host, p->module, pipeline);
}

bool may_optimize(struct pass *p)
{
    const struct code_request *code = host_code_request(p->host);
    return !code || !code->is_unoptimized;
}

Value report(struct pass *p, Value place, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fault_list(p->faults, place, pattern, arguments);
    va_end(arguments);
    return NULL;
}

void report_once(struct pass *p, Value place, const char *literal)
{
    if (map_add(p->arena, &p->reported, literal))
        report(p, place, "%s", literal);
}

Value fail(struct pass *p, Value place, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fault_list(p->faults, place, pattern, arguments);
    va_end(arguments);
    p->stopped = true;
    return NULL;
}

const void *find_row(struct pass *p, const void *table, size_t count, size_t row_size, Value call)
{
    if (!LLVMIsACallInst(call))
        return NULL;
    struct map *cache = map_get(&p->row_caches, table);
    if (!cache)
        map_put(p->arena, &p->row_caches, table, cache = NEW(p->arena, struct map, 1));
    const char *end = (const char *)table + count * row_size;
    const char *row = map_get(cache, LLVMGetCalledValue(call));
    if (!row) {
        const char *wanted = operation_name(call);
        for (row = table; row < end; row += row_size) {
            const char *name = *(const char *const *)row;
            if (name && same_text(name, wanted))
                break;
        }
        map_put(p->arena, cache, LLVMGetCalledValue(call), row);
    }
    return row < end ? row : NULL;
}

void replace_instruction(Value instruction, Value replacement)
{
    if (!is_kind(LLVMTypeOf(instruction), LLVMVoidTypeKind)) {
        if (*name_of(instruction) && LLVMIsAInstruction(replacement) && !*name_of(replacement))
            ir_take_name(replacement, instruction);
        LLVMReplaceAllUsesWith(instruction, replacement);
    }
    LLVMInstructionEraseFromParent(instruction);
}

void erase_instruction(Value instruction)
{
    if (LLVMGetFirstUse(instruction))
        LLVMReplaceAllUsesWith(instruction, LLVMGetPoison(LLVMTypeOf(instruction)));
    LLVMInstructionEraseFromParent(instruction);
}
