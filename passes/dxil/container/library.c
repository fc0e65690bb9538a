#include "dxil/container/library.h"

#include "model/libraries.h"
#include "support/build.h"
#include "support/names.h"

#define HANDLES_METADATA "dx.handles"

enum { HANDLE_FOR_LIBRARY = 160 };

bool may_be_in_export(const struct dx_op *op)
{
    return op->traits & (DERIVES | WAVE) || (op->stages & WITH_RAYS && !(op->traits & ENDS_SHADER));
}

Value handles_behind(struct arena *arena, Value symbol)
{
    Values operands = metadata_operands(arena, global_metadata(symbol, HANDLES_METADATA));
    return operands.count ? LLVMIsAGlobalVariable(operands.at[0]) : NULL;
}

static Value global_of_handles(struct pass *p, Value symbol)
{
    Value global = handles_behind(p->arena, symbol);
    if (global)
        return global;
    Type stated = LLVMGlobalGetValueType(symbol);
    Type handle = dx_type(p, T_DX_HANDLE, NULL);
    global = LLVMAddGlobal(
        p->module, is_array(stated) ? LLVMArrayType2(handle, member_count(stated)) : handle, "");
    LLVMSetGlobalConstant(global, true);
    ir_take_name(global, symbol);
    set_global_metadata(symbol, HANDLES_METADATA, node_of(p, LIST(global)));
    return global;
}

/* The validator holds a constant index to an unbounded array's length of 0, so that is a sum. */
static Value index_in_range(struct pass *p, const struct record *record, Value in_space)
{
    Value first = u32(p, first_index(record));
    if (opcode_of(in_space) == LLVMAdd && operand(in_space, 1) == first)
        return operand(in_space, 0);
    Value index = binary(p, LLVMSub, in_space, first);
    if (record->size != UNBOUNDED || !LLVMIsAConstant(index))
        return index;
    Value sum = LLVMBuildAdd(p->builder, LLVMBuildFreeze(p->builder, index, ""), u32(p, 0), "");
    replace_instruction(operand(sum, 0), index);
    return sum;
}

/* Both operations that bind end in the register and whether it varies within a wave. */
static Value handle_from_symbol(struct pass *p, const struct record *record, Value global,
                                Value binding)
{
    Type type = LLVMGlobalGetValueType(global);
    Value pointer = global;
    if (is_array(type)) {
        unsigned last = operand_count(binding) - 1;
        Value index = index_in_range(p, record, operand(binding, last - 1));
        pointer = ir_build_gep(p->builder, type, global, LIST(u32(p, 0), index));
        if (!LLVMIsNull(operand(binding, last)))
            attach_metadata(pointer, NON_UNIFORM_METADATA, node_of(p, LIST(u32(p, 1))));
        type = member_type(type, 0);
    }
    const Value arguments[] = {u32(p, HANDLE_FOR_LIBRARY), load(p, type, pointer)};
    LLVMSetAlignment(arguments[1], 4);
    Value function = declare_function(
        p, format(p->arena, "dx.op.createHandleForLib.%s", LLVMGetStructName(type)),
        function_type_for(p, LLVMTypeOf(binding), arguments, COUNT(arguments)));
    ir_set_memory_use(function, READS_MEMORY);
    add_attribute(function, "nounwind", 0);
    return call_function(p, function, arguments, COUNT(arguments));
}

/* DXC keeps such a resource's own type in every shader model, and a linker needs the same. */
static bool has_host_layout(Value symbol)
{
    Type type = LLVMGlobalGetValueType(symbol);
    const char *name = LLVMGetStructName(is_array(type) ? member_type(type, 0) : type);
    return name && after_prefix(name, HOST_LAYOUT_PREFIX);
}

/* A linker tells symbols apart by name, so one without gets that of its registers. */
static void name_symbol(struct pass *p, const struct record *record)
{
    const char *name = format(p->arena, "%c%u.space%u", register_letter(record->class),
                              record->lower_bound, record->space);
    if (!*name_of(record->symbol))
        LLVMSetValueName2(record->symbol, name, strlen(name));
}

void bind_through_symbols(struct pass *p, const struct program *original)
{
    struct program program = *original;
    program.records = read_records(p->arena, p->module);
    EACH (record, program.records)
        name_symbol(p, record);
    EACH_INSTRUCTION (call, p->module) {
        const struct record *record = record_of_handle(&program, call);
        bool is_annotated = opcode_called(call) == OP_ANNOTATE_HANDLE;
        if (!record || (!is_annotated && record->is_unbound && program.model.minor >= 6))
            continue;
        Value binding = is_annotated ? operand(call, 1) : call;
        Value global = is_annotated && !has_host_layout(record->symbol)
                           ? global_of_handles(p, record->symbol)
                           : record->symbol;
        build_before(p, binding);
        replace_instruction(binding, handle_from_symbol(p, record, global, binding));
    }
    /* A linker refuses two such variables of one name, where it would keep internal ones apart. */
    EACH_GLOBAL (global, p->module)
        if (LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == DX_GROUPSHARED_SPACE &&
            after_prefix(name_of(global), MANGLED_PREFIX))
            LLVMSetLinkage(global, LLVMExternalLinkage);
    EACH_FUNCTION (function, p->module)
        if (LLVMIsDeclaration(function) && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
}
