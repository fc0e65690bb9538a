#include "values.h"
#include "memory.h"

#include <stdlib.h>
#include <string.h>

enum { GROUPSHARED_SPACE = 3, MAX_MEMORY = 1 << 24 };

static Entry *entry_for(const Decoder *decoder, const void *key)
{
    size_t at = (uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    for (;; at++) {
        Entry *entry = &decoder->entries[at % decoder->capacity];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

void remember(Decoder *decoder, const void *key, uint32_t number)
{
    if (2 * ++decoder->entry_count > decoder->capacity) {
        Decoder old = *decoder;
        decoder->capacity = 8 * decoder->entry_count;
        decoder->entries = allocate(decoder->capacity, sizeof(Entry));
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *entry_for(decoder, old.entries[i].key) = old.entries[i];
        free(old.entries);
    }
    *entry_for(decoder, key) = (Entry){key, number};
}

const Entry *recall(const Decoder *decoder, const void *key)
{
    const Entry *entry = decoder->capacity ? entry_for(decoder, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

void refuse_value(const char *what, LLVMValueRef value)
{
    const char *text = LLVMPrintValueToString(value);
    text += strspn(text, " \n");
    quit(UNSUPPORTED, "%s: %.*s", what, (int)strcspn(text, "\n"), text);
}

static bool is_struct(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind;
}

unsigned count_fields(LLVMTypeRef type)
{
    return is_struct(type) ? LLVMCountStructElementTypes(type)
                           : LLVMGetTypeKind(type) != LLVMVoidTypeKind;
}

Scalar scalar_of(LLVMValueRef value)
{
    static const Scalar scalars[] = {[LLVMHalfTypeKind] = {16, true},
                                     [LLVMFloatTypeKind] = {32, true},
                                     [LLVMDoubleTypeKind] = {64, true},
                                     [LLVMPointerTypeKind] = {64, false}};
    LLVMTypeRef type = LLVMTypeOf(value);
    if (!count_fields(type))
        return (Scalar){0};
    if (is_struct(type))
        type = LLVMStructGetTypeAtIndex(type, 0);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64)
        return (Scalar){LLVMGetIntTypeWidth(type), false};
    if (kind >= COUNT(scalars) || !scalars[kind].width)
        refuse_value("the type of", value);
    return scalars[kind];
}

int64_t scale_indices(const Decoder *decoder, LLVMValueRef address, Operand *operands)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    int64_t offset = 0;
    for (int i = 1; i < LLVMGetNumOperands(address); i++) {
        if (i > 1 && is_struct(type)) {
            unsigned field = LLVMConstIntGetZExtValue(LLVMGetOperand(address, i));
            offset += LLVMOffsetOfElement(decoder->layout, type, field);
            type = LLVMStructGetTypeAtIndex(type, field);
        } else {
            type = i > 1 ? LLVMGetElementType(type) : type;
            operands[i].scale = LLVMABISizeOfType(decoder->layout, type);
        }
    }
    return offset;
}

Operand *decode_operands(Decoder *decoder, LLVMValueRef user, unsigned first, unsigned count)
{
    Operand *operands = allocate(count, sizeof *operands);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef value = LLVMGetOperand(user, first + i);
        operands[i] = (Operand){.type = scalar_of(value)};
        operands[i].first_register = register_of(decoder, value);
    }
    return operands;
}

static Datum constant_address(Decoder *decoder, LLVMValueRef expression)
{
    LLVMOpcode opcode = LLVMGetConstOpcode(expression);
    if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast)
        refuse_value("the constant", expression);
    Instruction address = {.operand_count = LLVMGetNumOperands(expression)};
    address.operands = decode_operands(decoder, expression, 0, address.operand_count);
    if (opcode == LLVMGetElementPtr)
        address.offset = scale_indices(decoder, expression, address.operands);
    return compute_address(&address, decoder->program->registers);
}

static Datum constant_number(LLVMValueRef constant)
{
    unsigned width = scalar_of(constant).width;
    if (LLVMIsUndef(constant))
        return (Datum){0, ones(width)};
    if (LLVMIsAConstantFP(constant)) {
        LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(constant));
        constant = LLVMConstBitCast(constant, LLVMIntTypeInContext(context, width));
    }
    if (!LLVMIsAConstantInt(constant) && !LLVMIsAConstantPointerNull(constant))
        refuse_value("the constant", constant);
    return known(LLVMIsNull(constant) ? 0 : LLVMConstIntGetZExtValue(constant));
}

static void initialize(const Decoder *decoder, Memory memory, size_t at, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (LLVMIsUndef(constant))
        return;
    if (kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && kind != LLVMVectorTypeKind) {
        write_memory(memory, at, scalar_of(constant), constant_number(constant));
        return;
    }
    LLVMValueRef part;
    for (unsigned i = 0; (part = LLVMGetAggregateElement(constant, i)); i++) {
        size_t offset = is_struct(type) ? LLVMOffsetOfElement(decoder->layout, type, i)
                                        : i * LLVMABISizeOfType(decoder->layout, LLVMTypeOf(part));
        initialize(decoder, memory, at + offset, part);
    }
}

/* Returns a pointer to it. */
static Datum add_object(const Decoder *decoder, LLVMValueRef variable, enum space space,
                        uint64_t size)
{
    Program *program = decoder->program;
    Memory *memory = &program->initial[space];
    if (size > MAX_MEMORY - memory->size)
        refuse_value("so much memory", variable);
    Object object = {space, memory->size, size};
    for (size_t i = 0; i < size; i++) {
        size_t count = memory->size;
        APPEND(memory->bytes, count, 0);
        APPEND(memory->undefined, memory->size, UINT8_MAX);
    }
    APPEND(program->objects, program->object_count, object);
    return known((uint64_t)(program->object_count - 1) << OFFSET_BITS);
}

static Datum add_global(const Decoder *decoder, LLVMValueRef global)
{
    enum space space = LLVMIsGlobalConstant(global) ? SPACE_CONSTANT : SPACE_THREAD;
    if (LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == GROUPSHARED_SPACE)
        space = SPACE_GROUP;
    size_t start = decoder->program->initial[space].size;
    uint64_t size = LLVMABISizeOfType(decoder->layout, LLVMGlobalGetValueType(global));
    Datum pointer = add_object(decoder, global, space, size);
    /* Direct3D does not initialize groupshared memory, whatever the module says. */
    if (LLVMGetInitializer(global) && space != SPACE_GROUP)
        initialize(decoder, decoder->program->initial[space], start, LLVMGetInitializer(global));
    return pointer;
}

static Datum add_local(const Decoder *decoder, LLVMValueRef alloca)
{
    LLVMValueRef count = LLVMGetOperand(alloca, 0);
    if (!LLVMIsAConstantInt(count) || LLVMConstIntGetZExtValue(count) != 1)
        refuse_value("a count of locals", alloca);
    uint64_t size = LLVMABISizeOfType(decoder->layout, LLVMGetAllocatedType(alloca));
    return add_object(decoder, alloca, SPACE_THREAD, size);
}

static Datum initial_field(Decoder *decoder, LLVMValueRef value, unsigned field)
{
    if (LLVMIsAAllocaInst(value))
        return add_local(decoder, value);
    if (LLVMIsAInstruction(value))
        return unknown();
    if (LLVMIsAGlobalVariable(value))
        return add_global(decoder, value);
    if (LLVMIsAConstantExpr(value))
        return constant_address(decoder, value);
    if (LLVMIsAConstant(value) && is_struct(LLVMTypeOf(value)))
        return constant_number(LLVMGetAggregateElement(value, field));
    return constant_number(value);
}

uint32_t register_of(Decoder *decoder, LLVMValueRef value)
{
    const Entry *entry = recall(decoder, value);
    if (entry)
        return entry->number;
    Program *program = decoder->program;
    unsigned count = count_fields(LLVMTypeOf(value));
    for (unsigned i = 0; i < count; i++) {
        Datum datum = initial_field(decoder, value, i);
        APPEND(program->registers, program->register_count, datum);
    }
    remember(decoder, value, program->register_count - count);
    return program->register_count - count;
}
