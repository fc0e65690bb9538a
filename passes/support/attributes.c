/* The attributes and metadata of ir.h. */
#include "support/ir.h"
#include "support/text.h"

#include <stdlib.h>

const char *function_attribute(Value function, const char *name)
{
    LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                               name, (unsigned)strlen(name));
    unsigned length = 0;
    const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return attribute && !length ? "" : value;
}

bool read_triple_attribute(Value function, const char *name, unsigned out[3])
{
    const char *text = function_attribute(function, name);
    for (unsigned i = 0; text && i < 3; i++) {
        char *end;
        unsigned long long number = strtoull(text, &end, 10);
        out[i] = (unsigned)number;
        text = end != text && number == out[i] && *end == (i < 2 ? ',' : 0) ? end + 1 : NULL;
    }
    return text;
}

bool has_attribute(Value function, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                       LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

void add_attribute(Value function, const char *name, uint64_t value)
{
    LLVMContextRef context = LLVMGetValueContext(function);
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(context, kind, value));
}

void remove_attribute(Value function, const char *name)
{
    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                   LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

void remove_string_attribute(Value function, const char *name)
{
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name,
                                     (unsigned)strlen(name));
}

bool call_has_attribute(Value call, const char *name)
{
    Value callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    return (callee && has_attribute(callee, name)) ||
           LLVMGetCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex,
                                        LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

Value make_convergent(Value call)
{
    static const char name[] = "convergent";
    unsigned kind = LLVMGetEnumAttributeKindForName(name, sizeof name - 1);
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                             LLVMCreateEnumAttribute(LLVMGetValueContext(call), kind, 0));
    return call;
}

static unsigned metadata_kind(Value instruction, const char *name)
{
    return LLVMGetMDKindIDInContext(LLVMGetValueContext(instruction), name, (unsigned)strlen(name));
}

Value attached_metadata(Value instruction, const char *kind)
{
    return LLVMHasMetadata(instruction)
               ? LLVMGetMetadata(instruction, metadata_kind(instruction, kind))
               : NULL;
}

void attach_metadata(Value instruction, const char *kind, Value node)
{
    LLVMSetMetadata(instruction, metadata_kind(instruction, kind), node);
}

Values named_metadata(struct arena *arena, Module module, const char *name)
{
    size_t count = LLVMGetNamedMetadataNumOperands(module, name);
    Values nodes = {NEW(arena, Value, count), count, count};
    LLVMGetNamedMetadataOperands(module, name, nodes.at);
    return nodes;
}

Values metadata_operands(struct arena *arena, Value node)
{
    size_t count = node && LLVMIsAMDNode(node) ? LLVMGetMDNodeNumOperands(node) : 0;
    Values operands = {NEW(arena, Value, count), count, count};
    if (count)
        LLVMGetMDNodeOperands(node, operands.at);
    return operands;
}

const char *metadata_text(struct arena *arena, Value string)
{
    unsigned length = 0;
    const char *text = string ? LLVMGetMDString(string, &length) : NULL;
    return format(arena, "%.*s", (int)length, text ? text : "");
}

uint64_t metadata_number(Values operands, size_t index)
{
    Value number = index < operands.count ? operands.at[index] : NULL;
    return number && is_constant_int(number) ? LLVMConstIntGetZExtValue(number) : 0;
}

Value global_metadata(Value global, const char *kind)
{
    size_t count;
    Value found = NULL;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    for (unsigned i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == metadata_kind(global, kind))
            found = LLVMMetadataAsValue(LLVMGetValueContext(global),
                                        LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

void set_global_metadata(Value global, const char *kind, Value node)
{
    if (node)
        LLVMGlobalSetMetadata(global, metadata_kind(global, kind), LLVMValueAsMetadata(node));
}

uint32_t argument_alignment(Value call, unsigned position)
{
    static const char name[] = "align";
    LLVMAttributeRef stated = LLVMGetCallSiteEnumAttribute(
        call, position + 1, LLVMGetEnumAttributeKindForName(name, sizeof name - 1));
    return stated ? (uint32_t)MIN(LLVMGetEnumAttributeValue(stated), UINT64_C(1) << 30) : 1;
}

bool parameter_has(Value function, unsigned number, const char *attribute)
{
    return LLVMGetEnumAttributeAtIndex(
        function, number + 1, LLVMGetEnumAttributeKindForName(attribute, strlen(attribute)));
}
