/* From values to the records of their resources, and back. */
#include "common/base/address.h"
#include "common/base/webs.h"
#include "sdk/record.h"
#include "sdk/session.h"

static void make_model(struct session *s)
{
    struct pass *p = s->p;
    struct faults faults = {.arena = p->arena};
    s->has_model = true;
    if (refuse_lowered(s))
        return;
    s->model = find_resources(&faults, p->module,
                              s->public.target == SP_SPIRV ? VULKAN_BINDINGS : DIRECTX_REGISTERS);
    faults_merge(p->faults, &faults);
    if (faults.lines.count && !(s->info->flags & SP_TRACED))
        report(p, NULL,
               "if a binding's numbers come through calls or memory, give pass '%s' the "
               "flag SP_TRACED",
               s->info->name);
    s->records = NEW(p->arena, struct sp_resource, s->model.all.count);
    for (size_t i = 0; i < s->model.all.count; i++) {
        s->records[i] = public_record(p->arena, p->module, s->model.all.at[i]);
        map_put(p->arena, &s->record_of, s->model.all.at[i], &s->records[i]);
    }
}

struct sp_resources sp_resources(struct sp_pass *pass)
{
    struct session *s = session_of(pass);
    if (!s->has_model)
        make_model(s);
    return (struct sp_resources){s->records, s->model.all.count};
}

/* By what the call says, since the pass may have erased and made calls since the model was. */
static const struct sp_resource *record_for(struct session *s, Value call)
{
    struct faults ignored = {.arena = s->p->arena};
    struct binding binding;
    const struct resource *resource =
        read_binding(&ignored, call, &binding) ? resource_with(&s->model, &binding) : NULL;
    return resource ? map_get(&s->record_of, resource) : NULL;
}

/* The operands whose handle or pointer a value hands on are those from `first` up to `end`. */
struct sources {
    unsigned first, end;
};

static struct sources sources_of(Value value)
{
    if (is_choice(value))
        return (struct sources){first_option(value), operand_count(value)};
    bool has_one = derived_from(value) || is_resource_pointer(value) || LLVMIsAFreezeInst(value);
    return (struct sources){0, has_one};
}

static Value handle_or_pointer_in(Value value)
{
    if (accessed_pointer(value))
        return accessed_pointer(value);
    bool takes_a_handle =
        LLVMIsACallInst(value) && operand_count(value) && is_handle(LLVMTypeOf(operand(value, 0)));
    return takes_a_handle ? operand(value, 0) : value;
}

const struct sp_resource *sp_resource_of(struct sp_pass *pass, Value value)
{
    struct session *s = session_of(pass);
    const struct sp_resource *found = NULL;
    struct map seen = {0};
    Values work = {0};
    if (!sp_resources(pass).count || !value)
        return NULL;
    for (value = handle_or_pointer_in(value); value;
         value = work.count ? work.at[--work.count] : NULL) {
        struct sources sources = sources_of(value);
        for (unsigned i = sources.first; i < sources.end; i++)
            if (map_add(s->p->arena, &seen, operand(value, i)))
                PUSH(s->p->arena, work, operand(value, i));
        if (sources.end || LLVMIsUndef(value))
            continue;
        const struct sp_resource *record = is_binding(value) ? record_for(s, value) : NULL;
        if (!record || (found && record != found))
            return NULL;
        found = record;
    }
    return found;
}

static bool is_record(struct sp_pass *pass, const struct sp_resource *record)
{
    struct sp_resources all = sp_resources(pass);
    return all.count && (uintptr_t)record - (uintptr_t)all.at < all.count * sizeof *all.at;
}

#define A_RECORD "a pointer from sp_resources or sp_resource_of, not null or a copy"

static Values bindings_of(struct session *s, const struct sp_resource *record)
{
    Values found = {0};
    const struct binding *wanted = &s->model.all.at[record - s->records]->binding;
    EACH_INSTRUCTION (call, s->p->module)
        if (LLVMTypeOf(call) == wanted->handle && is_binding(call) && record_for(s, call) == record)
            PUSH(s->p->arena, found, call);
    return found;
}

struct sp_values sp_bindings_of(struct sp_pass *pass, const struct sp_resource *record)
{
    if (!REQUIRE(pass, is_record(pass, record), A_RECORD))
        return (struct sp_values){0};
    return public_values(bindings_of(session_of(pass), record));
}

struct sp_values sp_uses_of(struct sp_pass *pass, const struct sp_resource *record)
{
    if (!REQUIRE(pass, is_record(pass, record), A_RECORD))
        return (struct sp_values){0};
    struct arena *arena = session_of(pass)->p->arena;
    struct map reached = {0};
    Values work = bindings_of(session_of(pass), record);
    while (work.count) {
        Value value = work.at[--work.count];
        EACH_USE (use, value) {
            Value user = LLVMGetUser(use);
            if (map_add(arena, &reached, user) && sources_of(user).end)
                PUSH(arena, work, user);
        }
    }
    Values uses = {0};
    EACH_INSTRUCTION (instruction, pass->module)
        if (map_get(&reached, instruction) && !sources_of(instruction).end)
            PUSH(arena, uses, instruction);
    return public_values(uses);
}
