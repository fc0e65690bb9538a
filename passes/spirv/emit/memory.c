/* Loads, stores and atomics. A matrix moves whole where that serves several of its vectors. */
#include "common/target.h"
#include "spirv/emit/pointers.h"
#include "spirv/legal/addresses.h"
#include "spirv/legal/blocks.h"
#include "spirv/legal/operations.h"

/* `first` is what a load or a store starts with. In Vulkan's memory model, an access that other
 * threads may see must say so, by the mask `sharing`. */
static Code access_operands(struct emitter *e, Code first, struct pointer pointer,
                            uint32_t alignment, SpvMemoryAccessMask sharing)
{
    bool is_shared = pointer.scope && e->module->has_vulkan_memory;
    Code operands = {0};
    EACH (word, first)
        PUSH(e->arena, operands, *word);
    if (alignment || is_shared)
        PUSH(e->arena, operands,
             (alignment ? SpvMemoryAccessAlignedMask : 0) |
                 (is_shared ? sharing | SpvMemoryAccessNonPrivatePointerMask : 0));
    if (alignment)
        PUSH(e->arena, operands, alignment);
    if (is_shared)
        PUSH(e->arena, operands, spv_word(e->module, pointer.scope));
    return operands;
}

/* Only a device address has an alignment; else that is 0. */
static Id load_through(struct emitter *e, Id type, struct pointer pointer, uint32_t alignment)
{
    Code operands = access_operands(e, (Code){&pointer.id, 1, 0}, pointer, alignment,
                                    SpvMemoryAccessMakePointerVisibleMask);
    return (pointer.is_read_only ? emit_pure : emit_in_block)(e, SpvOpLoad, type, operands.at,
                                                              operands.count);
}

static void store_through(struct emitter *e, struct pointer pointer, Id value, uint32_t alignment)
{
    Code operands = access_operands(e, (Code){(Id[]){pointer.id, value}, 2, 0}, pointer, alignment,
                                    SpvMemoryAccessMakePointerAvailableMask);
    emit_statement(e, SpvOpStore, operands.at, operands.count);
}

static uint32_t stated_alignment(Value access)
{
    return is_device_pointer(accessed_pointer(access)) ? LLVMGetAlignment(access) : 0;
}

static Id accessed_lane(struct emitter *e, Value access)
{
    Value pointer = accessed_pointer(access);
    return operand_of(e, pointer, operand_count(pointer) - 1);
}

/* The IR has two words where the block has a pointer. */
static Id load_both_words(struct emitter *e, Value access, const struct contents *address)
{
    Id pointer =
        load_through(e, address_type(e, address), pointer_to_address(e, access, address), 0);
    return emit_pure(e, SpvOpBitcast, type_of(e, address->type), &pointer, 1);
}

static Id load_address(struct emitter *e, Value load, const struct contents *address)
{
    Id words = load_both_words(e, load, address);
    return is_vector(LLVMTypeOf(load))
               ? words
               : emit_pure(e, SpvOpVectorExtractDynamic, spv_word_type(e->module),
                           WORDS(words, accessed_lane(e, load)));
}

static void store_address(struct emitter *e, Value store, const struct contents *address)
{
    Id words = value_of(e, operand(store, 0));
    if (!is_vector(accessed_type(store)))
        words =
            emit_pure(e, SpvOpVectorInsertDynamic, type_of(e, address->type),
                      WORDS(load_both_words(e, store, address), words, accessed_lane(e, store)));
    Id pointer = emit_pure(e, SpvOpBitcast, address_type(e, address), &words, 1);
    store_through(e, pointer_to_address(e, store, address), pointer, 0);
}

/* Which of its matrix's vectors an access takes; the matrix's count if that varies. */
static unsigned vector_number(const struct contents *matrix, Value access)
{
    Value pointer = accessed_pointer(access);
    Value index = operand(pointer, operand_count(pointer) - 1);
    return is_constant_int(index) ? MIN(constant_u32(index), matrix->count) : matrix->count;
}

static Id load_by_cells(struct emitter *e, Value load)
{
    Id cells[4];
    Type type = LLVMTypeOf(load);
    for (unsigned i = 0; i < lane_count(type); i++) {
        struct pointer cell = pointer_to_cell(e, load, i);
        cells[i] = load_through(e, type_of(e, scalar_of(type)), cell, 0);
    }
    return emit_pure(e, SpvOpCompositeConstruct, type_of(e, type), cells, lane_count(type));
}

static void load_from_matrix(struct emitter *e, Value load, const struct contents *matrix,
                             unsigned first_cell)
{
    Type vector = matrix->element->type;
    struct pointer pointer = pointer_to_matrix(e, load, matrix);
    struct result *result = result_of(e, load);
    Id id = load_through(e, type_in_memory(e, matrix), pointer, 0);
    result->first_lane = first_cell;
    result->goes_by_rows = !matrix->is_row_major;
    result->matrix = matrix->is_row_major
                         ? (struct matrix){id, vector, matrix->count}
                         : (struct matrix){id, LLVMVectorType(scalar_of(vector), matrix->count),
                                           lane_count(vector)};
}

/* The cells of a constant matrix share one load, and may then be put together again for free. */
static bool try_cell_of_matrix(struct emitter *e, Value load)
{
    const struct contents *matrix = matrix_of_cell(e, load);
    Value pointer = accessed_pointer(load);
    if (!matrix)
        return false;
    Value vector = operand(pointer, operand_count(pointer) - 2);
    Value lane = operand(pointer, operand_count(pointer) - 1);
    unsigned length = lane_count(matrix->element->type);
    if (!is_constant_int(vector) || constant_u32(vector) >= matrix->count ||
        !is_constant_int(lane) || constant_u32(lane) >= length)
        return false;
    load_from_matrix(e, load, matrix, constant_u32(vector) * length + constant_u32(lane));
    return true;
}

Id emit_load(struct emitter *e, Value load)
{
    const struct contents *matrix = matrix_accessed(e, load);
    Type type = LLVMTypeOf(load);
    if (address_accessed(e, load))
        return load_address(e, load, address_accessed(e, load));
    if (matrix && vector_number(matrix, load) < matrix->count) {
        load_from_matrix(e, load, matrix, vector_number(matrix, load) * lane_count(type));
        return 0;
    }
    if (try_cell_of_matrix(e, load))
        return 0;
    if (matrix && !matrix->is_row_major)
        return load_by_cells(e, load);
    struct pointer pointer = pointer_for(e, load);
    Id own_type = spv_number_type(e->module, type, pointer.is_signed);
    result_of(e, load)->number = (struct number){
        load_through(e, own_type, pointer, stated_alignment(load)), type, pointer.is_signed};
    return 0;
}

static bool is_same_matrix(Value pointer, Value other)
{
    bool is_same = is_member_pointer(other) && operand_count(other) == operand_count(pointer);
    for (unsigned i = 0; is_same && i + 1 < operand_count(pointer); i++)
        is_same = operand(pointer, i) == operand(other, i);
    return is_same;
}

/* The next or the previous store of the block, if nothing between them touches memory. */
static Value neighbour_of(Value store, Value (*step)(Value))
{
    for (Value other = step(store); other; other = step(other)) {
        if (LLVMIsAStoreInst(other))
            return other;
        const struct operation *operation = operation_of(other);
        if (accessed_pointer(other) || (operation && operation->effects > READS_CONSTANTS))
            break;
    }
    return NULL;
}

/* Finds the stores around this one that write all the vectors of its matrix, in order. */
static bool find_whole_store(const struct contents *matrix, Value store, Value stores[4])
{
    unsigned own = vector_number(matrix, store);
    if (own == matrix->count)
        return false;
    stores[own] = store;
    for (unsigned i = own; i > 0; i--)
        stores[i - 1] = stores[i] ? neighbour_of(stores[i], LLVMGetPreviousInstruction) : NULL;
    for (unsigned i = own + 1; i < matrix->count; i++)
        stores[i] = stores[i - 1] ? neighbour_of(stores[i - 1], LLVMGetNextInstruction) : NULL;
    for (unsigned i = 0; i < matrix->count; i++)
        if (!stores[i] || !is_same_matrix(operand(store, 1), operand(stores[i], 1)) ||
            vector_number(matrix, stores[i]) != i)
            return false;
    return true;
}

static void store_matrix(struct emitter *e, const struct contents *matrix, const Value stores[4])
{
    struct lane cells[16];
    Type vector = accessed_type(stores[0]);
    unsigned length = lane_count(vector);
    for (unsigned i = 0; i < matrix->count; i++)
        for (unsigned k = 0; k < length; k++)
            cells[matrix->is_row_major ? i * length + k : k * matrix->count + i] =
                lane_of(e, operand(stores[i], 0), k);
    unsigned rows = matrix->is_row_major ? length : matrix->count;
    Id whole = gather_matrix(e, scalar_of(vector), cells, rows, length * matrix->count / rows).id;
    store_through(e, pointer_to_matrix(e, stores[0], matrix), whole, 0);
}

static void store_by_cells(struct emitter *e, Value store)
{
    Type type = accessed_type(store);
    for (unsigned i = 0; i < lane_count(type); i++) {
        struct lane cell = lane_of(e, operand(store, 0), i);
        Id value = gather_lanes(e, scalar_of(type), &cell, 1).id;
        store_through(e, pointer_to_cell(e, store, i), value, 0);
    }
}

Id emit_store(struct emitter *e, Value store)
{
    const struct contents *matrix = matrix_accessed(e, store);
    Value stores[4];
    if (address_accessed(e, store)) {
        store_address(e, store, address_accessed(e, store));
    } else if (matrix && find_whole_store(matrix, store, stores)) {
        if (store == stores[matrix->count - 1])
            store_matrix(e, matrix, stores);
    } else if (matrix && !matrix->is_row_major) {
        store_by_cells(e, store);
    } else {
        struct pointer pointer = pointer_for(e, store);
        store_through(e, pointer, value_with_sign(e, operand(store, 0), pointer.is_signed),
                      stated_alignment(store));
    }
    return 0;
}

/* Atomics are relaxed; barriers do the ordering. */
Id emit_atomic(struct emitter *e, Value atomic)
{
    struct spv_module *m = e->module;
    bool compares = LLVMIsAAtomicCmpXchgInst(atomic);
    bool is_in_group =
        LLVMGetPointerAddressSpace(LLVMTypeOf(root_of(operand(atomic, 0)))) == GROUPSHARED_SPACE;
    struct pointer pointer = pointer_for(e, atomic);
    Type type = accessed_type(atomic);
    Id operands[6] = {pointer.id,
                      spv_word(m, is_in_group ? SpvScopeWorkgroup : spv_device_scope(m)),
                      spv_word(m, 0), spv_word(m, 0)};
    size_t count = 3 + compares;
    for (unsigned i = operand_count(atomic); --i;)
        operands[count++] = value_with_sign(e, operand(atomic, i), pointer.is_signed);
    if (scalar_bits(type) == 64)
        spv_require(m, SpvCapabilityInt64Atomics);
    SpvOp opcode =
        compares ? SpvOpAtomicCompareExchange : atomic_opcode(LLVMGetAtomicRMWBinOp(atomic));
    e->writes++;
    result_of(e, atomic)->number = (struct number){
        emit(e, opcode, spv_number_type(m, type, pointer.is_signed), operands, count), type,
        pointer.is_signed};
    return 0;
}

/* A member of what a compare-exchange gives. */
Id emit_exchanged(struct emitter *e, Value extract)
{
    Value atomic = operand(extract, 0);
    struct number old = result_of(e, atomic)->number;
    if (!*LLVMGetIndices(extract))
        return with_sign(e, old, false);
    return emit_pure(e, SpvOpIEqual, type_of(e, LLVMTypeOf(extract)),
                     WORDS(old.id, operand_of(e, atomic, 1)));
}

/* Variables come first in the function. */
Id emit_variable(struct emitter *e, Value variable)
{
    Id type = spv_pointer_type(
        e->module, SpvStorageClassFunction,
        spv_value_type(e->module, LLVMGetAllocatedType(variable), is_signed_variable(e, variable)));
    e->slot = e->slots.at[0];
    return emit(e, SpvOpVariable, type, WORDS(SpvStorageClassFunction));
}
