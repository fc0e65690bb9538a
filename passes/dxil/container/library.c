#include "dxil/container/library.h"

#include "model/libraries.h"
#include "support/build.h"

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
    Value first = u32(p, record->lower_bound);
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

struct record as_in_library(struct arena *arena, const struct record *record)
{
    struct record stated = *record;
    const struct resource_symbol symbol = read_resource_symbol(arena, record->symbol);
    if (symbol.is_unbound) {
        stated.space = symbol.space;
        stated.lower_bound = UINT32_MAX;
    }
    return stated;
}

static Value replaced_operand(struct pass *p, Value node, unsigned position, Value value)
{
    Values operands = metadata_operands(p->arena, node);
    operands.at[position] = value;
    return node_of(p, operands.at, operands.count);
}

static void set_nodes(struct pass *p, const char *name, Values nodes)
{
    ir_erase_named_metadata(p->module, name);
    EACH (node, nodes)
        LLVMAddNamedMetadataOperand(p->module, name, *node);
}

/* The code no longer names any register. */
static void unbind_records(struct pass *p, Records records)
{
    Values resources = named_metadata(p->arena, p->module, "dx.resources");
    Values entries = named_metadata(p->arena, p->module, "dx.entryPoints");
    if (!records.count)
        return;
    Values lists = metadata_operands(p->arena, resources.at[0]);
    const struct record *record = records.at;
    for (unsigned class = 0; class < MIN(lists.count, CLASS_COUNT); class++) {
        Values nodes = metadata_operands(p->arena, lists.at[class]);
        EACH (node, nodes) {
            const struct record stated = as_in_library(p->arena, record++);
            *node = replaced_operand(p, *node, RECORD_SPACE, u32(p, stated.space));
            *node = replaced_operand(p, *node, RECORD_LOWER_BOUND, u32(p, stated.lower_bound));
        }
        lists.at[class] = nodes.count ? node_of(p, nodes.at, nodes.count) : NULL;
    }
    resources.at[0] = node_of(p, lists.at, lists.count);
    entries.at[0] = replaced_operand(p, entries.at[0], ENTRY_RESOURCES, resources.at[0]);
    set_nodes(p, "dx.resources", resources);
    set_nodes(p, "dx.entryPoints", entries);
}

void bind_through_symbols(struct pass *p, const struct program *original)
{
    struct program program = *original;
    program.records = read_records(p->arena, p->module);
    EACH (record, program.records)
        name_symbol(p, record);
    EACH_INSTRUCTION (call, p->module) {
        const struct record *record = record_of_handle(&program, call);
        if (!record)
            continue;
        bool is_annotated = opcode_called(call) == OP_ANNOTATE_HANDLE;
        Value binding = is_annotated ? operand(call, 1) : call;
        Value global = is_annotated && !has_host_layout(record->symbol)
                           ? global_of_handles(p, record->symbol)
                           : record->symbol;
        build_before(p, binding);
        replace_instruction(binding, handle_from_symbol(p, record, global, binding));
    }
    unbind_records(p, program.records);
    /* A linker refuses two such variables of one name, where it would keep internal ones apart. */
    EACH_GLOBAL (global, p->module)
        if (LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == DX_GROUPSHARED_SPACE &&
            after_prefix(name_of(global), MANGLED_PREFIX))
            LLVMSetLinkage(global, LLVMExternalLinkage);
    EACH_FUNCTION (function, p->module)
        if (LLVMIsDeclaration(function) && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
}
