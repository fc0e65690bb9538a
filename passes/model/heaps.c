#include "model/heaps.h"

#include "support/text.h"

#define HEAP_KEYWORD "heap="

static const struct {
    const char *word, *variable;
} heaps[HEAP_COUNT] = {
    [RESOURCE_HEAP] = {"resource", "ResourceDescriptorHeap"},
    [SAMPLER_HEAP] = {"sampler", "SamplerDescriptorHeap"},
    [COUNTER_HEAP] = {"counter", "counter.var.ResourceDescriptorHeap"},
};

const char *heap_word(enum heap heap)
{
    return heaps[heap].word;
}

const char *heap_variable(enum heap heap)
{
    return heaps[heap].variable;
}

enum heap heap_named_by(Value name)
{
    const char *words = LLVMIsAGlobalVariable(name) ? LLVMGetSection(name) : NULL;
    const char *found = words ? strstr(words, HEAP_KEYWORD) : NULL;
    for (enum heap heap = RESOURCE_HEAP; found && heap < HEAP_COUNT; heap++)
        if (after_prefix(found + strlen(HEAP_KEYWORD), heaps[heap].word))
            return heap;
    return NO_HEAP;
}

void add_heap_keyword(struct arena *arena, Value name, enum heap heap)
{
    const char *words = LLVMGetSection(name) ? LLVMGetSection(name) : "";
    LLVMSetSection(
        name, format(arena, "%s%s" HEAP_KEYWORD "%s", words, *words ? " " : "", heaps[heap].word));
}

bool read_heap_place(struct arena *arena, Module module, enum heap heap, uint32_t *set,
                     uint32_t *binding)
{
    Values nodes = named_metadata(arena, module, HEAPS_METADATA);
    EACH (node, nodes) {
        Values fields = metadata_operands(arena, *node);
        if (!fields.count || !same_text(metadata_text(arena, fields.at[0]), heaps[heap].word))
            continue;
        *set = (uint32_t)metadata_number(fields, 1);
        *binding = (uint32_t)metadata_number(fields, 2);
        return true;
    }
    return false;
}
