#include "shader.h"

#include <stdlib.h>
#include <string.h>

enum { ENTRY_FUNCTION = 0, ENTRY_RESOURCES = 3, ENTRY_TAGS };
enum { TAG_THREADS = 4, TAG_WAVE_SIZE = 11, TAG_WAVE_RANGE = 23, TAG_STRIDE = 1 };
enum { RANGE_ID = 0, RANGE_SPACE = 3, RANGE_FIRST, RANGE_COUNT, RANGE_KIND };
enum { SRV_TAGS = 8, UAV_TAGS = 10, MAX_THREADS = 1024 };

static _Noreturn void malformed(void)
{
    quit(BAD_INPUT, "the module's DXIL metadata is missing or malformed");
}

/* DXIL writes an empty list as null. */
static unsigned length(LLVMValueRef node)
{
    if (node && !LLVMIsAMDNode(node))
        malformed();
    return node ? LLVMGetMDNodeNumOperands(node) : 0;
}

static LLVMValueRef field(LLVMValueRef node, unsigned index)
{
    if (index >= length(node))
        malformed();
    LLVMValueRef *fields = allocate(length(node), sizeof *fields);
    LLVMGetMDNodeOperands(node, fields);
    LLVMValueRef found = fields[index];
    free(fields);
    return found;
}

static uint32_t number(LLVMValueRef value)
{
    if (!value || !LLVMIsAConstantInt(value))
        malformed();
    return LLVMConstIntGetZExtValue(value);
}

static LLVMValueRef tagged(LLVMValueRef list, unsigned tag)
{
    for (unsigned i = 0; i < length(list); i += 2)
        if (number(field(list, i)) == tag)
            return field(list, i + 1);
    return NULL;
}

static LLVMValueRef only_node(LLVMModuleRef module, const char *name)
{
    LLVMValueRef node;
    if (LLVMGetNamedMetadataNumOperands(module, name) != 1)
        malformed();
    LLVMGetNamedMetadataOperands(module, name, &node);
    return node;
}

static void check_kind(const Range *range)
{
    if (range->kind < KIND_TEXTURE_1D || range->kind > KIND_SAMPLER)
        quit(UNSUPPORTED, "resources of kind %u", range->kind);
}

static Range read_range(enum register_class class, LLVMValueRef record)
{
    Range range = {.class = class,
                   .kind = class == CLASS_CBUFFER ? KIND_CBUFFER : KIND_SAMPLER,
                   .id = number(field(record, RANGE_ID)),
                   .space = number(field(record, RANGE_SPACE)),
                   .first = number(field(record, RANGE_FIRST)),
                   .count = number(field(record, RANGE_COUNT))};
    if (class == CLASS_SRV || class == CLASS_UAV)
        range.kind = number(field(record, RANGE_KIND));
    check_kind(&range);
    if (range.kind == KIND_STRUCTURED_BUFFER) {
        LLVMValueRef tags = field(record, class == CLASS_SRV ? SRV_TAGS : UAV_TAGS);
        range.stride = number(tagged(tags, TAG_STRIDE));
    }
    return range;
}

static void read_ranges(Shader *shader, LLVMValueRef lists)
{
    for (unsigned class = 0; class < length(lists) && class <= CLASS_SAMPLER; class++) {
        LLVMValueRef list = field(lists, class);
        for (unsigned i = 0; i < length(list); i++)
            APPEND(shader->ranges, shader->range_count, read_range(class, field(list, i)));
    }
}

static Range range_in_heap(LLVMValueRef properties)
{
    enum { UAV_BIT = 12 };
    Range range = {.count = UINT32_MAX, .is_in_heap = true};
    if (!LLVMIsAConstant(properties))
        malformed();
    for (unsigned i = 0; i < COUNT(range.properties); i++)
        range.properties[i] = number(LLVMGetAggregateElement(properties, i));
    range.kind = range.properties[0] & UINT8_MAX;
    range.class = range.properties[0] >> UAV_BIT & 1 ? CLASS_UAV : CLASS_SRV;
    if (range.kind == KIND_CBUFFER || range.kind == KIND_SAMPLER)
        range.class = range.kind == KIND_CBUFFER ? CLASS_CBUFFER : CLASS_SAMPLER;
    range.stride = range.kind == KIND_STRUCTURED_BUFFER ? range.properties[1] : 0;
    check_kind(&range);
    return range;
}

/* The metadata says nothing of what lies in a heap. */
static void read_annotations(Shader *shader, LLVMModuleRef module)
{
    enum { PROPERTIES = 2 };
    LLVMValueRef annotate = LLVMGetNamedFunction(module, "dx.op.annotateHandle");
    if (!annotate || !LLVMGetNamedFunction(module, "dx.op.createHandleFromHeap"))
        return;
    for (LLVMUseRef use = LLVMGetFirstUse(annotate); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
        if (!call || LLVMGetNumArgOperands(call) <= PROPERTIES)
            malformed();
        APPEND(shader->ranges, shader->range_count,
               range_in_heap(LLVMGetOperand(call, PROPERTIES)));
    }
}

static void read_threads(Shader *shader, LLVMValueRef counts)
{
    uint64_t total = 1;
    for (unsigned i = 0; i < COUNT(shader->threads); i++) {
        shader->threads[i] = number(field(counts, i));
        total *= shader->threads[i];
        if (total < 1 || total > MAX_THREADS)
            quit(BAD_INPUT, "a group must have 1 to %d threads", MAX_THREADS);
    }
}

static void read_wave_sizes(Shader *shader, LLVMValueRef tags)
{
    LLVMValueRef range = tagged(tags, TAG_WAVE_RANGE);
    LLVMValueRef sizes = range ? range : tagged(tags, TAG_WAVE_SIZE);
    shader->min_wave_size = sizes ? number(field(sizes, 0)) : MIN_WAVE_SIZE;
    shader->max_wave_size = sizes ? shader->min_wave_size : MAX_WAVE_SIZE;
    if (range && number(field(range, 1)))
        shader->max_wave_size = number(field(range, 1));
    if (!is_wave_size(shader->min_wave_size) || !is_wave_size(shader->max_wave_size))
        malformed();
}

static void check_denormal_mode(LLVMValueRef entry)
{
    static const char key[] = "fp32-denorm-mode", preserve[] = "preserve";
    LLVMAttributeRef mode =
        LLVMGetStringAttributeAtIndex(entry, LLVMAttributeFunctionIndex, key, strlen(key));
    unsigned size = 0;
    const char *text = mode ? LLVMGetStringAttributeValue(mode, &size) : "";
    if (size == strlen(preserve) && !memcmp(text, preserve, size))
        quit(UNSUPPORTED, "preserving denormals");
}

Shader describe_shader(LLVMModuleRef module)
{
    LLVMValueRef model = only_node(module, "dx.shaderModel"), name = field(model, 0);
    unsigned size;
    const char *stage = name ? LLVMGetMDString(name, &size) : NULL;
    if (!stage)
        malformed();
    if (size != 2 || memcmp(stage, "cs", 2) != 0)
        quit(UNSUPPORTED, "the stage %.*s", (int)size, stage);

    LLVMValueRef entry = only_node(module, "dx.entryPoints");
    Shader shader = {.entry = field(entry, ENTRY_FUNCTION), .minor_model = number(field(model, 2))};
    if (!shader.entry || !LLVMIsAFunction(shader.entry) || LLVMIsDeclaration(shader.entry))
        malformed();
    check_denormal_mode(shader.entry);
    read_ranges(&shader, field(entry, ENTRY_RESOURCES));
    read_annotations(&shader, module);
    read_threads(&shader, tagged(field(entry, ENTRY_TAGS), TAG_THREADS));
    read_wave_sizes(&shader, field(entry, ENTRY_TAGS));
    return shader;
}
