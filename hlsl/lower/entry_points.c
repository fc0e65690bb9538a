/* The functions that a module offers: entry points with their attributes, and a library's exports.
 */
#include "hlsl/lower/rays.h"
#include "hlsl/lower/signatures.h"
#include "model/parameters.h"

static void set_numbers(struct lowering *l, Value code, const char *key, const struct annotation *a)
{
    LLVMAddTargetDependentFunctionAttr(code, key,
                                       format(l->arena, "%u,%u,%u", (unsigned)a->numbers[0],
                                              (unsigned)a->numbers[1], (unsigned)a->numbers[2]));
}

static bool is_wave_size(int64_t size)
{
    return size >= 4 && size <= 128 && !(size & (size - 1));
}

static void set_wave_size(struct lowering *l, Value code, const struct annotation *a)
{
    struct annotation sizes = *a;
    const int64_t *n = a->numbers;
    if (!is_wave_size(n[0]) || (a->count > 1 && (!is_wave_size(n[1]) || n[1] < n[0])) ||
        (a->count > 2 && (!is_wave_size(n[2]) || n[2] < n[0] || n[2] > n[1])))
        cannot(l, a->at,
               "wave sizes must be powers of two from 4 to 128: the least, the most, and one "
               "between them");
    if (n[0] == n[1])
        sizes.numbers[1] = sizes.numbers[2] = 0;
    if (!l->s->is_for_vulkan)
        set_numbers(l, code, "hlsl.wavesize", &sizes);
}

static void set_modes(struct lowering *l, Annotations annotations, Value code)
{
    static const struct {
        enum attribute_kind kind;
        SpvExecutionMode mode;
    } rows[] = {
        {A_POST_DEPTH_COVERAGE, SpvExecutionModePostDepthCoverage},
        {A_EARLY_AND_LATE_TESTS, SpvExecutionModeEarlyAndLateFragmentTestsAMD},
        {A_DEPTH_UNCHANGED, SpvExecutionModeDepthUnchanged},
        {A_STENCIL_UNCHANGED_FRONT, SpvExecutionModeStencilRefUnchangedFrontAMD},
        {A_STENCIL_GREATER_FRONT, SpvExecutionModeStencilRefGreaterFrontAMD},
        {A_STENCIL_LESS_FRONT, SpvExecutionModeStencilRefLessFrontAMD},
        {A_STENCIL_UNCHANGED_BACK, SpvExecutionModeStencilRefUnchangedBackAMD},
        {A_STENCIL_GREATER_BACK, SpvExecutionModeStencilRefGreaterBackAMD},
        {A_STENCIL_LESS_BACK, SpvExecutionModeStencilRefLessBackAMD},
    };
    Text modes = {0};
    EACH_ROW (row, rows)
        if (annotation_of(annotations, row->kind))
            append(l->arena, &modes, "%s%u", modes.count ? "," : "", row->mode);
    if (modes.count)
        LLVMAddTargetDependentFunctionAttr(code, MODES_ATTRIBUTE, modes.at);
}

static void set_attributes(struct lowering *l, const struct function *f, Value code,
                           enum stage stage)
{
    static const struct {
        enum attribute_kind kind;
        const char *key;
        unsigned traits;
    } flags[] = {{A_EARLY_DEPTH, EARLY_DEPTH_ATTRIBUTE, SHADES_PIXELS},
                 {A_HELPER_WAVES, HELPER_WAVES_ATTRIBUTE, SHADES_PIXELS}};
    const struct sp_hlsl_options *o = l->s->options;
    Annotations annotations = f->result.annotations;
    const struct annotation *threads = annotation_of(annotations, A_THREADS);
    const struct annotation *wave_size = annotation_of(annotations, A_WAVE_SIZE);
    LLVMAddTargetDependentFunctionAttr(code, STAGE_ATTRIBUTE, stage_name(stage));
    if (stage_has(stage, HAS_GROUPS) && !threads)
        cannot(l, f->result.at, "%s needs the attribute 'numthreads'",
               missing_stage(l->arena, 1U << stage, UNKNOWN_STAGE));
    else if (stage_has(stage, HAS_GROUPS))
        set_numbers(l, code, "hlsl.numthreads", threads);
    if (wave_size && stage_has(stage, HAS_WAVE_SIZE))
        set_wave_size(l, code, wave_size);
    EACH_ROW (flag, flags)
        if (annotation_of(annotations, flag->kind) && stage_has(stage, flag->traits))
            LLVMAddTargetDependentFunctionAttr(code, flag->key, "true");
    if (stage_has(stage, SHADES_PIXELS))
        set_modes(l, annotations, code);
    if (o->for_vulkan.reconverges_maximally)
        LLVMAddTargetDependentFunctionAttr(code, "enable-maximal-reconvergence", "true");
    if (o->denormals && !same_text(o->denormals, "any"))
        LLVMAddTargetDependentFunctionAttr(code, DENORMALS_ATTRIBUTE, o->denormals);
}

/* A binding call that nothing uses would be deleted, with the variable that it declares. */
static void hold_resources(struct lowering *l)
{
    EACH (d, l->descriptors) {
        Value handle = is_stage_object((*d)->type) ? NULL : bind_descriptor(l, *d, u32(l->p, 0));
        if (handle && !l->s->errors)
            call_variadic_intrinsic(l->p, "llvm.fake.use", &handle, 1);
    }
}

static struct interface *new_interface(struct lowering *l, enum stage stage)
{
    const struct stage_row *row = stage_row(stage);
    struct interface *in = NEW(l->arena, struct interface, 1);
    *in = (struct interface){l, stage, .inputs = {l, stage, row->inputs, .is_output = false},
                             .outputs = {l, stage, row->outputs, .is_output = true},
                             .patch_or_primitive = {l, stage, row->patches_or_primitives,
                                                    .is_output = stage != STAGE_DOMAIN}};
    in->inputs.patch = stage == STAGE_DOMAIN ? &in->patch_or_primitive : NULL;
    return in;
}

static void lower_patch_function(struct interface *in, const struct function *f, Value hull)
{
    struct lowering *l = in->l;
    Value code = LLVMAddFunction(l->p->module, f->full_name, LLVMGlobalGetValueType(hull));
    LLVMAddTargetDependentFunctionAttr(hull, PATCH_FUNCTION_ATTRIBUTE, name_of(code));
    if (function_attribute(hull, DENORMALS_ATTRIBUTE))
        LLVMAddTargetDependentFunctionAttr(code, DENORMALS_ATTRIBUTE, l->s->options->denormals);
    in->inputs.is_in_patch_function = in->outputs.is_in_patch_function = true;
    begin_function(l, code, f->result.at);
    run_with_signature(in, f);
    end_function(l);
}

static void lower_with_signature(struct lowering *l, const struct function *f, Value code,
                                 enum stage stage)
{
    const struct annotation *planes = annotation_of(f->result.annotations, A_CLIP_PLANES);
    struct interface *in = new_interface(l, stage);
    run_with_signature(in, f);
    if (planes && stage == STAGE_VERTEX)
        write_clip_planes(in, planes);
    else if (planes)
        cannot(l, planes->at, "only a vertex shader can have 'clipplanes'");
    end_function(l);
    if (stage == STAGE_HULL)
        lower_patch_function(in, f->patch_function, code);
    set_stage_properties(in, f, code);
    declare_side(&in->inputs, code, INPUTS_METADATA);
    declare_side(&in->outputs, code, OUTPUTS_METADATA);
    declare_side(&in->patch_or_primitive, code,
                 stage == STAGE_MESH ? PRIMITIVES_METADATA : PATCH_METADATA);
}

void lower_entry_point(struct lowering *l, const struct function *f, Value code)
{
    const struct annotation *named = annotation_of(f->result.annotations, A_SHADER);
    enum stage stage = l->s->stage == STAGE_LIBRARY ? stage_named(named->text) : l->s->stage;
    if (stage == STAGE_NODE || stage == STAGE_LIBRARY) {
        cannot(l, named->at, "%s",
               stage == STAGE_NODE ? "work graphs are not supported"
                                   : "an entry point cannot be a library");
        return;
    }
    set_attributes(l, f, code, stage);
    begin_function(l, code, f->result.at);
    if (l->s->options->for_vulkan.preserves_bindings)
        hold_resources(l);
    if (stage_has(stage, TRACES_RAYS)) {
        run_ray_shader(l, f, stage);
        end_function(l);
    } else {
        lower_with_signature(l, f, code, stage);
    }
}

static bool has_spirv_parameter(const struct label *label)
{
    TypeRef type = label->type->plain;
    return !is_returned_in_memory(type) &&
           (type->kind != TYPE_MATRIX || (lanes_of(type) <= 4 && !(label->modifiers & IS_OUT)));
}

static bool can_be_exported(struct lowering *l, const struct function *f)
{
    const struct label *label = &f->result;
    for (size_t i = 0; has_spirv_parameter(label) && i < f->parameters.count; i++)
        label = &f->parameters.at[i]->label;
    if (!has_spirv_parameter(label))
        cannot(l, label->at,
               "in SPIR-V an export passes only scalars and vectors, but '%s' passes a '%s'; pass "
               "its parts, or do not export it",
               f->full_name, spell_type(l->arena, label->type->plain));
    return has_spirv_parameter(label);
}

void lower_export(struct lowering *l, const struct function *f)
{
    /* Vulkan has no linkage, so beside entry points an export is dropped later. */
    const char *vulkan = l->s->options->vulkan;
    bool is_kept = !l->program->entry_points.count || (vulkan && after_prefix(vulkan, "universal"));
    if (is_kept && !can_be_exported(l, f))
        return;
    struct place *parameters = NEW(l->arena, struct place, f->parameters.count + 1);
    Types types = {0};
    Type pointer = LLVMPointerTypeInContext(l->p->context, 0);
    for (size_t i = 0; i < f->parameters.count; i++) {
        const struct label *label = &f->parameters.at[i]->label;
        bool is_in_memory = label->modifiers & IS_OUT || is_returned_in_memory(label->type);
        PUSH(l->arena, types, is_in_memory ? pointer : value_type_of(l, label->type));
        parameters[i] = (struct place){is_in_memory ? AT_MEMORY : AT_VALUE, label->type->plain,
                                       .base = LLVMGetPoison(types.at[i])};
    }
    if (is_returned_in_memory(f->result.type))
        PUSH(l->arena, types, pointer);
    Type result =
        is_returned_in_memory(f->result.type) ? l->p->void_type : value_type_of(l, f->result.type);
    Value code = LLVMAddFunction(l->p->module, f->full_name,
                                 LLVMFunctionType(result, types.at, (unsigned)types.count, false));
    for (unsigned i = 0; i < f->parameters.count; i++)
        if (parameters[i].kind == AT_MEMORY)
            state_pointee(l->p, code, i, stored_type(l, parameters[i].type));
    lower_version(l, &(struct version_of_function){f, parameters, .code = code});
}
