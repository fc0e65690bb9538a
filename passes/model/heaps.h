/* The descriptor heaps. To the passes a heap is an unbounded range for each type that is taken
 * from it, whose name has the keyword `heap=`. See docs/heaps.md. */
#pragma once

#include "model/handle_type.h"

#define FROM_HEAP "resource.handlefromheap"
#define COUNTER_FROM_HEAP "resource.counterhandlefromheap"

/* Named metadata for Vulkan, with a node for each heap that has its place: its word, its set and
 * its binding. */
#define HEAPS_METADATA "shader.heaps"

/* In DXIL a heap has no registers. Its range lies in this space, which Direct3D reserves. */
#define HEAP_SPACE UINT32_MAX

const char *heap_word(enum heap);     /* Such as "resource". */
const char *heap_variable(enum heap); /* Such as "ResourceDescriptorHeap". */

/* The heap that the keywords of a resource's name speak of. */
enum heap heap_named_by(Value name);
void add_heap_keyword(struct arena *, Value name, enum heap);

/* False if the module does not say where the heap is bound. */
bool read_heap_place(struct arena *, Module, enum heap, uint32_t *set, uint32_t *binding);
