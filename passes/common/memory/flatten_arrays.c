/* Makes each local, static and groupshared variable a one-dimensional array of one scalar type,
 * accessed by `getelementptr [N x T], %variable, 0, %i` and a load or store of T. A variable
 * that is never read is removed. An index into a thread's own variable is clamped: a load reads
 * the last cells, and a store writes spare ones after them. With the parameter `direct`, an array
 * of vectors stays one if each access lies within a vector.
 * Needs pointers traced, and aggregates and memory intrinsics split. A variable whose address
 * is used in any other way is left as it is. A fragment of DXIL only has its dimensions joined. */
#include "common/base/ranges.h"
#include "common/flow/finalize_linkage.h"
#include "common/memory/atomic_operations.h"
#include "common/memory/cells.h"
#include "common/memory/join_dimensions.h"
#include "common/target.h"
#include "model/layout.h"
#include "model/value_types.h"

enum { MAX_VARIABLE_SIZE = 1 << 24, MAX_INITIALIZED_CELLS = 1 << 20, MAX_SPREAD_BYTES = 512 };

struct variable {
    Value old, flat;
    Type declared;
    Type stored; /* Wider than a cell if the target could not hold a cell as it is. */
    Type array;
    uint64_t length; /* In cells or vectors, without the spare ones. */
    uint32_t stride; /* Of those in the declared type. */
    Values accesses;
    bool is_shared;
};

static bool needs_clamp(struct pass *p, const struct variable *v, const struct address *address,
                        uint64_t size)
{
    return !v->is_shared && address->terms.count &&
           !stays_within(address, size, size_of(p->module, v->declared));
}

/* The index of the first of `count` cells, which is not above `limit` unless it is constant. */
static Value first_cell(struct pass *p, const struct cells *cells, struct address address,
                        unsigned count, uint64_t limit)
{
    const struct variable *v = cells->memory;
    Value index = distance_in(p, &address, cell_size(cells));
    if (!needs_clamp(p, v, &address, (uint64_t)count * cell_size(cells)))
        return index;
    return limit ? at_most(p, index, limit) : u32(p, 0);
}

/* Null beyond the end, where the optimizer may have widened a load of three lanes to. */
static Value cell_pointer(struct pass *p, const struct variable *v, Value first, unsigned cell)
{
    Value index = with_constant(p, LLVMAdd, first, cell);
    if (is_constant_int(index) && constant_u32(index) >= v->length)
        return NULL;
    return element_pointer(p, v->array, v->flat, index);
}

static Value as_type(struct pass *p, Value value, Type type)
{
    return LLVMTypeOf(value) == type ? value : resize(p, value, type);
}

static void read_variable(struct pass *p, const struct cells *cells, struct address address,
                          unsigned count, Value *out)
{
    const struct variable *v = cells->memory;
    Value first = first_cell(p, cells, address, count, v->length - MIN(count, v->length));
    for (unsigned i = 0; i < count; i++) {
        Value pointer = cell_pointer(p, v, first, i);
        out[i] = pointer ? as_type(p, load(p, v->stored, pointer), cells->type)
                         : LLVMConstNull(cells->type);
    }
}

static void write_variable(struct pass *p, const struct cells *cells, struct address address,
                           unsigned count, const Value *values)
{
    const struct variable *v = cells->memory;
    uint64_t room = member_count(v->array);
    Value first = first_cell(p, cells, address, count, room - MIN(count, room));
    for (unsigned i = 0; i < count; i++) {
        Value pointer = cell_pointer(p, v, first, i);
        if (pointer && !LLVMIsUndef(values[i]))
            store(p, as_type(p, values[i], v->stored), pointer);
    }
}

/* Only a variable with atomics, or of many bytes, has cells that are wider than its stores. */
static void merge_into_shared(struct pass *p, const struct cells *cells, struct address address,
                              Value kept, Value bits)
{
    Value pointer = cell_pointer(p, cells->memory, distance_in(p, &address, cell_size(cells)), 0);
    if (pointer)
        merge_atomically(p, pointer, kept, bits);
}

static bool is_atomic(Value access)
{
    return !LLVMIsALoadInst(access) && !LLVMIsAStoreInst(access);
}

/* As declared, unless stores are finer than that, or atomics need integers of their own size. */
static Type choose_cell(struct pass *p, const struct variable *v)
{
    Type declared = narrowest_scalar(v->declared);
    uint32_t size = declared && scalar_bits(declared) > 8
                        ? power_of_two_in(8 | size_of(p->module, declared))
                        : 4;
    EACH (access, v->accesses) {
        struct address address = address_of(p, accessed_pointer(*access));
        if (is_atomic(*access))
            return integer_type(p->i32, scalar_bits(accessed_type(*access)));
        if (LLVMIsAStoreInst(*access))
            size = MIN(size, access_grain(p, &address, accessed_type(*access)));
    }
    /* A word for each byte spares the stores their atomics, but a group has little memory. */
    if (v->is_shared && size == 1 && size_of(p->module, v->declared) > MAX_SPREAD_BYTES)
        size = 4;
    return declared && scalar_bits(declared) == 8 * size ? declared
                                                         : integer_type(p->i32, 8 * size);
}

static Value flat_initializer(struct pass *p, uint64_t *initialized, const struct variable *v,
                              Type cell)
{
    Value old = LLVMGetInitializer(v->old);
    if (!old || LLVMIsUndef(old))
        return LLVMGetUndef(v->array);
    if (LLVMIsNull(old))
        return LLVMConstNull(v->array);
    if ((*initialized += member_count(v->array)) > MAX_INITIALIZED_CELLS && !p->stopped)
        fail(p, v->old, "the initializers cannot have more than %d numbers in all",
             MAX_INITIALIZED_CELLS);
    if (p->stopped)
        return LLVMConstNull(v->array);
    Values cells = {0};
    for (uint64_t i = 0; i < member_count(v->array); i++) {
        Value value = i < v->length ? ir_read_constant(p->module, old, cell, i * v->stride)
                                    : LLVMConstNull(cell);
        if (!value || LLVMIsAConstantExpr(value))
            fail(p, v->old, "its initializer must hold only numbers");
        value = p->stopped ? LLVMConstNull(cell) : ir_zero_undefined(value);
        PUSH(p->arena, cells, as_type(p, value, v->stored));
    }
    return LLVMConstArray2(v->stored, cells.at, cells.count);
}

static Value declare_flat(struct pass *p, uint64_t *initialized, const struct variable *v,
                          Type cell)
{
    if (LLVMIsAAllocaInst(v->old))
        return new_variable(p, function_of(v->old), v->array);
    unsigned space = v->is_shared ? GROUPSHARED_SPACE : p->plugin->target->private_space;
    Value flat = LLVMAddGlobalInAddressSpace(p->module, v->array, "", space);
    LLVMSetInitializer(flat, flat_initializer(p, initialized, v, cell));
    LLVMSetGlobalConstant(flat, !v->is_shared && LLVMIsGlobalConstant(v->old));
    LLVMSetLinkage(flat, LLVMInternalLinkage);
    LLVMSetAlignment(flat, scalar_bits(v->stored) / 8);
    return flat;
}

static Value redo_atomic(struct pass *p, const struct cells *cells, struct address address,
                         Value atomic)
{
    Type type = accessed_type(atomic);
    bool fits = scalar_bits(type) == scalar_bits(cells->type) && scalar_bits(type) >= 32 &&
                scalar_bits(type) <= 64 && access_grain(p, &address, type) == cell_size(cells);
    Value pointer =
        fits && is_native_atomic(atomic)
            ? cell_pointer(p, cells->memory, distance_in(p, &address, cell_size(cells)), 0)
            : NULL;
    if (pointer)
        return retarget_atomic(p, atomic, pointer);
    fail(p, atomic, "an atomic must be aligned, lie within its variable, and have at most 64 bits");
    return LLVMGetPoison(LLVMTypeOf(atomic));
}

static void redo_accesses(struct pass *p, const struct variable *v, Type cell)
{
    const struct cells cells = {cell, read_variable, write_variable, .memory = v,
                                .merge = v->is_shared ? merge_into_shared : NULL};
    EACH (access, v->accesses) {
        struct address address = address_of(p, accessed_pointer(*access));
        build_before(p, *access);
        replace_access(*access, is_atomic(*access) ? redo_atomic(p, &cells, address, *access)
                                                   : access_cells(p, &cells, address, *access));
    }
}

static uint64_t spare_size(struct pass *p, const struct variable *v)
{
    uint64_t spare = 0;
    EACH (access, v->accesses) {
        struct address address = address_of(p, accessed_pointer(*access));
        uint64_t size = store_size_of(p->module, accessed_type(*access));
        if (LLVMIsAStoreInst(*access) && needs_clamp(p, v, &address, size))
            spare = MAX(spare, size);
    }
    return spare;
}

/* The vector that the variable is an array of, if it can stay so; else null. */
static Type kept_vector(struct pass *p, const struct variable *v)
{
    Type vector = v->declared;
    while (is_array(vector))
        vector = member_type(vector, 0);
    if (!is_for_our_emitter(p) || !is_among(vector, OF_NUMBERS) || lane_count(vector) < 2 ||
        lane_count(vector) > 4 || !size_of(p->module, v->declared))
        return NULL;
    int64_t stride = (int64_t)size_of(p->module, vector);
    int64_t size = scalar_bits(vector) / 8;
    EACH (access, v->accesses) {
        struct address address = address_of(p, accessed_pointer(*access));
        Type type = accessed_type(*access);
        int64_t inside = (address.offset % stride + stride) % stride;
        if (is_atomic(*access) || scalar_bits(type) != scalar_bits(vector) || inside % size ||
            inside / size + lane_count(type) > lane_count(vector) || !steps_by(&address, stride))
            return NULL;
    }
    return vector;
}

static Value access_lanes(struct pass *p, const struct variable *v, Value element, unsigned first,
                          Value access)
{
    Value lanes[4];
    Type type = accessed_type(access);
    Type own = with_lanes_of(type, scalar_of(v->stored));
    Value value = LLVMIsAStoreInst(access) ? bitcast(p, operand(access, 0), own) : NULL;
    if (own == v->stored) {
        Value whole = element_pointer(p, v->array, v->flat, element);
        return value ? store(p, value, whole) : bitcast(p, load(p, own, whole), type);
    }
    for (unsigned i = 0; i < lane_count(type); i++) {
        Value pointer = ir_build_gep(p->builder, v->array, v->flat,
                                     LIST(u32(p, 0), element, u32(p, first + i)));
        lanes[i] = value ? store(p, lane(p, value, i), pointer) : load(p, scalar_of(own), pointer);
    }
    return value ? access : bitcast(p, from_lanes(p, own, lanes), type);
}

static Value access_vector(struct pass *p, const struct variable *v, Value access)
{
    struct address address = address_of(p, accessed_pointer(access));
    bool is_clamped = needs_clamp(p, v, &address, store_size_of(p->module, accessed_type(access)));
    struct address steps = take_steps(p, &address, v->stride);
    Value element = distance_in(p, &steps, 1);
    if (is_constant_int(element) && constant_u32(element) >= v->length)
        return LLVMIsALoadInst(access) ? LLVMConstNull(LLVMTypeOf(access)) : access;
    if (is_clamped)
        element = at_most(p, element, v->length - (LLVMIsALoadInst(access) != NULL));
    return access_lanes(p, v, element, (unsigned)address.offset / (scalar_bits(v->stored) / 8),
                        access);
}

static void keep_vectors(struct pass *p, uint64_t *initialized, struct variable *v, Type vector)
{
    v->stored = vector;
    v->stride = (uint32_t)size_of(p->module, vector);
    v->length = size_of(p->module, v->declared) / v->stride;
    v->array = LLVMArrayType2(vector, v->length + (spare_size(p, v) > 0));
    v->flat = declare_flat(p, initialized, v, vector);
    ir_take_name(v->flat, v->old);
    EACH (access, v->accesses) {
        build_before(p, *access);
        replace_access(*access, access_vector(p, v, *access));
    }
}

static void flatten(struct pass *p, uint64_t *initialized, struct variable *v)
{
    uint64_t size = size_of(p->module, v->declared);
    if (size > MAX_VARIABLE_SIZE) {
        fail(p, v->old, "a variable cannot be larger than %d bytes", MAX_VARIABLE_SIZE);
        return;
    }
    Type vector = kept_vector(p, v);
    if (vector) {
        keep_vectors(p, initialized, v, vector);
        return;
    }
    Type cell = choose_cell(p, v);
    bool is_declared = cell == narrowest_scalar(v->declared) && scalar_bits(cell) > 8;
    v->stored = is_declared || scalar_bits(cell) >= 32 ? cell : p->i32;
    uint64_t bytes = MAX(scalar_bits(cell) / 8, 1);
    v->stride = (uint32_t)bytes;
    v->length = MAX(ROUND_UP(size, bytes) / bytes, 1);
    v->array = LLVMArrayType2(v->stored, v->length + ROUND_UP(spare_size(p, v), bytes) / bytes);
    v->flat = declare_flat(p, initialized, v, cell);
    ir_take_name(v->flat, v->old);
    redo_accesses(p, v, cell);
}

static void visit(struct pass *p, uint64_t *initialized, Value root, Type declared, bool is_shared)
{
    struct variable v = {root, .declared = declared, .is_shared = is_shared};
    bool is_read = false;
    Values users = final_users(p->arena, root);
    EACH (user, users) {
        if (!accessed_pointer(*user) || !scalar_bits(accessed_type(*user)))
            return;
        is_read |= !LLVMIsAStoreInst(*user);
    }
    v.accesses = users;
    if (is_read)
        flatten(p, initialized, &v);
    else
        EACH (user, users)
            replace_access(*user, *user);
    LLVMReplaceAllUsesWith(root, LLVMGetPoison(LLVMTypeOf(root)));
    (LLVMIsAAllocaInst(root) ? LLVMInstructionEraseFromParent : LLVMDeleteGlobal)(root);
}

static void visit_global(struct pass *p, uint64_t *initialized, Value global)
{
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
    bool is_private = is_own_variable(p, global);
    ir_remove_dead_constant_users(global);
    if ((is_private || space == GROUPSHARED_SPACE) &&
        LLVMTypeIsSized(LLVMGlobalGetValueType(global)))
        visit(p, initialized, global, LLVMGlobalGetValueType(global), !is_private);
}

static void visit_alloca(struct pass *p, uint64_t *initialized, Value variable)
{
    Value count = operand(variable, 0);
    if (is_constant_int(count))
        visit(p, initialized, variable,
              LLVMArrayType2(LLVMGetAllocatedType(variable),
                             MIN(LLVMConstIntGetZExtValue(count), MAX_VARIABLE_SIZE + 1)),
              false);
    else
        fail(p, variable, "a local variable must have a constant size");
}

void flatten_memory(struct pass *p)
{
    if (targets_dxil(p) && is_fragment(p)) {
        join_dimensions(p);
        return;
    }
    Values variables = {0};
    uint64_t *initialized = NEW(p->arena, uint64_t, 1);
    EACH_GLOBAL (global, p->module)
        PUSH(p->arena, variables, global);
    EACH_INSTRUCTION (instruction, p->module)
        if (LLVMIsAAllocaInst(instruction))
            PUSH(p->arena, variables, instruction);
    EACH (variable, variables)
        (LLVMIsAAllocaInst(*variable) ? visit_alloca : visit_global)(p, initialized, *variable);
}
