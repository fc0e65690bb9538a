#include "common/handles/cbuffer_indices.h"

#include "common/base/webs.h"
#include "common/flow/finalize_linkage.h"
#include "common/target.h"
#include "model/source.h"

/* An ordinary variable of a cbuffer's type: its size to clang's AST, and how much less to DXIL,
 * whose vectors of three lanes have no room for a fourth. */
struct extent {
    uint64_t size, missing, alignment;
};

static struct extent struct_extent(const struct layout *, unsigned *number);

static struct extent extent_of(const struct layout *layout)
{
    uint64_t scalar = scalar_bits(layout->type) / 8;
    uint64_t missing = lane_count(layout->type) == 3 ? scalar : 0;
    if (scalar)
        return (struct extent){lane_count(layout->type) * scalar + missing, missing, scalar};
    if (!layout->element)
        return struct_extent(layout, &(unsigned){0});
    struct extent one = extent_of(layout->element);
    return (struct extent){one.size * layout->count, one.missing * layout->count, one.alignment};
}

/* Also turns `number`, which counts the filler that such a variable has, into one that does not. */
static struct extent struct_extent(const struct layout *layout, unsigned *number)
{
    struct extent all = {.alignment = 1};
    uint64_t end = 0;
    for (unsigned i = 0; i < layout->fields.count; i++) {
        struct extent member = extent_of(layout->fields.at[i].layout);
        uint64_t offset = ROUND_UP(all.size, member.alignment);
        *number -= i < *number && offset != ROUND_UP(end, member.alignment);
        all.size = offset + member.size;
        end = all.size - member.missing;
        all.alignment = MAX(all.alignment, member.alignment);
    }
    all.size = ROUND_UP(all.size, all.alignment);
    return all;
}

/* Clang numbers a member as in an ordinary variable of the struct. */
static unsigned field_meant(struct pass *p, Value gep, Type type, unsigned number)
{
    if (targets_dxil(p) && !LLVMIsLiteralStruct(type) &&
        LLVMGEPGetNoWrapFlags(gep) & LLVMGEPFlagNUW)
        struct_extent(layout_of(p->arena, p->module, type, AS_STATED), &number);
    return number;
}

static void skip_padding(struct pass *p, Value gep)
{
    Type type = LLVMGetGEPSourceElementType(gep);
    Values operands = operands_of(p->arena, gep);
    for (unsigned i = 2; i < operands.count && is_aggregate(type); i++) {
        bool is_struct = is_kind(type, LLVMStructTypeKind);
        unsigned field = is_struct ? field_meant(p, gep, type, constant_u32(operands.at[i])) : 0;
        unsigned index =
            is_struct && !LLVMIsLiteralStruct(type) ? index_of_field(type, field) : field;
        /* Only the copy of a whole struct lacks this flag, and it misplaces members at both ends.
         */
        if (index != field && !(LLVMGEPGetNoWrapFlags(gep) & LLVMGEPFlagNUW))
            fail(p, gep, "clang cannot copy struct %s out of a cbuffer whole; copy each member",
                 type_text(p->arena, type));
        operands.at[i] = is_struct ? u32(p, index) : operands.at[i];
        type = member_type(type, index);
    }
    build_before(p, gep);
    replace_instruction(gep, ir_build_gep(p->builder, LLVMGetGEPSourceElementType(gep),
                                          operands.at[0], operands.at + 1, operands.count - 1));
}

struct cbuffer_indexing repair_field_numbers(struct pass *p, unsigned address_space)
{
    Values geps = {0};
    bool is_optimized = false;
    EACH_INSTRUCTION (gep, p->module) {
        if (LLVMIsAGetElementPtrInst(gep) && is_pointer(LLVMTypeOf(gep)) &&
            LLVMGetPointerAddressSpace(LLVMTypeOf(gep)) == address_space) {
            PUSH(p->arena, geps, gep);
            is_optimized |= LLVMGetGEPSourceElementType(gep) == p->i8;
        }
    }
    /* Its offsets are right, and `ll-upgrade` has put them in bytes. */
    if (is_from_clang(p->arena, p->module, 23))
        return (struct cbuffer_indexing){AS_STATED, true};
    if (!is_from_clang(p->arena, p->module, 22))
        return (struct cbuffer_indexing){AS_INDEXED, is_optimized};
    if (is_optimized)
        return (struct cbuffer_indexing){AS_CLANG_22_INDEXES, true};
    EACH (gep, geps)
        skip_padding(p, *gep);
    return (struct cbuffer_indexing){AS_INDEXED, false};
}

/* The bytes that a user touches through its pointer; 0 if it may reach across members. */
static uint64_t size_used(struct pass *p, Value user)
{
    if (LLVMIsALoadInst(user))
        return is_aggregate(LLVMTypeOf(user)) ? 0 : store_size_of(p->module, LLVMTypeOf(user));
    if (!is_choice(user))
        return 0;
    EACH_USE (use, user)
        if (derived_from(LLVMGetUser(use)))
            return 0;
    return 1;
}

/* A phi must name one value for each block, so its operands are rebuilt once for each. */
static Value rebuilt_operand(struct pass *p, Value user, unsigned index, struct address *address)
{
    for (unsigned i = 0; LLVMIsAPHINode(user) && i < index; i++)
        if (LLVMGetIncomingBlock(user, i) == LLVMGetIncomingBlock(user, index))
            return operand(user, i);
    build_for_operand(p, user, index);
    return pointer_to(p, address);
}

static Type with_four_lanes(Type type)
{
    if (is_array(type))
        return LLVMArrayType2(with_four_lanes(member_type(type, 0)), member_count(type));
    return lane_count(type) == 3 ? LLVMVectorType(scalar_of(type), 4) : type;
}

/* With no producer to go by, an offset that fits no member may count three lanes as four, as LLVM
 * 21 does. */
static bool find_member(struct pass *p, struct relayout task, struct address *address,
                        uint64_t size)
{
    const struct address stated = *address;
    unsigned places = relayout_address(p, &task, address, size);
    if (places || !is_fragment(p))
        return places == 1;
    *address = stated;
    task.from = layout_of(p->arena, p->module, with_four_lanes(task.to->type), AS_INDEXED);
    return relayout_address(p, &task, address, size) == 1;
}

void correct_offsets(struct pass *p, struct cbuffer_indexing indexing, Value member,
                     const struct layout *stated)
{
    struct relayout task = {layout_of(p->arena, p->module, stated->type, indexing.rule), stated,
                            .is_optimized = indexing.is_optimized};
    if (same_layout(task.from, task.to))
        return;
    Values users = final_users(p->arena, member);
    EACH (user, users) {
        for (unsigned i = 0; LLVMIsAInstruction(*user) && i < operand_count(*user); i++) {
            if (root_of(operand(*user, i)) != member)
                continue;
            struct address address = address_of(p, operand(*user, i));
            uint64_t size = size_used(p, *user);
            if (size && find_member(p, task, &address, size))
                LLVMSetOperand(*user, i, rebuilt_operand(p, *user, i, &address));
            else
                fail(p, *user,
                     "cannot tell which part of cbuffer member %s this reads, as the front end's "
                     "offsets differ from the cbuffer's; load the plugin into clang, or give it "
                     "IR made with -disable-llvm-passes",
                     quoted(p->arena, name_of(member)));
        }
    }
}
