/* Decides where the lanes of a wave meet again, from the flow graph alone, as a driver must.
 *
 * Blocks are ranked so that every edge but a loop's back edge leads upward, each natural loop is
 * one run of ranks, and its next round comes at the end of that run. Running the lowest rank first,
 * lanes then meet at the first block that they share, go through a loop round by round, and leave
 * it together. A block from which no path leads back to the header is not in the loop. */
#include "program.h"

typedef struct Node {
    Block *block;
    struct Node **predecessors;
    size_t predecessor_count;
    bool is_reached;
    size_t place;       /* In post-order. */
    struct Node *loop;  /* The header of the innermost loop, which for a header is itself. */
    struct Node *outer; /* For a header, that of the loop around its own. */
} Node;

typedef struct {
    const Program *program;
    Node *nodes;
    Node **post_order;
    size_t count;
    unsigned next_rank;
} Graph;

static void visit(Graph *graph, Node *node)
{
    node->is_reached = true;
    for (size_t i = node->block->edge_count; i--;) {
        Node *next = &graph->nodes[node->block->edges[i].target - graph->program->blocks];
        APPEND(next->predecessors, next->predecessor_count, node);
        if (!next->is_reached)
            visit(graph, next);
    }
    node->place = graph->count;
    graph->post_order[graph->count++] = node;
}

static void add_to_loop(Node *header, Node *node)
{
    if (node->loop == header)
        return;
    if (node->place > header->place)
        quit(BAD_INPUT, "a loop has two ways in, which DXIL does not allow");
    node->loop = header;
    for (size_t i = 0; i < node->predecessor_count; i++)
        add_to_loop(header, node->predecessors[i]);
}

static void find_loop(Node *header)
{
    header->outer = header->loop;
    for (size_t i = 0; i < header->predecessor_count; i++) {
        if (header->predecessors[i]->place > header->place)
            continue;
        header->loop = header;
        add_to_loop(header, header->predecessors[i]);
    }
}

/* Without a header, it ranks the whole function. */
static void rank_loop(Graph *graph, const Node *header)
{
    for (size_t i = header ? header->place + 1 : graph->count; i--;) {
        const Node *node = graph->post_order[i];
        if (node->loop == header)
            node->block->rank = graph->next_rank++;
        else if (node->loop == node && node->outer == header)
            rank_loop(graph, node);
    }
    if (header)
        header->block->rank_on_repeat = graph->next_rank++;
}

void rank_blocks(Program *program)
{
    Graph graph = {.program = program,
                   .nodes = allocate(program->block_count, sizeof(Node)),
                   .post_order = allocate(program->block_count, sizeof(Node *))};
    for (size_t i = 0; i < program->block_count; i++)
        graph.nodes[i].block = &program->blocks[i];
    visit(&graph, graph.nodes);
    /* Outer loops come first, so that the inner ones overwrite them. */
    for (size_t i = graph.count; i--;)
        find_loop(graph.post_order[i]);
    rank_loop(&graph, NULL);
}
