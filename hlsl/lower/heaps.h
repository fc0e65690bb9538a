/* ResourceDescriptorHeap and SamplerDescriptorHeap. An element of one is just its index, until it
 * is cast to a resource. */
#pragma once

#include "hlsl/lower/lowering.h"
#include "model/heaps.h"

/* A cast from a heap. Its call gets a name when all code is lowered. */
struct heap_access {
    Expr cast;
    Value call;
};

struct heaps {
    const struct resource_tree *trees[HEAP_COUNT];
    VEC(struct heap_access) accesses;
};

/* For a heap or an element of one; else NO_HEAP. */
enum heap heap_of(TypeRef);
bool is_heap_access(Expr);

struct place heap_place(struct lowering *, TypeRef heap, Token);
struct place lower_heap_access(struct lowering *, Expr cast);

/* What the lowered functions and the initializers of all globals do with the heaps. */
struct heap_survey {
    Token first_mention[HEAP_COUNT];
    struct map nodes;
};

struct heap_survey survey_heaps(struct lowering *);

/* Of IS_COHERENT, IS_UNORM and IS_SNORM, those that what the cast gives is later declared with. */
unsigned modifiers_wanted(const struct heap_survey *, Expr cast);

/* Ends the lowering of the accesses. */
struct heap_survey name_heap_accesses(struct lowering *);

/* In resources.c: the string that names a resource, with its keywords and contents. */
Value describe_descriptor(struct lowering *, const struct descriptor *);
