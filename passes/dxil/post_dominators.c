/* Starts from a tree of shortest ways out, and lifts each block's parent until it lies on all. */
#include "dxil/post_dominators.h"

struct node {
    Block block;
    size_t parent; /* An earlier node. The first stands for having left the function. */
};

struct tree {
    VEC(struct node) nodes;
    struct map numbers;
};

static void add_node(struct arena *arena, struct tree *tree, Block block, size_t parent)
{
    if (map_get_number(&tree->numbers, block, &(size_t){0}))
        return;
    map_put_number(arena, &tree->numbers, block, tree->nodes.count);
    PUSH(arena, tree->nodes, (struct node){block, parent});
}

static size_t common_ancestor(const struct tree *tree, size_t a, size_t b)
{
    while (a != b) {
        size_t *later = a > b ? &a : &b;
        *later = tree->nodes.at[*later].parent;
    }
    return a;
}

static bool lift(const struct tree *tree, struct node *node)
{
    Value terminator = LLVMGetBasicBlockTerminator(node->block);
    size_t old = node->parent;
    size_t next;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        if (map_get_number(&tree->numbers, LLVMGetSuccessor(terminator, i), &next))
            node->parent = common_ancestor(tree, node->parent, next);
    return node->parent != old;
}

struct map post_dominators(struct arena *arena, Value function)
{
    struct tree tree = {0};
    struct map result = {0};
    PUSH(arena, tree.nodes, (struct node){0});
    EACH_BLOCK (block, function)
        if (!LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block)))
            add_node(arena, &tree, block, 0);
    for (size_t i = 1; i < tree.nodes.count; i++)
        EACH_USE (use, LLVMBasicBlockAsValue(tree.nodes.at[i].block))
            if (LLVMIsATerminatorInst(LLVMGetUser(use)))
                add_node(arena, &tree, LLVMGetInstructionParent(LLVMGetUser(use)), i);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 1; i < tree.nodes.count; i++)
            has_changed |= lift(&tree, &tree.nodes.at[i]);
    }
    EACH (node, tree.nodes)
        if (node->parent)
            map_put(arena, &result, node->block, tree.nodes.at[node->parent].block);
    return result;
}
