#include "common/memory/cells.h"

#include "common/flow/finalize_linkage.h"
#include "common/target.h"
#include "model/binding.h"
#include "model/texture_call.h"

uint32_t cell_size(const struct cells *cells)
{
    return scalar_bits(cells->type) / 8;
}

uint32_t access_grain(struct pass *p, const struct address *address, Type accessed)
{
    return power_of_two_in(address_factor(p, address) | store_size_of(p->module, accessed));
}

static Type integer_as_wide_as(Type type)
{
    return integer_type(type, scalar_bits(type) * lane_count(type));
}

/* The same bytes as another type. Bits that fill no byte, as in `i1`, are padded with zeros. */
static Value reinterpret(struct pass *p, Value value, Type type)
{
    Type from = LLVMTypeOf(value);
    if (integer_as_wide_as(from) != integer_as_wide_as(type))
        value = resize(p, bitcast(p, value, integer_as_wide_as(from)), integer_as_wide_as(type));
    return bitcast(p, value, type);
}

/* Where a piece smaller than a cell lies: the cell, and the shift within it. */
struct piece {
    struct address cell;
    Value shift;
};

static struct piece locate(struct pass *p, const struct cells *cells, struct address address)
{
    Value byte;
    struct address cell = round_down(p, &address, cell_size(cells), &byte, 1);
    return (struct piece){cell,
                          resize(p, mul(p, byte, u32(p, 8)), integer_as_wide_as(cells->type))};
}

static Value read_bits(struct pass *p, const struct cells *cells, struct address address)
{
    Value cell;
    cells->read(p, cells, address, 1, &cell);
    return as_integer(p, cell);
}

static void write_piece(struct pass *p, const struct cells *cells, struct piece at, Value piece)
{
    Type bits = integer_as_wide_as(cells->type);
    Value mask = shl(p, resize(p, LLVMConstAllOnes(LLVMTypeOf(piece)), bits), at.shift);
    Value others = with_constant(p, LLVMXor, mask, -1);
    Value placed = shl(p, resize(p, piece, bits), at.shift);
    if (cells->merge) {
        cells->merge(p, cells, at.cell, others, placed);
        return;
    }
    Value kept = bit_and(p, read_bits(p, cells, at.cell), others);
    Value cell = bitcast(p, bit_or(p, kept, placed), cells->type);
    cells->write(p, cells, at.cell, 1, &cell);
}

struct cut {
    Type piece;
    unsigned size, count;
    Value *pieces;
};

static struct cut cut_for(struct pass *p, const struct cells *cells, struct address address,
                          Type type)
{
    uint32_t grain = cells->is_unaligned ? power_of_two_in(store_size_of(p->module, type))
                                         : access_grain(p, &address, type);
    unsigned size = MIN(grain, cell_size(cells));
    unsigned count = (unsigned)store_size_of(p->module, type) / size;
    return (struct cut){size == cell_size(cells) ? cells->type : integer_type(type, 8 * size), size,
                        count, NEW(p->arena, Value, count)};
}

Value read_cells(struct pass *p, const struct cells *cells, struct address address, Type type)
{
    struct cut cut = cut_for(p, cells, address, type);
    if (cut.piece == cells->type)
        cells->read(p, cells, address, cut.count, cut.pieces);
    for (unsigned i = 0; cut.piece != cells->type && i < cut.count; i++) {
        struct piece at = locate(p, cells, advanced(address, (int64_t)i * cut.size));
        cut.pieces[i] = resize(p, lshr(p, read_bits(p, cells, at.cell), at.shift), cut.piece);
    }
    return reinterpret(p, from_lanes(p, sequence_of(cut.piece, cut.count), cut.pieces), type);
}

void write_cells(struct pass *p, const struct cells *cells, struct address address, Value value)
{
    struct cut cut = cut_for(p, cells, address, LLVMTypeOf(value));
    value = reinterpret(p, value, sequence_of(cut.piece, cut.count));
    for (unsigned i = 0; i < cut.count; i++)
        cut.pieces[i] = lane(p, value, i);
    if (cut.piece == cells->type)
        cells->write(p, cells, address, cut.count, cut.pieces);
    for (unsigned i = 0; cut.piece != cells->type && i < cut.count; i++)
        write_piece(p, cells, locate(p, cells, advanced(address, (int64_t)i * cut.size)),
                    cut.pieces[i]);
}

Value access_cells(struct pass *p, const struct cells *cells, struct address address, Value access)
{
    if (LLVMIsALoadInst(access))
        return read_cells(p, cells, address, LLVMTypeOf(access));
    write_cells(p, cells, address, operand(access, 0));
    return access;
}

Value retarget_atomic(struct pass *p, Value atomic, Value pointer)
{
    if (is_float(accessed_type(atomic)) &&
        LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpXchg) {
        Value old = LLVMBuildAtomicRMWSyncScope(
            p->builder, LLVMAtomicRMWBinOpXchg, pointer, as_integer(p, operand(atomic, 1)),
            LLVMGetOrdering(atomic), LLVMGetAtomicSyncScopeID(atomic));
        return bitcast(p, old, LLVMTypeOf(atomic));
    }
    Value copy = copy_instruction(p, atomic);
    LLVMSetOperand(copy, 0, pointer);
    return copy;
}

void set_pointer(Value user, unsigned position, Value pointer)
{
    Value old = operand(user, position);
    LLVMSetOperand(user, position, pointer);
    while (LLVMIsAInstruction(old) && derived_from(old) && !LLVMGetFirstUse(old)) {
        Value base = derived_from(old);
        LLVMInstructionEraseFromParent(old);
        old = base;
    }
}

bool is_own_variable(struct pass *p, Value root)
{
    if (!LLVMIsAGlobalVariable(root))
        return LLVMIsAAllocaInst(root);
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(root));
    return !LLVMIsDeclaration(root) && !after_prefix(name_of(root), "llvm.") &&
           (space == 0 || space == p->plugin->target->private_space);
}

struct address from_first_element(struct pass *p, struct address address, int64_t stride)
{
    Value element = operand(address.root, 1);
    address.root = copy_instruction(p, address.root);
    LLVMSetOperand(address.root, 1, u32(p, 0));
    return with_term(p, address, element, stride);
}

static const char *atomic_problem(Value atomic)
{
    Type type = accessed_type(atomic);
    if (is_vector(type) || (scalar_bits(type) != 32 && scalar_bits(type) != 64))
        return "takes atomic operations on 32 and 64 bits only";
    return NULL;
}

/* LLVM's tests store to such buffers, and `dxil-op-lower` refuses the call that this becomes. */
static bool is_left_to_lowering(struct pass *p, Value access, Value handle)
{
    return targets_dxil(p) && LLVMIsAStoreInst(access) &&
           type_of_handle(handle).class == CLASS_SRV && is_fragment(p);
}

const char *resource_access_problem(struct pass *p, Value access, Value handle)
{
    const char *problem = NULL;
    if (!scalar_bits(accessed_type(access)))
        problem = "holds only numbers";
    else if (lane_count(LLVMTypeOf(operand(root_of(accessed_pointer(access)), 1))) !=
             axis_count(type_of_handle(handle).kind) + is_layered(type_of_handle(handle).kind))
        problem = "has another number of dimensions than its index";
    else if (!LLVMIsALoadInst(access) && type_of_handle(handle).class != CLASS_UAV &&
             !is_left_to_lowering(p, access, handle))
        problem = "is read-only";
    else if (!LLVMIsALoadInst(access) && !LLVMIsAStoreInst(access))
        problem = atomic_problem(access);
    return problem ? format(p->arena, "resource %s %s", handle_label(p->arena, handle), problem)
                   : NULL;
}

Values resource_accesses(struct pass *p)
{
    Values accesses = {0};
    EACH_INSTRUCTION (access, p->module)
        if (accessed_pointer(access) && is_resource_pointer(root_of(accessed_pointer(access))))
            PUSH(p->arena, accesses, access);
    return accesses;
}

Type with_status(struct pass *p, Type type)
{
    return LLVMStructTypeInContext(p->context, (Type[]){type, p->i1}, 2, false);
}
