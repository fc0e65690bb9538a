#include "common/flow/flow_hints.h"

enum branch_hint branch_hint_numbered(Value terminator, uint64_t number)
{
    if (number == FORCE_CASES)
        return LLVMIsASwitchInst(terminator) ? FORCE_CASES : NO_BRANCH_HINT;
    return number <= FLATTEN_BRANCH ? (enum branch_hint)number : NO_BRANCH_HINT;
}

enum branch_hint branch_hint_of(struct pass *p, Value terminator)
{
    Value node = attached_metadata(terminator, BRANCH_METADATA);
    return node ? branch_hint_numbered(terminator,
                                       metadata_number(metadata_operands(p->arena, node), 1))
                : NO_BRANCH_HINT;
}

void set_branch_hint(struct pass *p, Value terminator, enum branch_hint hint)
{
    /* The branches that stand for a switch at least stay branches. */
    if (hint == FORCE_CASES && !LLVMIsASwitchInst(terminator))
        hint = KEEP_BRANCH;
    if (hint && condition_of(terminator))
        attach_metadata(terminator, BRANCH_METADATA,
                        node_of(p, LIST(string_node(p, BRANCH_METADATA), u32(p, hint))));
}

void copy_hints(Value terminator, Value from)
{
    attach_metadata(terminator, BRANCH_METADATA, attached_metadata(from, BRANCH_METADATA));
    attach_metadata(terminator, LOOP_METADATA, attached_metadata(from, LOOP_METADATA));
}

enum loop_hint loop_hint_of(struct pass *p, Value terminator)
{
    static const struct {
        const char *name;
        enum loop_hint hint;
    } requests[] = {{"llvm.loop.unroll.disable", KEEP_LOOP},
                    {"llvm.loop.unroll.enable", UNROLL_LOOP},
                    {"llvm.loop.unroll.full", UNROLL_LOOP},
                    {"llvm.loop.unroll.count", UNROLL_LOOP},
                    {UNROLL_LATER, UNROLL_LOOP}};
    Values properties = metadata_operands(p->arena, attached_metadata(terminator, LOOP_METADATA));
    for (size_t i = 1; i < properties.count; i++) {
        Values words = metadata_operands(p->arena, properties.at[i]);
        EACH_ROW (request, requests)
            if (words.count && same_text(metadata_text(p->arena, words.at[0]), request->name))
                return metadata_number(words, 1) == 1 ? KEEP_LOOP : request->hint;
    }
    return NO_LOOP_HINT;
}

Block repeated_header(const struct map *info_of, Block block)
{
    Value end = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
        if (is_in_loop(info_of, block, LLVMGetSuccessor(end, i)))
            return LLVMGetSuccessor(end, i);
    return NULL;
}

struct map loop_nodes(struct pass *p, BlockInfos blocks, const struct map *info_of)
{
    struct map nodes = {0};
    EACH (info, blocks) {
        Value node = attached_metadata(LLVMGetBasicBlockTerminator(info->block), LOOP_METADATA);
        Block header = node ? repeated_header(info_of, info->block) : NULL;
        if (header)
            map_put(p->arena, &nodes, header, node);
    }
    return nodes;
}

void run_keeping_hints(struct pass *p, Value function, const char *pipeline)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    struct map loops = loop_nodes(p, blocks, &info_of);
    struct map hints = {0};
    bool has_any = loops.count;
    EACH (info, blocks) {
        enum branch_hint hint = branch_hint_of(p, LLVMGetBasicBlockTerminator(info->block));
        map_put_number(p->arena, &hints, info->block, hint);
        has_any |= hint;
    }
    host_run_stock_on(p->host, function, pipeline);
    if (!has_any)
        return;
    blocks = describe_blocks(p->arena, function);
    info_of = info_by_block(p->arena, blocks);
    EACH (info, blocks) {
        Value end = LLVMGetBasicBlockTerminator(info->block);
        size_t hint = NO_BRANCH_HINT;
        if (!map_get_number(&hints, info->block, &hint)) {
            map_get_number(&hints, info->dominator, &hint);
            map_put_number(p->arena, &hints, info->block, hint);
        }
        set_branch_hint(p, end, (enum branch_hint)hint);
        Block header = repeated_header(&info_of, info->block);
        if (header)
            attach_metadata(end, LOOP_METADATA, map_get(&loops, header));
    }
}
