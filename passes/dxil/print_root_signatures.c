/* Prints each function's root signature as LLVM's back end does. It changes nothing, and prints
 * nothing on an error. Under the name of upstream's analysis, it only reports the errors. */
#include "dxil/container/container.h"
#include "dxil/passes.h"

static void append_range(struct arena *arena, Text *text, const struct root_range *r,
                         bool has_flags)
{
    append(arena, text,
           "  - Range Type: %s\n    Register Space: %u\n    Base Shader Register: %u\n"
           "    Num Descriptors: %u\n    Offset In Descriptors From Table Start: %u\n",
           range_name(r->class), r->space, r->first, r->count, r->offset);
    if (has_flags)
        append(arena, text, "    Flags: %u\n", r->flags);
}

static void append_parameter(struct arena *arena, Text *text, const struct root_element *e,
                             bool has_flags)
{
    static const char *const kinds[] = {"DescriptorTable", "Constants32Bit", "CBV", "SRV", "UAV"};
    static const char *const stages[] = {"All",      "Vertex", "Hull",          "Domain",
                                         "Geometry", "Pixel",  "Amplification", "Mesh"};
    append(arena, text, "- Parameter Type: %s\n  Shader Visibility: %s\n", kinds[e->kind],
           stages[e->visibility]);
    if (e->kind == ROOT_TABLE) {
        append(arena, text, "  NumRanges: %zu\n", e->ranges.count);
        EACH (r, e->ranges)
            append_range(arena, text, r, has_flags);
        return;
    }
    append(arena, text, "  Register Space: %u\n  Shader Register: %u\n", e->ranges.at->space,
           e->ranges.at->first);
    if (e->kind == ROOT_CONSTANTS)
        append(arena, text, "  Num 32 Bit Values: %u\n", e->constants);
    else if (has_flags)
        append(arena, text, "  Flags: %u\n", e->ranges.at->flags);
}

static void append_signature(struct arena *arena, Text *text, const struct root_signature *s)
{
    struct root_header header;
    memcpy(&header, root_signature_part(arena, s).at, sizeof header);
    append(arena, text,
           "Definition for %s:\nFlags: 0x%06x\nVersion: %u\nRootParametersOffset: %u\n"
           "NumParameters: %u\n",
           quoted(arena, s->function ? name_of(s->function) : ""), header.flags, header.version,
           header.parameters_offset, header.parameters);
    EACH (e, s->elements)
        if (e->kind != STATIC_SAMPLER)
            append_parameter(arena, text, e, s->version != ROOT_VERSION_1_0);
    append(arena, text, "NumStaticSamplers: %u\nStaticSamplersOffset: %u\n", header.samplers,
           header.samplers ? header.samplers_offset : 0);
}

void check_root_signatures(struct pass *p)
{
    read_root_signatures(p->faults, p->module);
}

void print_root_signatures(struct pass *p)
{
    RootSignatures all = read_root_signatures(p->faults, p->module);
    if (p->faults->lines.count)
        return;
    Text text = {0};
    append_text(p->arena, &text, "Root Signature Definitions\n");
    EACH (signature, all)
        append_signature(p->arena, &text, signature);
    host_print(text.at);
}
