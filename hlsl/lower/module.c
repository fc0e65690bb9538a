/* The module: its target, and the functions that are reached, one after another. */
#include "hlsl/base/literals.h"
#include "hlsl/check/mangling.h"
#include "hlsl/lower/libraries.h"
#include "hlsl/lower/lowering.h"
#include "model/source.h"

#include <stdlib.h>

static const struct plugin dialects[] = {{.dialect = "dx"}, {.dialect = "spv"}};

static const char *const data_layouts[] = {
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:"
    "32:32-v192:64:64",
    "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:"
    "64-G10"};

static void add_flag(struct lowering *l, LLVMModuleFlagBehavior on_conflict, const char *key,
                     uint32_t value)
{
    LLVMAddModuleFlag(l->p->module, on_conflict, key, strlen(key),
                      LLVMValueAsMetadata(u32(l->p, value)));
}

static void start_lines(struct lowering *l)
{
    const char *path = l->s->options->path;
    l->lines = LLVMCreateDIBuilder(l->p->module);
    LLVMDIBuilderCreateCompileUnit(l->lines, LLVMDWARFSourceLanguageC_plus_plus,
                                   LLVMDIBuilderCreateFile(l->lines, path, strlen(path), ".", 1),
                                   "", 0, false, "", 0, 0, "", 0, LLVMDWARFEmissionLineTablesOnly,
                                   0, false, false, "", 0, "", 0);
    add_flag(l, LLVMModuleFlagBehaviorWarning, "Debug Info Version", LLVMDebugMetadataVersion());
}

static void describe_module(struct lowering *l)
{
    struct pass *p = l->p;
    const struct sp_hlsl_options *o = l->s->options;
    LLVMAddNamedMetadataOperand(p->module, "llvm.ident",
                                node_of(p, LIST(string_node(p, "shader-passes " PROJECT_VERSION))));
    for (const char *const *name = o->for_vulkan.extensions; name && *name; name++)
        LLVMAddNamedMetadataOperand(p->module, "shader.extensions",
                                    node_of(p, LIST(string_node(p, *name))));
    const struct {
        bool is_wanted;
        const char *word;
    } options[] = {{true, LOOPS_AS_WRITTEN},
                   {true, format(l->arena, FINAL_LAYOUT "%s", layout_name(l))},
                   {l->s->is_for_vulkan, TRUSTED_INDICES},
                   {!l->s->is_for_vulkan && !o->has_16_bit_types, MINIMUM_PRECISION},
                   {!l->s->is_for_vulkan && l->s->version > HLSL_2016, CHECKED_CONSTANTS},
                   {o->for_vulkan.preserves_interface, WHOLE_INTERFACE},
                   {o->vulkan && after_prefix(o->vulkan, "universal"), WITH_EXPORTS},
                   {o->for_vulkan.reflects, NAMED_SEMANTICS},
                   {o->for_vulkan.orders_locations_by_name, LOCATIONS_BY_NAME},
                   {o->packs_signatures_tightly, TIGHT_SIGNATURES}};
    EACH_ROW (option, options)
        if (option->is_wanted)
            LLVMAddNamedMetadataOperand(p->module, OPTIONS_METADATA,
                                        node_of(p, LIST(string_node(p, option->word))));
    if (o->validator)
        LLVMAddNamedMetadataOperand(
            p->module, "dx.valver",
            node_of(p, LIST(u32(p, 1), u32(p, (uint32_t)strtoul(o->validator + 2, NULL, 10)))));
    if (o->has_16_bit_types && !l->s->is_for_vulkan)
        add_flag(l, LLVMModuleFlagBehaviorError, "dx.nativelowprec", 1);
    if (o->resources_may_alias && !l->s->is_for_vulkan)
        add_flag(l, LLVMModuleFlagBehaviorError, "dx.resmayalias", 1);
    if (o->has_source_lines)
        start_lines(l);
}

/* The order is DXC's, since counters are numbered as they are met. */
static void lower_reached(struct lowering *l)
{
    while (!l->s->has_stopped && (l->lowered_functions < l->queue.count ||
                                  l->lowered_variables < l->uninitialized.count)) {
        if (l->lowered_variables < l->uninitialized.count)
            lower_initializer(l, l->uninitialized.at[l->lowered_variables++]);
        else
            lower_version(l, l->queue.at[l->lowered_functions++]);
    }
}

/* As in DXC, only a ray shader's is mangled, and only in DXIL. */
static const char *entry_name(struct lowering *l, const struct function *f)
{
    const struct annotation *named = annotation_of(f->result.annotations, A_SHADER);
    return makes_dxil_library(l) && stage_has(stage_named(named->text), TRACES_RAYS)
               ? mangled_function(l->arena, f)
               : f->result.name->text;
}

/* These come first, so that the variables that exist are those that they reach. */
static void lower_linked_exports(struct lowering *l)
{
    EACH (f, l->program->exports)
        lower_linked_export(l, *f);
    lower_reached(l);
    EACH (each, l->program->globals) {
        const struct variable *v = *each;
        if (v->storage == IN_STATIC && v->label.type->plain->holds_objects && !v->is_read_only &&
            map_get(&l->globals, v))
            cannot(l, v->label.at,
                   "an exported function reaches '%s', a static variable that holds a resource; "
                   "make it local, or use the resource itself",
                   v->full_name);
    }
}

static void describe_library(struct lowering *l)
{
    lower_subobjects(l);
    annotate_payloads(l);
    state_symbols(l);
}

static void lower_program(struct lowering *l, const char *root_signature)
{
    Functions entries = l->program->entry_points;
    Value *code = NEW(l->arena, Value, entries.count + 1);
    for (size_t i = 0; i < entries.count; i++)
        code[i] = LLVMAddFunction(l->p->module, entry_name(l, entries.at[i]),
                                  LLVMFunctionType(l->p->void_type, NULL, 0, false));
    plant_resource_trees(l);
    if (makes_dxil_library(l))
        lower_linked_exports(l);
    queue_effectful_initializers(l);
    for (size_t i = 0; i < entries.count; i++)
        lower_entry_point(l, entries.at[i], code[i]);
    for (size_t i = 0; l->s->is_for_vulkan && i < l->program->exports.count; i++)
        lower_export(l, l->program->exports.at[i]);
    lower_reached(l);
    if (makes_dxil_library(l) && l->program->exports.count && !l->s->errors)
        lower_constructor(l);
    for (size_t i = 0; i < entries.count && !l->s->errors; i++) {
        const struct annotation *attribute =
            annotation_of(entries.at[i]->result.annotations, A_ROOT_SIGNATURE);
        call_initializers(l, code[i]);
        if (patch_function_of(code[i]))
            call_initializers(l, patch_function_of(code[i]));
        if (l->s->options->is_precise)
            LLVMAddTargetDependentFunctionAttr(code[i], PRECISE_ATTRIBUTE, "true");
        bool traces_rays = stage_has(stage_of(code[i]), TRACES_RAYS);
        if (attribute && traces_rays)
            cannot(l, attribute->at, "a ray shader takes its root signature from a subobject");
        else if (root_signature && !l->s->is_for_vulkan && !traces_rays)
            lower_root_signature(l, code[i], root_signature, NULL);
        else if (attribute && !l->s->is_for_vulkan)
            lower_root_signature(l, code[i], attribute->text, attribute->at);
    }
    if (!l->s->errors)
        (l->s->is_for_vulkan ? assign_vulkan_bindings : order_implicit_registers)(l);
    if (!l->s->errors && makes_dxil_library(l))
        describe_library(l);
}

LLVMModuleRef lower(struct session *s, struct program *program, LLVMContextRef context,
                    const char *triple, const char *root_signature)
{
    Module module = LLVMModuleCreateWithNameInContext(s->options->path, context);
    LLVMSetTarget(module, triple);
    LLVMSetDataLayout(module, data_layouts[s->is_for_vulkan]);
    struct faults faults = {.arena = s->arena};
    struct pass pass = begin_pass(
        &(struct pass_request){&dialects[s->is_for_vulkan], .parameters = ""}, NULL, module);
    struct lowering *l = NEW(s->arena, struct lowering, 1);
    pass.faults = &faults;
    *l = (struct lowering){s, s->arena, &pass, program, .types = program ? &program->types : NULL};
    describe_module(l);
    if (program)
        lower_program(l, root_signature);
    else
        lower_root_signature(l, NULL, root_signature, NULL);
    if (faults.lines.count && !s->errors)
        complain(s, NULL, "%s", faults_text(&faults));
    if (l->lines) {
        LLVMDIBuilderFinalize(l->lines);
        LLVMDisposeDIBuilder(l->lines);
    }
    LLVMDisposeBuilder(pass.builder);
    arena_dispose(pass.arena);
    if (s->errors)
        LLVMDisposeModule(module);
    return s->errors ? NULL : module;
}
