/* Checks every access to a buffer against the buffer's length. Where any part of one lies outside,
 * a load gives 0, a store does nothing, and an atomic does nothing and gives 0.
 * `buffer-bounds<writes-only>` leaves the loads alone.
 *
 * It is for devices without robust buffer access, and for finding out whether a shader counts on
 * it. Textures, and indices into arrays of resources, are not checked. */
#include <shader-passes/pass.h>

static LLVMValueRef build_is_inside(struct sp_pass *pass, const struct sp_access *access)
{
    LLVMBuilderRef builder = pass->builder;
    struct sp_span span = sp_build_span(pass, access);
    LLVMValueRef length = sp_build_length(pass, access->handle);
    LLVMValueRef ends_inside = LLVMBuildICmp(builder, LLVMIntULT, span.last, length, "inside");
    if (span.first == span.last)
        return ends_inside;
    /* One that starts below 0 may still end inside. */
    LLVMValueRef starts_inside = LLVMBuildICmp(builder, LLVMIntULT, span.first, length, "inside");
    return LLVMBuildAnd(builder, starts_inside, ends_inside, "inside");
}

/* A pointer that is handed to a function without a body, say, could be used for anything. */
static void refuse_lost_pointer(struct sp_pass *pass, LLVMValueRef use,
                                const struct sp_resource *resource)
{
    for (int i = 0; i < LLVMGetNumOperands(use); i++) {
        LLVMValueRef operand = LLVMGetOperand(use, i);
        if (LLVMGetTypeKind(LLVMTypeOf(operand)) == LLVMPointerTypeKind &&
            sp_resource_of(pass, operand) == resource)
            sp_report_error(pass, use,
                            "a pointer into '%s' is passed on, so its accesses cannot be checked",
                            resource->name);
    }
}

static void check_bounds(struct sp_pass *pass)
{
    bool checks_reads = !sp_parameter(pass, "writes-only");
    struct sp_access access;

    struct sp_resources resources = sp_resources(pass);
    for (size_t i = 0; i < resources.count; i++)
        SP_EACH (use, sp_uses_of(pass, &resources.at[i]))
            if (!sp_read_access(pass, use, &access))
                refuse_lost_pointer(pass, use, &resources.at[i]);

    SP_EACH (instruction, sp_instructions(pass)) {
        if (!sp_read_access(pass, instruction, &access) || !access.is_buffer)
            continue;
        if (checks_reads || access.usage != SP_READ) {
            sp_position_before(pass, instruction);
            sp_run_only_if(pass, instruction, build_is_inside(pass, &access), NULL);
        }
    }
}

SP_PLUGIN({"buffer-bounds", check_bounds, SP_TRACED | SP_AUTOMATIC, "writes-only"});
