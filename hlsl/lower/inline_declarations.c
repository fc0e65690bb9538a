/* What the attributes of inline SPIR-V declare: capabilities, extensions, execution modes,
 * decorations, and variables in any storage class. */
#include "hlsl/lower/vulkan.h"

void require(struct lowering *l, Annotations annotations)
{
    EACH (each, annotations) {
        if (each->kind != A_CAPABILITY && each->kind != A_EXTENSION)
            continue;
        Value node =
            node_of(l->p, LIST(each->kind == A_CAPABILITY ? u32(l->p, (uint32_t)each->numbers[0])
                                                          : string_node(l->p, each->text)));
        if (map_add(l->arena, &l->requirements, node))
            LLVMAddNamedMetadataOperand(l->p->module, REQUIRES_METADATA, node);
    }
}

static bool is_entry(const struct lowering *l, const struct function *f)
{
    EACH (entry, l->program->entry_points)
        if ((*entry)->body == f->body) /* One that is renamed is a copy. */
            return true;
    return false;
}

struct place lower_requirements(struct lowering *l, Expr e)
{
    const struct function *f = e->function;
    if (!l->has_required_for_globals) {
        l->has_required_for_globals = true;
        require(l, l->program->requirements);
        EACH (global, l->program->globals)
            require(l, (*global)->label.annotations);
    }
    require(l, f->result.annotations);
    require(l, f->requirements);
    lose_decorations_of(l, f);
    EACH (parameter, f->parameters)
        require(l, (*parameter)->label.annotations);
    EACH (each, f->result.annotations) {
        struct spelling mode = {.instruction.opcode = SpvOpExecutionMode};
        if (each->kind != A_EXECUTION_MODE || !is_entry(l, f))
            continue;
        locate(l, each->at);
        spell_word(l, &mode, (uint32_t)each->numbers[0]);
        call_spelled(l, &mode, l->p->void_type, MAY_DO_ANYTHING);
    }
    return value_place(e->type, NULL);
}

static void add_decorations(struct lowering *l, Values *nodes, Annotations annotations)
{
    EACH (each, annotations) {
        Values parts = {0};
        if (!is_decoration(each))
            continue;
        if (each->kind == A_DECORATION_BY_IDS)
            PUSH(l->arena, parts, string_node(l->p, "id"));
        PUSH(l->arena, parts, u32(l->p, (uint32_t)each->numbers[0]));
        EACH (value, each->values)
            PUSH(l->arena, parts,
                 (*value)->kind == E_STRING ? string_node(l->p, (*value)->text)
                                            : u32(l->p, (uint32_t)(*value)->value->bits));
        PUSH(l->arena, *nodes, node_of(l->p, parts.at, parts.count));
    }
}

/* A location or a built-in also takes the place of the one that the element would be given. */
void add_decoration_words(struct lowering *l, Words *words, Annotations annotations)
{
    Values nodes = {0};
    require(l, annotations);
    add_decorations(l, &nodes, annotations);
    if (!nodes.count)
        return;
    LLVMAddNamedMetadataOperand(l->p->module, DECORATIONS_METADATA,
                                node_of(l->p, nodes.at, nodes.count));
    PUSH(l->arena, *words,
         format(l->arena, "decorations=%u",
                LLVMGetNamedMetadataNumOperands(l->p->module, DECORATIONS_METADATA)));
    EACH (each, annotations) {
        bool is_location = each->numbers[0] == SpvDecorationLocation;
        if (each->kind == A_DECORATION && each->values.count == 1 &&
            (is_location || each->numbers[0] == SpvDecorationBuiltIn))
            PUSH(l->arena, *words,
                 format(l->arena, "%s=%u", is_location ? "location" : "builtin",
                        (uint32_t)each->values.at[0]->value->bits));
    }
}

void refuse_decorations(struct lowering *l, const struct label *label, const char *why)
{
    EACH (each, label->annotations)
        if (is_decoration(each) && each->numbers[0] != SpvDecorationOffset)
            cannot(l, each->at, "a decoration cannot stand here; %s", why);
}

void decorate_descriptor(struct lowering *l, const struct descriptor *d)
{
    Values nodes = {0};
    if (!d->variable)
        return;
    refuse_volatile(l, d->variable->label.annotations);
    add_decorations(l, &nodes, d->variable->label.annotations);
    if (nodes.count && d->label)
        set_global_metadata(d->label, DECORATIONS_METADATA, node_of(l->p, nodes.at, nodes.count));
}

/* Its name tells it from all others, unless it is a built-in, of which there is only one. */
static Value variable_node(struct lowering *l, const struct variable *v, bool is_built_in)
{
    static const struct {
        enum attribute_kind kind;
        unsigned argument;
        SpvDecoration decoration;
    } rows[] = {{A_BUILT_IN_INPUT, 0, SpvDecorationBuiltIn},
                {A_BUILT_IN_OUTPUT, 0, SpvDecorationBuiltIn},
                {A_LOCATION, 0, SpvDecorationLocation},
                {A_BINDING, 0, SpvDecorationBinding},
                {A_BINDING, 1, SpvDecorationDescriptorSet}};
    Value node = map_get(&l->inline_variables, v);
    if (node)
        return node;
    Values parts = {0};
    const char *name = v->is_local
                           ? format(l->arena, "%s.%zu", v->full_name, l->inline_variables.count)
                           : v->full_name;
    PUSH(l->arena, parts, string_node(l->p, is_built_in ? "" : name));
    EACH_ROW (row, rows) {
        const struct annotation *a = annotation_of(v->label.annotations, row->kind);
        if (a)
            PUSH(l->arena, parts,
                 node_of(l->p, LIST(u32(l->p, row->decoration),
                                    u32(l->p, (uint32_t)a->numbers[row->argument]))));
    }
    add_decorations(l, &parts, v->label.annotations);
    map_put(l->arena, &l->inline_variables, v, node = node_of(l->p, parts.at, parts.count));
    return node;
}

/* `builtin.load` has these, and knows their stages. */
static bool has_own_operation(const struct annotation *input)
{
    static const SpvBuiltIn known[] = {SpvBuiltInPointCoord,    SpvBuiltInHelperInvocation,
                                       SpvBuiltInNumWorkgroups, SpvBuiltInBaseVertex,
                                       SpvBuiltInBaseInstance,  SpvBuiltInDrawIndex,
                                       SpvBuiltInDeviceIndex};
    EACH_ROW (name, known)
        if (input && input->numbers[0] == *name)
            return true;
    return false;
}

struct place spirv_variable_place(struct lowering *l, const struct variable *v, Token at)
{
    Annotations annotations = v->label.annotations;
    const struct annotation *input = annotation_of(annotations, A_BUILT_IN_INPUT);
    bool is_output = annotation_of(annotations, A_BUILT_IN_OUTPUT);
    TypeRef type = v->label.type->plain;
    if (has_own_operation(input) && has_lanes(type))
        return variable_place(l, v, at);
    if (v->initializer)
        cannot(l, v->label.at, "a variable that inline SPIR-V places cannot have an initializer");
    uint32_t class = input ? SpvStorageClassInput : SpvStorageClassOutput;
    if (!input && !is_output)
        class = (uint32_t)annotation_of(annotations, A_STORAGE_CLASS)->numbers[0];
    if (class != SpvStorageClassInput)
        refuse_volatile(l, annotations);
    /* The rest of the shader may read the same built-in, and declares it without a sign. */
    bool drops_sign = input && is_signed_number(type);
    Type pointer =
        inline_pointer_type(l, class, (drops_sign ? composed_type : spirv_type_for)(l, type));
    struct place place = {
        AT_POINTER, type,
        operate_with(l, "inline.variable", pointer, LIST(variable_node(l, v, input || is_output))),
        .is_constant = class == SpvStorageClassInput || class == SpvStorageClassUniformConstant};
    if (!drops_sign)
        return place;
    struct spelling read = {.instruction.opcode = SpvOpLoad};
    spell_value(l, &read, NULL, place.base);
    return value_place(type, call_spelled(l, &read, value_type_of(l, type), ONLY_READS));
}
