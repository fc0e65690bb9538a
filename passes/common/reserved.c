#include "common/reserved.h"
#include "common/memory/address.h"
#include "model/signature.h"
#include "model/texture_call.h"

#include <string.h>

/* A signature is the result, then the operands: v is void, o the overload, r one of floats, t its
 * lanes as `i1`, and the rest are scalars as `type_letter` gives them. */
static const struct reserved {
    const char *name, *signature;
    bool is_pure;
} operations[] = {
    {"legacyf32tof16", "if", true},
    {"group.memory.barrier", "v", false},
    {"device.memory.barrier", "v", false},
    {"device.memory.barrier.with.group.sync", "v", false},
    {"all.memory.barrier", "v", false},
    {"all.memory.barrier.with.group.sync", "v", false},
    {"wave.all.equal", "to", false},
    {"wave.readfirst", "oo", false},
    {"wave.reduce.product", "oo", false},
    {"wave.reduce.and", "oo", false},
    {"wave.reduce.or", "oo", false},
    {"wave.reduce.xor", "oo", false},
    {"wave.prefix.sum", "oo", false},
    {"wave.prefix.product", "oo", false},
    {"wave.prefix.countbits", "ib", false},
    {"quad.readlane", "ooi", false},
    {"quad.across.x", "oo", false},
    {"quad.across.y", "oo", false},
    {"quad.across.diagonal", "oo", false},
    {"pow", "rrr", true},
    {"atan2", "rrr", true},
    {"never", "b", false},
};

static const struct reserved *row_for(Value call)
{
    const char *name = shader_intrinsic(call);
    EACH_ROW (row, operations)
        if (*name && same_text(row->name, name))
            return row;
    return NULL;
}

static bool fits(char letter, Type type, Type overload)
{
    if (letter == 'r')
        return is_float(type) && type == overload;
    if (letter == 'o' || letter == 't')
        return scalar_bits(overload) &&
               type == (letter == 'o' ? overload : with_lanes_of(overload, integer_type(type, 1)));
    return letter == 'v' ? is_void(type) : !is_vector(type) && type_letter(type) == letter;
}

bool is_reserved_call(Value call)
{
    struct texture_call texture;
    if (is_resource_pointer(call) || is_stage_access(call) || read_texture_call(call, &texture))
        return true;
    const struct reserved *row = row_for(call);
    if (!row || operand_count(call) + 1 != strlen(row->signature))
        return false;
    Type overload = LLVMTypeOf(operand_count(call) ? operand(call, 0) : call);
    bool all_fit = true;
    for (unsigned i = 0; row->signature[i]; i++)
        all_fit &= fits(row->signature[i], LLVMTypeOf(i ? operand(call, i - 1) : call), overload);
    return all_fit;
}

bool is_operation(Value call)
{
    return is_known_call(call) || is_reserved_call(call);
}

void describe_reserved(Value call)
{
    struct texture_call t = {0};
    Value callee = LLVMGetCalledValue(call);
    const struct reserved *row = row_for(call);
    bool is_texture_call = read_texture_call(call, &t);
    add_attribute(callee, "willreturn", 0);
    if (row ? !row->is_pure : is_texture_call && t.operation->needs_derivatives)
        add_attribute(callee, "convergent", 0);
    if (row && row->is_pure)
        add_attribute(callee, "speculatable", 0);
    /* What is sampled cannot be written, and so does not count as memory. */
    if (row ? row->is_pure : !is_void(LLVMTypeOf(call)))
        ir_set_memory_use(callee, t.texel ? READS_MEMORY : USES_NO_MEMORY);
}

const char *reserved_operation_in(const char *spelling)
{
    static const char *const others[] = {"resource.getpointer", "resource.getstride", "stage.load",
                                         "stage.store"};
    const char *longest = texture_operation_in(spelling);
    for (size_t i = 0; i < COUNT(operations) + COUNT(others); i++) {
        const char *name = i < COUNT(others) ? others[i] : operations[i - COUNT(others)].name;
        const char *rest = after_prefix(spelling, name);
        if (rest && strchr(".$", *rest) && (!longest || strlen(name) > strlen(longest)))
            longest = name;
    }
    return longest;
}
