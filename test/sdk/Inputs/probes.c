/* Passes that use each function of pass.h, rightly and wrongly. */
#include <shader-passes/pass.h>

#include <string.h>

static const char *name_of(LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "-";
}

static void print_model(struct sp_pass *pass)
{
    struct sp_resources resources = sp_resources(pass);
    for (const struct sp_resource *r = resources.at; r < resources.at + resources.count; r++) {
        sp_print(pass, "%s: %s at %u, size %u, usage %u\n", r->name, r->kind, r->slot,
                 (unsigned)r->size, r->usage);
        SP_EACH (binding, sp_bindings_of(pass, r))
            sp_print(pass, "  bound by %s\n", name_of(binding));
        SP_EACH (use, sp_uses_of(pass, r)) {
            struct sp_access access;
            bool is_access = sp_read_access(pass, use, &access);
            sp_print(pass, "  used by %s, access %d\n", name_of(use), is_access ? access.usage : 0);
        }
    }
    SP_EACH (instruction, sp_instructions(pass)) {
        const struct sp_resource *resource = sp_resource_of(pass, instruction);
        sp_print(pass, "%s is of %s\n", name_of(instruction), resource ? resource->name : "none");
    }
    SP_EACH (entry, sp_entry_points(pass))
        sp_print(pass, "entry %s\n", name_of(entry));
}

static LLVMValueRef use_group_id(struct sp_pass *pass, LLVMValueRef call, void *count)
{
    if (strcmp(sp_operation_name(call), "thread.id") != 0)
        return NULL;
    ++*(unsigned *)count;
    LLVMValueRef axis = LLVMGetOperand(call, 0);
    return sp_build_operation(pass, "group.id", LLVMTypeOf(call), &axis, 1);
}

static void swap_ids(struct sp_pass *pass)
{
    unsigned *count = sp_allocate(pass, sizeof *count);
    const char *label = sp_parameter(pass, "label");
    sp_rewrite(pass, use_group_id, count);
    SP_EACH (call, sp_calls(pass, "group."))
        sp_report_warning(pass, call, "%u swapped for %s", *count, label ? label : "nobody");
}

static LLVMValueRef give_wrong_type(struct sp_pass *pass, LLVMValueRef instruction, void *state)
{
    (void)state;
    return LLVMIsALoadInst(instruction) ? LLVMConstNull(LLVMInt1TypeInContext(pass->context))
                                        : NULL;
}

static void make_mistakes(struct sp_pass *pass)
{
    LLVMValueRef handle = sp_calls(pass, "resource.handlefrom").at[0];
    LLVMValueRef id = sp_calls(pass, "thread.id").at[0];
    struct sp_resource copy = sp_resources(pass).at[0];
    sp_build_length(pass, handle);
    sp_position_before(pass, sp_entry_points(pass).at[0]);
    sp_position_after(pass, id);
    sp_build_length(pass, id);
    sp_build_span(pass, &(struct sp_access){0});
    sp_build_operation(pass, "thread.idd", LLVMTypeOf(id), &id, 1);
    sp_uses_of(pass, &copy);
    sp_bindings_of(pass, NULL);
    sp_run_only_if(pass, id, id, NULL);
    sp_run_only_if(pass, handle, id, NULL);
    sp_rewrite(pass, give_wrong_type, NULL);
    sp_report_error(pass, id, "my own %s", "error");
    sp_report_error(pass, LLVMGetOperand(id, 0), "at a constant");
}

static void use_too_early(struct sp_pass *pass)
{
    LLVMValueRef id = sp_calls(pass, "thread.id").at[0];
    sp_position_before(pass, id);
    LLVMBuildAdd(pass->builder, id, id, "early");
}

#ifdef NAME
SP_PLUGIN({NAME, swap_ids});
#else
SP_PLUGIN({"print<model>", print_model, SP_READS_ONLY},
          {"print<traced-model>", print_model, SP_READS_ONLY | SP_TRACED},
          {"swap-ids", swap_ids, 0, "label="}, {"make-mistakes", make_mistakes},
          {"use-too-early", use_too_early}, {"claim-to-read", swap_ids, SP_READS_ONLY | SP_TRACED});
#endif
