/* Recognizes nested flow; see structure.h. */
#include "common/flow/structure.h"

struct parser {
    struct map info_of;
    size_t visited;
};

/* Where a sequence stops: before a merge block, after a latch or a return, or at a fault. */
struct end {
    enum { BROKEN, BEFORE_MERGE, AT_LATCH, AT_RETURN } kind;
    Block block;
};

static unsigned predecessor_count(Block block)
{
    unsigned count = 0;
    EACH_USE (use, LLVMBasicBlockAsValue(block))
        count++;
    return count;
}

static bool is_header(const struct parser *parser, Block block)
{
    return ((const struct block_info *)map_get(&parser->info_of, block))->loop == block;
}

static bool is_latch(const struct parser *parser, Block block)
{
    Value branch = LLVMGetBasicBlockTerminator(block);
    const struct block_info *info = map_get(&parser->info_of, block);
    return LLVMGetNumSuccessors(branch) == 2 && LLVMGetSuccessor(branch, 0) == info->loop;
}

static struct end parse_sequence(struct parser *, Block first, unsigned depth);

/* These two return the merge block, or null. */
static Block parse_loop(struct parser *parser, Block header, unsigned depth)
{
    Value branch = LLVMGetBasicBlockTerminator(header);
    if (LLVMGetNumSuccessors(branch) != 1 || predecessor_count(header) != 2 ||
        LLVMGetSuccessor(branch, 0) == header)
        return NULL;
    struct end end = parse_sequence(parser, LLVMGetSuccessor(branch, 0), depth + 1);
    Value back = end.kind == AT_LATCH ? LLVMGetBasicBlockTerminator(end.block) : NULL;
    if (!back || LLVMGetSuccessor(back, 0) != header ||
        predecessor_count(LLVMGetSuccessor(back, 1)) != 1)
        return NULL;
    return LLVMGetSuccessor(back, 1);
}

static Block parse_selection(struct parser *parser, Block header, unsigned depth)
{
    Value branch = LLVMGetBasicBlockTerminator(header);
    struct end left = parse_sequence(parser, LLVMGetSuccessor(branch, 0), depth + 1);
    if (left.kind != BEFORE_MERGE || LLVMGetSuccessor(branch, 0) == LLVMGetSuccessor(branch, 1))
        return NULL;
    struct end right = parse_sequence(parser, LLVMGetSuccessor(branch, 1), depth + 1);
    if (right.kind != BEFORE_MERGE || left.block != right.block ||
        predecessor_count(left.block) != 2)
        return NULL;
    return left.block;
}

static struct end parse_sequence(struct parser *parser, Block block, unsigned depth)
{
    bool is_merge = false;
    while (block && depth <= MAX_NESTING) {
        if (!is_merge && !is_header(parser, block) && predecessor_count(block) > 1)
            return (struct end){BEFORE_MERGE, block};
        Value terminator = LLVMGetBasicBlockTerminator(block);
        parser->visited++;
        if (!LLVMIsABranchInst(terminator))
            return (struct end){LLVMIsAReturnInst(terminator) ? AT_RETURN : BROKEN, block};
        if (!is_header(parser, block) && is_latch(parser, block))
            return (struct end){is_merge ? BROKEN : AT_LATCH, block};
        is_merge = is_header(parser, block) || LLVMIsConditional(terminator);
        if (is_merge)
            block = (is_header(parser, block) ? parse_loop : parse_selection)(parser, block, depth);
        else if (is_header(parser, LLVMGetSuccessor(terminator, 0)) &&
                 is_in_loop(&parser->info_of, block, LLVMGetSuccessor(terminator, 0)))
            break;
        else
            block = LLVMGetSuccessor(terminator, 0);
        if (is_merge && block && is_header(parser, block))
            break;
    }
    return (struct end){BROKEN, NULL};
}

bool is_nested(struct arena *arena, Value function)
{
    if (!is_reducible(arena, function))
        return false;
    struct parser parser = {info_by_block(arena, describe_blocks(arena, function)), 0};
    return parse_sequence(&parser, LLVMGetEntryBasicBlock(function), 0).kind == AT_RETURN &&
           parser.visited == LLVMCountBasicBlocks(function);
}
