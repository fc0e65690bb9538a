/* Variables, and the blocks that global ones lie in. */
#include "hlsl/check/checker.h"

#include <stdlib.h>
#include <strings.h>

/* They may differ in case, and in whether they spell the index 0. */
static bool is_same_semantic(const char *a, const char *b)
{
    size_t length = strlen(a);
    while (length && strchr("0123456789", a[length - 1]))
        length--;
    return !strncasecmp(a, b, length) && !b[length + strspn(b + length, "0123456789")] &&
           strtoul(a + length, NULL, 10) == strtoul(b + length, NULL, 10);
}

static unsigned modifiers_of(struct checker *c, Declaration d)
{
    unsigned modifiers = d->type ? d->type->modifiers : 0;
    for (const char *const *name = c->s->options->precise_outputs; d->semantic && name && *name;
         name++) {
        if (!is_same_semantic(d->semantic->name->text, *name))
            continue;
        modifiers |= IS_PRECISE;
        map_add(c->arena, &c->precise_outputs_met, *name);
    }
    return modifiers;
}

void check_precise_outputs(struct checker *c)
{
    Functions entries = c->program->entry_points;
    for (const char *const *name = c->s->options->precise_outputs; entries.count && name && *name;
         name++)
        if (!map_get(&c->precise_outputs_met, *name))
            caution(c->s, WARN_UNKNOWN_SEMANTIC, entries.at[0]->result.at,
                    "nothing has the semantic %s that -precise-output names",
                    quoted(c->arena, *name));
}

struct label label_for(struct checker *c, Declaration d, TypeRef type)
{
    Annotations annotations =
        check_attributes(c, d->attributes, d->kind == DECLARES_FUNCTION ? ON_FUNCTIONS : ON_DATA);
    const struct annotation *offset = annotation_of(annotations, A_OFFSET);
    unsigned implied = decoration_of(annotations, SpvDecorationNoContraction) ? IS_PRECISE : 0;
    return (struct label){declared_name(d),
                          d->at,
                          d->semantic,
                          type,
                          modifiers_of(c, d) | implied,
                          annotations,
                          offset ? offset->numbers[0] : -1};
}

struct variable *new_variable_for(struct checker *c, struct label label, enum storage storage)
{
    struct variable *v = NEW(c->arena, struct variable, 1);
    *v = (struct variable){label, .storage = storage, .function = c->frame.function};
    v->is_local = declaring_scope(c)->kind == BLOCK_SCOPE;
    v->full_name = v->is_local && label.name ? label.name->text : full_name(c, label.name);
    v->is_read_only = (label.modifiers | label.type->modifiers) & (IS_CONST | IS_CONSTEXPR) ||
                      storage > IN_GROUPSHARED;
    return v;
}

static bool holds_letter(TypeRef type, char letter)
{
    type = innermost_element(type)->plain;
    for (size_t i = 0;
         type->kind == TYPE_STRUCT && type->holds_objects && i < type->record->members.count; i++)
        if (holds_letter(type->record->members.at[i]->label.type, letter))
            return true;
    return type->kind == TYPE_OBJECT && type->object->letter == letter;
}

/* A register for another stage's profile does not count. */
static bool is_for_this_stage(struct checker *c, Name profile)
{
    const char *prefix = stage_row(c->s->stage)->prefix;
    return !profile || (prefix && after_prefix(profile->text, prefix));
}

void place_by_register(struct checker *c, struct variable *v, Declaration d)
{
    TypeRef inner = innermost_element(v->label.type);
    for (int is_specific = 0; is_specific < 2; is_specific++) {
        EACH (r, d->registers) {
            int64_t subscript = 0;
            if ((r->profile != NULL) != is_specific || !is_for_this_stage(c, r->profile) ||
                (r->subscript && !integer_in(c,
                                             cast_to(c, check_expr(c, r->subscript),
                                                     scalar_type(c->types, S_INT), r->at),
                                             "a register's subscript", &subscript)))
                continue;
            if (r->letter == 'c' && v->storage == IN_BLOCK_MEMBER && !c->frame.block)
                v->label.offset = ((int64_t)r->number + (uint32_t)subscript) * 16;
            /* On Vulkan the letter only chooses the shift. */
            bool is_misplaced = r->letter && inner->kind == TYPE_OBJECT && inner->object->letter &&
                                !holds_letter(inner, r->letter) && !c->s->is_for_vulkan;
            if (is_misplaced && (inner == v->label.type || v->label.type->length))
                complain(c->s, r->at, "a '%s' takes a '%c' register", inner->object->name,
                         inner->object->letter);
            PUSH(c->arena, v->registers,
                 (struct register_place){r->at, is_misplaced ? inner->object->letter : r->letter,
                                         r->has_space, r->number + (uint32_t)subscript, r->space});
        }
    }
}

static struct variable *new_block(struct checker *c, struct label label, const char *object)
{
    struct type *members = new_record_type(c->types, TYPE_STRUCT, label.name->text, label.at);
    label.type = object_type(c->types, name_for(c->s, object)->builtin->object, members, 0);
    struct variable *block = new_variable_for(c, label, IN_RESOURCES);
    block->full_name = label.name->text;
    block->is_block = members->record->is_complete = true;
    return block;
}

/* A shader record has no descriptor either, and is laid out alike. */
static bool is_pushed(Annotations annotations)
{
    return annotation_of(annotations, A_PUSH_CONSTANT) || marks_shader_record(annotations);
}

void declare_block(struct checker *c, Declaration d)
{
    struct variable *outer = c->frame.block;
    struct variable *block = new_block(c, label_for(c, d, c->types->error),
                                       d->is_texture_buffer ? "TextureBuffer" : "ConstantBuffer");
    place_by_register(c, block, d);
    if (marks_shader_record(block->label.annotations) &&
        annotation_of(block->label.annotations, A_BINDING))
        complain(c->s, d->at, "a shader record cannot have a binding");
    if (is_pushed(block->label.annotations))
        block->storage = IN_PUSH_CONSTANTS;
    c->frame.block = block;
    EACH (member, d->members)
        declare(c, *member, 0);
    c->frame.block = outer;
    if (block->label.type->element->record->members.count)
        PUSH(c->arena, c->program->globals, block);
}

static void join_block(struct checker *c, struct variable *v, Declaration d)
{
    if (!c->frame.block && !c->globals_block) {
        c->globals_block = new_block(
            c, (struct label){name_for(c->s, "$Globals"), d->at, .offset = -1}, "ConstantBuffer");
        PUSH(c->arena, c->program->globals, c->globals_block);
    }
    v->block = c->frame.block ? c->frame.block : c->globals_block;
    v->is_read_only = !c->s->options->has_legacy_globals || v->label.type->modifiers & IS_CONST;
    if (d->packed_at && c->frame.block)
        v->label.offset = d->packed_offset;
    if (annotation_of(v->label.annotations, A_BINDING) && !v->label.type->plain->holds_objects)
        complain(c->s, d->at, "'%s' lies in a cbuffer, so it cannot have a binding of its own",
                 v->full_name);
    struct data_member *member =
        add_data_member(c, (struct type *)v->block->label.type->element, v->label, -1);
    member->variable = v;
    v->member = member;
}

static enum storage storage_for(struct checker *c, const struct label *label)
{
    TypeRef inner = innermost_element(label->type);
    enum scope_kind scope = declaring_scope(c)->kind;
    if (inner->kind == TYPE_OBJECT && inner->object->traits & IS_IGNORED)
        return IN_NOTHING;
    if (label->modifiers & IS_GROUPSHARED)
        return IN_GROUPSHARED;
    if (is_spirv_variable(label))
        return spirv_storage(c, label);
    if (label->modifiers & IS_STATIC || (label->modifiers & IS_CONSTEXPR && scope != BLOCK_SCOPE))
        return IN_STATIC;
    if (scope == BLOCK_SCOPE)
        return IN_FUNCTION;
    if (inner->spirv)
        return IN_BLOCK_MEMBER;
    if (annotation_of(label->annotations, A_CONSTANT_ID))
        return IN_SPECIALIZATION;
    if (is_pushed(label->annotations))
        return IN_PUSH_CONSTANTS;
    return inner->plain->holds_objects && !inner->plain->holds_numbers ? IN_RESOURCES
                                                                       : IN_BLOCK_MEMBER;
}

static const char *declaration_problem(const struct variable *v, Declaration d)
{
    TypeRef type = v->label.type;
    unsigned modifiers = v->label.modifiers;
    if (modifiers & (IS_IN | IS_OUT | IS_EXPORTED))
        return "only a parameter can be 'in' or 'out', and only a function be exported";
    if (v->is_local &&
        (modifiers & (IS_GROUPSHARED | IS_EXTERN) || d->registers.count || d->packed_at))
        return "a local variable cannot be 'groupshared' or 'extern', or have a register";
    if (modifiers & IS_STATIC && modifiers & (IS_UNIFORM | IS_EXTERN))
        return "a static variable cannot be 'uniform' or 'extern'";
    if (type->kind == TYPE_ARRAY && !type->length && v->storage != IN_RESOURCES)
        return "an array needs a length or an initializer";
    TypeRef inner = innermost_element(type);
    if (inner != type && inner->object && inner->object->kind == KIND_CBUFFER &&
        inner->element->holds_objects)
        return "an array of constant buffers cannot hold resources";
    if (v->storage == IN_GROUPSHARED && type->plain->holds_objects)
        return "groupshared memory cannot hold resources";
    if (v->storage == IN_PUSH_CONSTANTS &&
        (type->kind != TYPE_STRUCT || annotation_of(v->label.annotations, A_BINDING)))
        return marks_shader_record(v->label.annotations)
                   ? "a shader record must be a ConstantBuffer or a cbuffer, without a binding"
                   : "push constants must be a struct, without a binding";
    if (type->plain->holds_queries && v->storage > IN_STATIC)
        return "a ray query must be a local or a static variable";
    if (annotation_of(v->label.annotations, A_CONSTANT_ID) &&
        (v->storage != IN_SPECIALIZATION || type->kind != TYPE_SCALAR || !v->initializer ||
         !v->initializer->value))
        return "a specialization constant must be a global scalar that is not static, with a "
               "constant default";
    if (modifiers & IS_CONSTEXPR && !v->value && v->initializer && !is_broken(v->initializer))
        return "a 'constexpr' variable needs a constant initializer";
    return type->record && type->record->is_interface ? "a variable cannot be an interface" : NULL;
}

static Expr initial_value(struct checker *c, Declaration d, TypeRef type)
{
    if (!d->initializer)
        return default_value(c, type, d->at);
    if (d->is_constructed)
        return construct(c, type, check_arguments(c, d->initializer->operands, 0), d->at);
    return check_initializer(c, d->initializer, type);
}

/* Whether DXC evaluates its initializer as a constant. */
static bool clamps_shifts(const struct checker *c, const struct variable *v)
{
    TypeRef type = v->label.type;
    if (!c->s->is_for_vulkan)
        return v->is_read_only || v->storage == IN_STATIC;
    return has_lanes(type) && (v->is_read_only || v->storage != IN_STATIC || lanes_of(type) > 1);
}

static void initialize(struct checker *c, struct variable *v, Expr value)
{
    if (value && clamps_shifts(c, v))
        value = with_clamped_shifts(c, value);
    v->initializer = value;
    if (value && v->is_read_only && v->storage <= IN_STATIC)
        v->value = value->has_effects && value->value ? NULL : evaluate(c, value);
}

/* Its initializer is checked first if the type depends on that. */
static TypeRef declared_type(struct checker *c, Declaration d, Expr *value)
{
    TypeRef type = resolve_open_type(c, d->type, d->dimensions);
    bool is_open = type && type->kind == TYPE_ARRAY && !type->length;
    if (!type && (!d->initializer || d->initializer->kind == NODE_LIST)) {
        complain(c->s, d->at, "'auto' needs an initializer that is no list");
        return c->types->error;
    }
    if (!type || (is_open && d->initializer)) {
        *value = type && d->initializer->kind == NODE_LIST
                     ? check_initializer(c, d->initializer, type)
                     : settled(c, check_expr(c, d->initializer));
        if (type && (*value)->type->kind == TYPE_ARRAY)
            *value =
                converted(c, *value, array_type(c->types, type->element, (*value)->type->length));
        if ((*value)->type->object && (*value)->type->object->traits & IS_FROM_A_HEAP)
            *value = refuse(c, d->at, "'auto' cannot tell which resource a heap gives");
        type =
            with_modifiers(c->types, (*value)->type, type ? type->modifiers : d->type->modifiers);
    }
    return require_complete(c, type, d->at) ? type : c->types->error;
}

/* Static variables are initialized in the order of the list. */
static void move_to_end(Variables *list, struct variable *v)
{
    size_t kept = 0;
    EACH (each, *list)
        if (*each != v)
            list->at[kept++] = *each;
    if (kept < list->count)
        list->at[kept] = v;
}

/* `int S::x = 1;` */
static void define_static_member(struct checker *c, Declaration d)
{
    struct scope *outer = c->frame.scope;
    struct scope *own = c->frame.scope = scope_of_definition(c, d);
    const struct symbol *symbol =
        own ? map_get(&declaring_scope(c)->symbols, declared_name(d)) : NULL;
    struct variable *v = symbol ? symbol->variable : NULL;
    if (own && (!v || v->storage != IN_STATIC)) {
        complain_unknown(c, &d->name, "static member");
    } else if (v && d->initializer) {
        initialize(c, v, initial_value(c, d, v->label.type));
        move_to_end(&c->program->globals, v);
        c->steps += c->program->globals.count / 64;
    }
    c->frame.scope = outer;
}

/* Anywhere but in a DXIL library it is ignored. */
static bool is_subobject(const struct checker *c, TypeRef type)
{
    const struct object_row *row = innermost_element(type)->object;
    return row && row->traits & IS_SUBOBJECT && c->s->stage == STAGE_LIBRARY &&
           !c->s->is_for_vulkan;
}

struct variable *declare_variable(struct checker *c, Declaration d)
{
    Expr value = NULL;
    if (d->name.parts.count != 1) {
        define_static_member(c, d);
        return NULL;
    }
    struct label label = label_for(c, d, declared_type(c, d, &value));
    enum storage storage = storage_for(c, &label);
    if (storage == IN_PUSH_CONSTANTS && label.type->object &&
        label.type->object->kind == KIND_CBUFFER)
        label.type = label.type->element;
    struct variable *v = new_variable_for(c, label, storage);
    v->declared_in = c->frame.block;
    v->is_loop_counter = c->frame.is_in_loop_head;
    v->is_beside_labels = c->frame.selection != NULL;
    bool is_dependent =
        c->frame.is_in_instance && (is_dependent_type(c, d->type) ||
                                    (v->is_read_only && is_dependent_node(c, d->initializer)));
    declare_symbol(c, label.name, d->at,
                   (struct symbol){SYMBOL_VALUE, .variable = v, .is_dependent = is_dependent});
    if (is_subobject(c, label.type))
        v->initializer = v->is_local ? refuse(c, d->at, "a subobject must be a global variable")
                                     : check_subobject(c, d, label.type);
    else if (storage == IN_NOTHING)
        v->initializer = d->initializer && d->initializer->kind == NODE_STRING
                             ? check_expr(c, d->initializer)
                             : NULL;
    else if (storage <= IN_STATIC || storage == IN_SPECIALIZATION)
        initialize(c, v, value ? value : initial_value(c, d, label.type));
    else if (d->initializer && (value || !is_broken(initial_value(c, d, label.type))))
        caution(c->s, WARN_IGNORED_INITIALIZER, d->at, "this initializer is ignored, since %s",
                storage == IN_GROUPSHARED
                    ? "groupshared memory has none"
                    : "the application supplies a global variable that is not 'static'");
    const char *problem = label.type->kind ? declaration_problem(v, d) : NULL;
    if (problem)
        complain(c->s, d->at, "%s", problem);
    place_by_register(c, v, d);
    if (storage == IN_BLOCK_MEMBER)
        join_block(c, v, d);
    /* In DXC it takes room in the cbuffer around it. */
    if (storage == IN_GROUPSHARED && c->frame.block)
        join_block(c, new_variable_for(c, label, IN_BLOCK_MEMBER), d);
    if (storage > IN_PARAMETER)
        PUSH(c->arena, c->program->globals, v);
    return v;
}

static bool is_written_within(const struct variable *variable, unsigned depth)
{
    struct variable *v = (struct variable *)variable;
    if (v->writing == UNASKED) {
        v->writing = PERHAPS_WRITTEN;
        bool is_written = v->is_written;
        EACH (method, v->methods)
            is_written =
                is_written || depth > MAX_NESTING || is_written_within((*method)->self, depth + 1);
        EACH (borrower, v->borrowers)
            is_written =
                is_written || depth > MAX_NESTING || is_written_within(*borrower, depth + 1);
        v->writing = is_written ? PERHAPS_WRITTEN : NEVER_WRITTEN;
    }
    return v->writing == PERHAPS_WRITTEN;
}

bool may_be_written(const struct variable *variable)
{
    return is_written_within(variable, 0);
}
