/* Defines the C library's functions on bytes, which compilers call even where the source does not:
 * `memcmp`, `bcmp`, `strcmp`, `strncmp`, `strlen`, `memchr`, `memcpy`, `memmove` and `memset`.
 * Needs nothing. Leaves one alone that the module defines, or declares with another type. */
#include "support/build.h"

/* A loop over the bytes from position 0, which is being built. */
struct scan {
    Value function, position;
    Block head;
};

static Value parameter(const struct scan *scan, unsigned number)
{
    return LLVMGetParam(scan->function, number);
}

static struct scan begin_scan(struct pass *p, Value function, Type size)
{
    Block entry = LLVMGetInsertBlock(p->builder);
    struct scan scan = {function, .head = LLVMAppendBasicBlockInContext(p->context, function, "")};
    LLVMBuildBr(p->builder, scan.head);
    build_at_end(p, scan.head);
    scan.position = LLVMBuildPhi(p->builder, size, "position");
    add_incoming(scan.position, LLVMConstNull(size), entry);
    return scan;
}

static void return_if(struct pass *p, const struct scan *scan, Value condition, Value result)
{
    Block done = LLVMAppendBasicBlockInContext(p->context, scan->function, "");
    Block rest = LLVMAppendBasicBlockInContext(p->context, scan->function, "");
    LLVMBuildCondBr(p->builder, condition, done, rest);
    build_at_end(p, done);
    LLVMBuildRet(p->builder, result);
    build_at_end(p, rest);
}

static void end_scan(struct pass *p, const struct scan *scan)
{
    add_incoming(scan->position, with_constant(p, LLVMAdd, scan->position, 1),
                 LLVMGetInsertBlock(p->builder));
    LLVMBuildBr(p->builder, scan->head);
}

/* One that gives 0 or null once it reaches the count in the last parameter. */
static struct scan begin_counted_scan(struct pass *p, Value function)
{
    Value count = LLVMGetLastParam(function);
    struct scan scan = begin_scan(p, function, LLVMTypeOf(count));
    return_if(p, &scan, compare(p, LLVMIntEQ, scan.position, count),
              LLVMConstNull(return_type_of(function)));
    return scan;
}

static Value next_byte(struct pass *p, const struct scan *scan, unsigned string)
{
    return load(p, p->i8, byte_pointer(p, parameter(scan, string), scan->position));
}

static void compare_bytes(struct pass *p, struct scan scan, bool stops_at_zero)
{
    Value a = resize(p, next_byte(p, &scan, 0), return_type_of(scan.function));
    Value b = resize(p, next_byte(p, &scan, 1), return_type_of(scan.function));
    Value is_done = compare(p, LLVMIntNE, a, b);
    if (stops_at_zero)
        is_done = bit_or(p, is_done, compare_to(p, LLVMIntEQ, a, 0));
    return_if(p, &scan, is_done, sub(p, a, b));
    end_scan(p, &scan);
}

static void define_memcmp(struct pass *p, Value function)
{
    compare_bytes(p, begin_counted_scan(p, function), false);
}

static void define_strncmp(struct pass *p, Value function)
{
    compare_bytes(p, begin_counted_scan(p, function), true);
}

static void define_strcmp(struct pass *p, Value function)
{
    compare_bytes(p, begin_scan(p, function, p->i32), true);
}

static void define_strlen(struct pass *p, Value function)
{
    struct scan scan = begin_scan(p, function, return_type_of(function));
    return_if(p, &scan, compare_to(p, LLVMIntEQ, next_byte(p, &scan, 0), 0), scan.position);
    end_scan(p, &scan);
}

static void define_memchr(struct pass *p, Value function)
{
    struct scan scan = begin_counted_scan(p, function);
    Value wanted = resize(p, parameter(&scan, 1), p->i8);
    Value place =
        LLVMBuildPointerCast(p->builder, byte_pointer(p, parameter(&scan, 0), scan.position),
                             return_type_of(function), "");
    return_if(p, &scan, compare(p, LLVMIntEQ, next_byte(p, &scan, 0), wanted), place);
    end_scan(p, &scan);
}

static void define_as_intrinsic(struct pass *p, Value function)
{
    Value target = LLVMGetParam(function, 0);
    Value source = LLVMGetParam(function, 1);
    call_intrinsic(p, format(p->arena, "llvm.%s", name_of(function)), p->void_type,
                   LIST(target, is_pointer(LLVMTypeOf(source)) ? source : resize(p, source, p->i8),
                        LLVMGetParam(function, 2), integer(p->i1, 0)));
    LLVMBuildRet(p->builder,
                 LLVMBuildPointerCast(p->builder, target, return_type_of(function), ""));
}

static const struct library_function {
    const char *name;
    const char *types; /* The result's, then the parameters': `p` a pointer, and `n` an integer. */
    void (*define)(struct pass *, Value function);
} library[] = {
    {"memcmp", "nppn", define_memcmp},       {"bcmp", "nppn", define_memcmp},
    {"strncmp", "nppn", define_strncmp},     {"strcmp", "npp", define_strcmp},
    {"strlen", "np", define_strlen},         {"memchr", "ppnn", define_memchr},
    {"memcpy", "pppn", define_as_intrinsic}, {"memmove", "pppn", define_as_intrinsic},
    {"memset", "ppnn", define_as_intrinsic},
};

static bool has_types(Value function, const char *types)
{
    if (LLVMCountParams(function) != strlen(types) - 1)
        return false;
    for (unsigned i = 0; types[i]; i++) {
        Type type = i ? LLVMTypeOf(LLVMGetParam(function, i - 1)) : return_type_of(function);
        if (types[i] == 'p' ? !is_pointer(type) : is_vector(type) || integer_width(type) < 16)
            return false;
    }
    return true;
}

void define_c_library(struct pass *p)
{
    EACH_ROW (row, library) {
        Value function = LLVMGetNamedFunction(p->module, row->name);
        if (!function || !LLVMIsDeclaration(function) || !has_types(function, row->types))
            continue;
        LLVMGlobalClearMetadata(function);
        LLVMSetDLLStorageClass(function, LLVMDefaultStorageClass);
        LLVMSetLinkage(function, LLVMInternalLinkage);
        build_at_end(p, LLVMAppendBasicBlockInContext(p->context, function, ""));
        row->define(p, function);
    }
}
