/* The three reports of a module's resources. They change nothing, and print nothing on an error. */
#include "bridge/printer.h"
#include "dxil/analysis.h"
#include "dxil/passes.h"
#include "dxil/program/program.h"
#include "model/heaps.h"
#include "model/reflection.h"

#include <stdio.h>

static const struct analysis *analysis_to_print(struct pass *p)
{
    if (is_lowered(p->module)) {
        fail(p, NULL, "the module is already lowered; print its resources before 'dxil-lower'");
        return NULL;
    }
    const struct analysis *analysis = resource_analysis(p, ACROSS_THE_MODULE);
    return p->faults->lines.count ? NULL : analysis;
}

static void append_contents(struct pass *p, Text *text, const struct handle_type *type)
{
    if (is_multisampled(type->kind))
        append(p->arena, text, "  Sample Count: %u\n", type->variant);
    if (is_typed(type->kind)) {
        append(p->arena, text, "  Element Type: %s\n  Element Count: %u\n",
               component_name(component_type_of(type)), lane_count(type->contents));
    } else if (type->kind == KIND_STRUCTURED_BUFFER) {
        unsigned alignment = 1;
        if (is_kind(type->contents, LLVMStructTypeKind))
            alignment = LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(p->module), type->contents);
        append(p->arena, text, "  Buffer Stride: %llu\n  Alignment: %d\n",
               (unsigned long long)contents_size(p->arena, p->module, type),
               __builtin_ctz(alignment));
    } else if (type->kind == KIND_CBUFFER) {
        append(p->arena, text, "  CBuffer size: %llu\n",
               (unsigned long long)contents_size(p->arena, p->module, type));
    } else if (type->kind == KIND_SAMPLER || is_feedback(type->kind)) {
        append(p->arena, text, "  %s Type: %s\n",
               type->kind == KIND_SAMPLER ? "Sampler" : "Feedback", variant_name(type));
    }
}

static void append_record(struct pass *p, Text *text, size_t number,
                          const struct resource *resource)
{
    const struct binding *binding = &resource->binding;
    append(p->arena, text, "Binding %zu:\n  Symbol: ptr undef\n  Name: \"%s\"\n", number,
           escaped(p->arena, binding->name));
    if (binding->heap)
        append(p->arena, text, "  Heap: %s\n", heap_word(binding->heap));
    else
        append(p->arena, text,
               "  Binding:\n    Record ID: %u\n    Space: %u\n    Lower Bound: %u\n    Size: %u\n",
               resource->id, binding->space, binding->lower_bound, binding->size);
    append(p->arena, text, "  Class: %s\n  Kind: %s\n", class_name(binding->type.class),
           kind_name(binding->type.kind));
    if (binding->type.class == CLASS_UAV)
        append(p->arena, text, "  Globally Coherent: %d\n  HasCounter: %d\n  IsROV: %d\n",
               binding->type.is_coherent, !!(resource->usage & USE_COUNTER), binding->type.is_rov);
    append_contents(p, text, &binding->type);
    append_text(p->arena, text, "\n");
}

static void print_if_long(Text *text)
{
    if (text->count < BUFSIZ)
        return;
    host_print(text->at);
    text->at[text->count = 0] = 0;
}

/* From each resource of a traced copy to the calls that bind it in the module itself. */
static struct map original_calls(struct pass *p, const struct resources *traced)
{
    struct faults ignored = {.arena = p->arena};
    struct resources direct = find_resources(&ignored, p->module, DIRECTX_REGISTERS);
    struct map calls = {0};
    EACH (each, direct.all) {
        const struct resource *twin = resource_with(traced, &(*each)->binding);
        if (twin)
            map_put(p->arena, &calls, twin, &(*each)->calls);
    }
    return calls;
}

static void append_calls(struct pass *p, Text *text, const struct analysis *analysis)
{
    struct map originals =
        analysis->is_copy ? original_calls(p, &analysis->resources) : (struct map){0};
    struct call_printer *printers[] = {call_printer_create(analysis->module),
                                       call_printer_create(p->module)};
    for (size_t i = 0; i < analysis->resources.all.count; i++) {
        const struct resource *resource = analysis->resources.all.at[i];
        const Values *own = map_get(&originals, resource);
        Values calls = own ? *own : resource->calls;
        char head[40];
        snprintf(head, sizeof head, "Call bound to %zu:", i);
        EACH (call, calls) {
            const char *line = call_printer_print(printers[own != NULL], *call);
            append_text(p->arena, text, head);
            append_text(p->arena, text, line);
            append_text(p->arena, text, "\n");
        }
        print_if_long(text);
    }
    EACH_ROW (printer, printers)
        call_printer_dispose(*printer);
}

void print_resources(struct pass *p)
{
    const struct analysis *analysis = analysis_to_print(p);
    Text text = {0};
    if (!analysis || !analysis->resources.all.count)
        return;
    for (size_t i = 0; i < analysis->resources.all.count; i++) {
        append_record(p, &text, i, analysis->resources.all.at[i]);
        print_if_long(&text);
    }
    append_calls(p, &text, analysis);
    host_print(text.at);
}

void print_resources_as_json(struct pass *p)
{
    const struct analysis *analysis = analysis_to_print(p);
    if (analysis)
        host_print(reflection_json(p->arena, analysis->module, &analysis->resources));
}

void print_resources_as_table(struct pass *p)
{
    if (is_lowered(p->module)) {
        host_print(binding_table(p->arena, read_records(p->arena, p->module)));
        return;
    }
    const struct analysis *analysis = analysis_to_print(p);
    if (analysis)
        host_print(binding_table(p->arena, records_of(p->arena, p->module, &analysis->resources)));
}
