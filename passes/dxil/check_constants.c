/* Refuses two mistakes that show only after inlining, as DXC does for DXIL: an `[unroll]` loop that
 * nothing known ends, and a known index beyond what `!shader.length` states for its GEP.
 * Needs SSA values, and the option `checked-constants`. Changes nothing.
 * It runs before the optimizer, so it speaks only where it is sure, also that the code is live. */
#include "common/base/address.h"
#include "common/flow/flow_hints.h"
#include "model/source.h"

enum { MAX_DEPTH = 6 };

/* Neither is set where the optimizer might still find a constant. */
struct knowledge {
    Value constant;
    bool varies;
};

struct flow {
    struct pass *p;
    struct map info_of, requests; /* The second has a branch back to each hinted header. */
    bool enters_any_loop;         /* A counter has its first value also without `[unroll]`. */
};

static struct knowledge know(const struct flow *, Value, unsigned depth);

static enum loop_hint hint_at(const struct flow *f, Block header)
{
    Value latch = map_get(&f->requests, header);
    return latch ? loop_hint_of(f->p, latch) : NO_LOOP_HINT;
}

/* Its value in the first round. Only plain steps keep a start that varies from becoming known. */
static struct knowledge know_counter(const struct flow *f, Value phi, unsigned depth)
{
    Block header = LLVMGetInstructionParent(phi);
    enum loop_hint hint = hint_at(f, header);
    if (LLVMCountIncoming(phi) != 2 || !is_in_loop(&f->info_of, header, header) ||
        (hint == NO_LOOP_HINT && !f->enters_any_loop))
        return (struct knowledge){0};
    unsigned back = is_in_loop(&f->info_of, LLVMGetIncomingBlock(phi, 1), header);
    Value next = LLVMGetIncomingValue(phi, back);
    if (opcode_of(next) != LLVMAdd || operand(next, 0) != phi || !is_constant_int(operand(next, 1)))
        return (struct knowledge){0};
    return hint == KEEP_LOOP ? (struct knowledge){.varies = true}
                             : know(f, LLVMGetIncomingValue(phi, !back), depth + 1);
}

static bool comes_from_outside(Value value)
{
    static const char *const sources[] = {"resource.", "stage.", "thread.id", "group.id"};
    const char *callee = callee_name(LLVMIsALoadInst(value) ? root_of(operand(value, 0)) : value);
    EACH_ROW (source, sources)
        if (strstr(callee, *source))
            return true;
    return false;
}

static struct knowledge know_pair(const struct flow *f, Value value, unsigned depth)
{
    struct knowledge a = know(f, operand(value, 0), depth + 1);
    struct knowledge b = know(f, operand(value, 1), depth + 1);
    LLVMBuilderRef folder = f->p->builder;
    if (!a.constant || !b.constant || LLVMIsACallInst(value))
        return (struct knowledge){.varies = (a.varies && b.constant) || (b.varies && a.constant)};
    return (struct knowledge){
        .constant =
            LLVMIsAICmpInst(value)
                ? LLVMBuildICmp(folder, LLVMGetICmpPredicate(value), a.constant, b.constant, "")
                : LLVMBuildBinOp(folder, opcode_of(value), a.constant, b.constant, "")};
}

static struct knowledge know(const struct flow *f, Value value, unsigned depth)
{
    LLVMOpcode opcode = opcode_of(value);
    if (is_constant_int(value))
        return (struct knowledge){.constant = value};
    if (depth > MAX_DEPTH || !LLVMIsAInstruction(value))
        return (struct knowledge){0};
    if (opcode == LLVMPHI)
        return know_counter(f, value, depth);
    if (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMICmp ||
        is_call_to(value, "llvm.umin") || is_call_to(value, "llvm.smin"))
        return know_pair(f, value, depth);
    if (opcode == LLVMExtractElement || opcode == LLVMExtractValue || opcode == LLVMFreeze)
        return (struct knowledge){.varies = know(f, operand(value, 0), depth + 1).varies};
    return (struct knowledge){.varies = comes_from_outside(value)};
}

static bool may_be_dead(struct flow f, const struct block_info *info)
{
    f.enters_any_loop = true;
    for (Block block = info->block; info->dominator;) {
        info = map_get(&f.info_of, info->dominator);
        Value end = LLVMGetBasicBlockTerminator(info->block);
        struct knowledge test =
            condition_of(end) ? know(&f, condition_of(end), 0) : (struct knowledge){.varies = true};
        if (test.varies || (info->loop && !is_in_loop(&f.info_of, block, info->loop)))
            continue;
        for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
            bool is_taken =
                test.constant && LLVMIsABranchInst(end) && LLVMIsNull(test.constant) == !!i;
            if (!is_taken && dominates(&f.info_of, LLVMGetSuccessor(end, i), block))
                return true;
        }
    }
    return false;
}

static bool leaves(const struct flow *f, Value end, Block header)
{
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
        if (!is_in_loop(&f->info_of, LLVMGetSuccessor(end, i), header))
            return true;
    return false;
}

static void check_loop(struct flow f, BlockInfos blocks, const struct block_info *head)
{
    Value test = NULL;
    f.enters_any_loop = true;
    EACH (info, blocks) {
        Value end = LLVMGetBasicBlockTerminator(info->block);
        if (!is_in_loop(&f.info_of, info->block, head->block) || !leaves(&f, end, head->block))
            continue;
        /* A test under another branch may be the way out of a loop that counts elsewhere. */
        test = info->block == head->block ? condition_of(end) : NULL;
        if (!test || !know(&f, test, 0).varies)
            return;
    }
    if (test && !may_be_dead(f, head))
        fail(f.p, test,
             "this loop cannot be unrolled, since its number of rounds is not known; give the most "
             "with [unroll(n)], or drop the attribute");
}

static void check_index(const struct flow *f, const struct block_info *info, Value gep)
{
    Value stated = attached_metadata(gep, LENGTH_METADATA);
    Values length = stated ? metadata_operands(f->p->arena, stated) : (Values){0};
    if (length.count != 1 || !is_constant_int(length.at[0]))
        return;
    Value index = know(f, operand(gep, operand_count(gep) - 1), 0).constant;
    if (index && constant_u32(index) >= constant_u32(length.at[0]) && !may_be_dead(*f, info))
        fail(f->p, gep, "the index %d is out of bounds: there are %u elements",
             (int32_t)constant_u32(index), constant_u32(length.at[0]));
}

void check_constants(struct pass *p)
{
    if (!module_option(p->arena, p->module, CHECKED_CONSTANTS))
        return;
    EACH_FUNCTION (function, p->module) {
        BlockInfos blocks = describe_blocks(p->arena, function);
        struct flow f = {p, .info_of = info_by_block(p->arena, blocks)};
        EACH (info, blocks) {
            Block header = repeated_header(&f.info_of, info->block);
            if (header && loop_hint_of(p, LLVMGetBasicBlockTerminator(info->block)))
                map_put(p->arena, &f.requests, header, LLVMGetBasicBlockTerminator(info->block));
        }
        EACH (info, blocks) {
            if (hint_at(&f, info->block) == UNROLL_LOOP)
                check_loop(f, blocks, info);
            EACH_IN_BLOCK (instruction, info->block)
                if (LLVMIsAGetElementPtrInst(instruction))
                    check_index(&f, info, instruction);
        }
    }
}
