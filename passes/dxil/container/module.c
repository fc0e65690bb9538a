/* The module block: its header, attributes, globals and symbols, around all the rest. */
#include "dxil/container/bitcode.h"
#include "model/libraries.h"
#include "model/source.h"

enum module_code {
    MODULE_VERSION = 1,
    MODULE_TRIPLE,
    MODULE_LAYOUT,
    MODULE_GLOBAL = 7,
    MODULE_FUNCTION
};
enum { RELATIVE_IDS = 1, ATTRIBUTE_SET = 2, ATTRIBUTE_GROUP, SYMBOL = 1 };
enum { EXTERNAL = 0, APPENDING = 2, INTERNAL, GLOBAL_HAS_TYPE = 2 };
enum attribute { NO_DUPLICATE = 12, NO_RETURN = 17, NO_UNWIND, READ_NONE = 20, READ_ONLY };

/* DXC's layout for native 16-bit types. Its other one differs only in types of minimum precision.
 */
#define DATA_LAYOUT "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"

/* Each set is `nounwind` and perhaps one more. They are numbered from 1. */
static const enum attribute attribute_sets[] = {0, READ_NONE, READ_ONLY, NO_DUPLICATE, NO_RETURN};

/* Each entry point with one of these has a set of its own, after those. */
static const char *const entry_keys[] = {DENORMALS_ATTRIBUTE, HELPER_WAVES_ATTRIBUTE};

static bool has_entry_keys(Value function)
{
    EACH_ROW (key, entry_keys)
        if (function_attribute(function, *key))
            return true;
    return false;
}

static void write_entry_group(struct bits *bits, Value function, size_t number)
{
    enum { KEY = 3, KEY_AND_VALUE };
    put(bits, number);
    put(bits, UINT32_MAX);
    EACH_ROW (key, entry_keys) {
        const char *value = function_attribute(function, *key);
        const char *texts[] = {*key, value};
        if (value)
            put(bits, *value ? KEY_AND_VALUE : KEY);
        for (size_t i = 0; value && i < COUNT(texts) && *texts[i]; i++) {
            put_string(bits, texts[i]);
            put(bits, 0);
        }
    }
    end_record(bits, ATTRIBUTE_GROUP);
}

static unsigned attribute_set_of(const struct bitcode *b, Value function)
{
    if (has_entry_keys(function))
        return number_in(&b->attribute_ids, function);
    if (!has_attribute(function, "nounwind"))
        return 0;
    enum memory_use memory = ir_memory_use(function);
    if (memory != WRITES_MEMORY)
        return memory == USES_NO_MEMORY ? 2 : 3;
    if (has_attribute(function, "noreturn"))
        return 5;
    return has_attribute(function, "noduplicate") ? 4 : 1;
}

static void write_attributes(struct bitcode *b, Module module)
{
    struct bits *bits = &b->bits;
    size_t count = COUNT(attribute_sets);
    struct open_block block = enter_block(bits, ATTRIBUTE_GROUP_BLOCK);
    for (size_t i = 0; i < COUNT(attribute_sets); i++) {
        const uint64_t group[] = {i + 1, UINT32_MAX, 0, NO_UNWIND, 0, attribute_sets[i]};
        end_record_with(bits, ATTRIBUTE_GROUP, group, COUNT(group) - (attribute_sets[i] ? 0 : 2));
    }
    EACH_FUNCTION (function, module) {
        if (!has_entry_keys(function))
            continue;
        set_number(b, &b->attribute_ids, function, ++count);
        write_entry_group(bits, function, count);
    }
    exit_block(bits, block);
    block = enter_block(bits, ATTRIBUTE_BLOCK);
    for (size_t i = 0; i < count; i++)
        RECORD(bits, ATTRIBUTE_SET, i + 1);
    exit_block(bits, block);
}

unsigned encoded_alignment(Value value)
{
    return (unsigned)__builtin_ffs((int)LLVMGetAlignment(value));
}

static unsigned linkage_of(Value global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    if (linkage == LLVMAppendingLinkage)
        return APPENDING;
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage ? INTERNAL : EXTERNAL;
}

static void write_global(struct bitcode *b, Value global)
{
    uint32_t type = type_id(b, contents_of_global(b, global));
    if (LLVMIsAFunction(global)) {
        /* After the attributes: alignment, section, visibility, and seven more that DXIL lacks. */
        RECORD(&b->bits, MODULE_FUNCTION, type, LLVMCCallConv, LLVMIsDeclaration(global),
               linkage_of(global), attribute_set_of(b, global), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        return;
    }
    Value initializer = LLVMGetInitializer(global);
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
    RECORD(&b->bits, MODULE_GLOBAL, type,
           space << 2 | GLOBAL_HAS_TYPE | LLVMIsGlobalConstant(global),
           initializer ? number_in(&b->value_ids, initializer) + 1 : 0, linkage_of(global),
           encoded_alignment(global), 0);
}

static void write_symbols(struct bitcode *b, size_t count)
{
    struct open_block block = enter_block(&b->bits, SYMBOL_BLOCK);
    for (size_t i = 0; i < count; i++) {
        if (!*name_of(b->values.at[i]))
            continue;
        put(&b->bits, i);
        put_string(&b->bits, name_of(b->values.at[i]));
        end_record(&b->bits, SYMBOL);
    }
    exit_block(&b->bits, block);
}

/* The validator refuses a variable that no code uses. Embedded parts and LLVM's lists are such. */
static bool is_written(Value global)
{
    if (same_text(name_of(global), CONSTRUCTORS))
        return true;
    EACH_USE (use, global)
        if (LLVMIsAInstruction(LLVMGetUser(use)))
            return true;
    return false;
}

/* A row of the list of constructors has a priority, a function and a pointer to nothing. */
static void number_constructor_type(struct bitcode *b, Value list)
{
    struct pass *p = b->pass;
    Type fields[] = {p->i32, typed_pointer(LLVMFunctionType(p->void_type, NULL, 0, false), 0),
                     typed_pointer(p->i8, 0)};
    set_number(b, &b->type_ids, member_type(LLVMGlobalGetValueType(list), 0),
               type_id(b, LLVMStructTypeInContext(p->context, fields, COUNT(fields), false)));
}

/* Returns how many of the values are globals and functions. */
static size_t number_module(struct bitcode *b, Module module)
{
    if (LLVMGetNamedGlobal(module, CONSTRUCTORS))
        number_constructor_type(b, LLVMGetNamedGlobal(module, CONSTRUCTORS));
    EACH_GLOBAL (global, module)
        if (is_written(global))
            number_value(b, global);
    /* So a listing declares each operation before it is used, and ends with the code. */
    EACH_FUNCTION (function, module)
        if (LLVMIsDeclaration(function))
            number_value(b, function);
    EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            number_value(b, function);
    size_t count = b->values.count;
    EACH_GLOBAL (global, module)
        if (is_written(global) && LLVMGetInitializer(global))
            number_constant(b, LLVMGetInitializer(global));
    EACH_FUNCTION (function, module)
        number_operands(b, function);
    number_metadata(b);
    return count;
}

struct bits write_bitcode(struct pass *p)
{
    struct bitcode b = {.pass = p, .bits = start_bitstream(p->arena)};
    size_t globals = number_module(&b, p->module);
    struct open_block block = enter_block(&b.bits, MODULE_BLOCK);
    RECORD(&b.bits, MODULE_VERSION, RELATIVE_IDS);
    write_attributes(&b, p->module);
    write_types(&b);
    put_string(&b.bits, "dxil-ms-dx");
    end_record(&b.bits, MODULE_TRIPLE);
    put_string(&b.bits, DATA_LAYOUT);
    end_record(&b.bits, MODULE_LAYOUT);
    for (size_t i = 0; i < globals; i++)
        write_global(&b, b.values.at[i]);
    write_constants(&b, globals);
    write_metadata(&b);
    write_symbols(&b, globals);
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            write_function(&b, function);
    exit_block(&b.bits, block);
    return b.bits;
}
