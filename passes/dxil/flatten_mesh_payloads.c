/* Makes a mesh's payload a named struct of one flat array, as DXIL's operations need, and serves
 * each access from that array's cells. Its bytes stay where they are, so it fits DXC's shaders, and
 * a store touches only its own, so a group can fill it together.
 * Needs pointers traced, and aggregates and memory intrinsics split. */
#include "common/base/ranges.h"
#include "common/memory/atomic_operations.h"
#include "common/memory/cells.h"
#include "dxil/passes.h"
#include "model/stage_properties.h"

#define FLAT_NAME "mesh.payload"

enum { MAX_FLATTENED = 1 << 24 };

struct payload {
    Value flat;
    Type array;
};

static Value cell_at(struct pass *p, Value payload, Value index)
{
    return ir_build_gep(p->builder, variable_type(payload), payload,
                        LIST(u32(p, 0), u32(p, 0), index));
}

/* Null beyond the end. As in other variables, a thread's own is never left. */
static Value cell_pointer(struct pass *p, const struct cells *cells, struct address address,
                          unsigned cell)
{
    const struct payload *payload = cells->memory;
    uint64_t length = member_count(payload->array);
    address = advanced(address, (int64_t)cell * cell_size(cells));
    Value index = distance_in(p, &address, cell_size(cells));
    if (is_constant_int(index))
        return constant_u32(index) < length ? cell_at(p, payload->flat, index) : NULL;
    if (LLVMIsAAllocaInst(payload->flat) &&
        !stays_within(&address, cell_size(cells), length * cell_size(cells)))
        index = at_most(p, index, length - 1);
    return cell_at(p, payload->flat, index);
}

static void read_payload(struct pass *p, const struct cells *cells, struct address address,
                         unsigned count, Value *out)
{
    for (unsigned i = 0; i < count; i++) {
        Value pointer = cell_pointer(p, cells, address, i);
        out[i] = pointer ? load(p, cells->type, pointer) : LLVMConstNull(cells->type);
    }
}

static void write_payload(struct pass *p, const struct cells *cells, struct address address,
                          unsigned count, const Value *values)
{
    for (unsigned i = 0; i < count; i++) {
        Value pointer = LLVMIsUndef(values[i]) ? NULL : cell_pointer(p, cells, address, i);
        if (pointer)
            store(p, values[i], pointer);
    }
}

static void merge_into_payload(struct pass *p, const struct cells *cells, struct address address,
                               Value kept, Value bits)
{
    Value pointer = cell_pointer(p, cells, address, 0);
    if (pointer)
        merge_atomically(p, pointer, kept, bits);
}

static Value redo_access(struct pass *p, const struct cells *cells, Value access)
{
    struct address address = address_of(p, accessed_pointer(access));
    Type type = accessed_type(access);
    if (!is_read_modify_write(access))
        return access_cells(p, cells, address, access);
    bool fits = scalar_bits(type) == scalar_bits(cells->type) && is_native_atomic(access) &&
                access_grain(p, &address, type) == cell_size(cells);
    Value pointer = fits ? cell_pointer(p, cells, address, 0) : NULL;
    if (pointer)
        return retarget_atomic(p, access, pointer);
    fail(p, access, "the atomics on a payload must be aligned, lie within it, and have one size");
    return LLVMGetPoison(LLVMTypeOf(access));
}

/* Words, unless the size or an atomic calls for others. */
static Type choose_cell(struct pass *p, uint64_t size, Values accesses)
{
    EACH (access, accesses)
        if (is_read_modify_write(*access) && scalar_bits(accessed_type(*access)) == 64)
            return p->i64;
    return size % 4 == 2 ? p->i16 : p->i32;
}

static bool find_accesses(struct pass *p, Value variable, Values *accesses)
{
    Values users = final_users(p->arena, variable);
    EACH (user, users) {
        if (names_payload(*user))
            continue;
        if (!accessed_pointer(*user) || !scalar_bits(accessed_type(*user)))
            return fail(p, *user, "a payload can only be loaded from and stored to");
        PUSH(p->arena, *accesses, *user);
    }
    return true;
}

static Value declare_flat(struct pass *p, Value old, Type array)
{
    Type type = LLVMStructCreateNamed(p->context, FLAT_NAME);
    LLVMStructSetBody(type, &array, 1, false);
    if (LLVMIsAAllocaInst(old))
        return new_variable(p, function_of(old), type);
    Value flat = LLVMAddGlobalInAddressSpace(p->module, type, "", GROUPSHARED_SPACE);
    LLVMSetInitializer(flat, LLVMGetUndef(type));
    LLVMSetLinkage(flat, LLVMInternalLinkage);
    LLVMSetAlignment(flat, scalar_bits(member_type(array, 0)) / 8);
    return flat;
}

static void flatten_payload(struct pass *p, Value old)
{
    Values accesses = {0};
    if (!find_accesses(p, old, &accesses))
        return;
    uint64_t size = size_of(p->module, variable_type(old));
    Type cell = choose_cell(p, size, accesses);
    uint64_t bytes = scalar_bits(cell) / 8;
    struct payload payload = {.array = LLVMArrayType2(cell, ROUND_UP(size, bytes) / bytes)};
    payload.flat = declare_flat(p, old, payload.array);
    ir_take_name(payload.flat, old);
    const struct cells cells = {cell, read_payload, write_payload, .memory = &payload,
                                .merge = LLVMIsAAllocaInst(old) ? NULL : merge_into_payload};
    EACH (access, accesses) {
        build_before(p, *access);
        replace_access(*access, redo_access(p, &cells, *access));
    }
    LLVMReplaceAllUsesWith(old, payload.flat);
    (LLVMIsAAllocaInst(old) ? LLVMInstructionEraseFromParent : LLVMDeleteGlobal)(old);
}

static const char *payload_problem(struct pass *p, Value variable, bool may_be_shared)
{
    Type type = variable_type(variable);
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(variable));
    bool is_shared = LLVMIsAGlobalVariable(variable) && space == GROUPSHARED_SPACE;
    bool is_local = LLVMIsAAllocaInst(variable) && !space;
    if (!type || !LLVMTypeIsSized(type) || !(is_local || (is_shared && may_be_shared)))
        return "a payload must be a whole local variable, or in an amplification shader a "
               "groupshared one";
    if (is_shared && LLVMGetInitializer(variable) && !LLVMIsUndef(LLVMGetInitializer(variable)))
        return "a groupshared payload cannot have an initializer";
    return size_of(p->module, type) > MAX_FLATTENED ? "this payload is too large" : NULL;
}

void flatten_mesh_payloads(struct pass *p)
{
    Values calls = calls_to(p->arena, p->module, "mesh.");
    struct map done = {0};
    EACH (call, calls) {
        if (!names_payload(*call) || !operand_count(*call))
            continue;
        unsigned last = operand_count(*call) - 1;
        Value variable = operand(*call, last);
        if (!is_pointer(LLVMTypeOf(variable)) || map_get(&done, variable_type(variable)))
            continue;
        bool is_dispatch = is_shader_call(*call, "mesh.dispatch");
        const char *problem = payload_problem(p, variable, is_dispatch);
        if (!problem && !is_dispatch && !size_of(p->module, variable_type(variable))) {
            erase_instruction(*call);
            continue;
        }
        if (problem)
            fail(p, *call, "%s", problem);
        else
            flatten_payload(p, variable);
        if (p->stopped)
            return;
        map_add(p->arena, &done, variable_type(operand(*call, last)));
    }
}
