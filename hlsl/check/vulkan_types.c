/* The built-in templates in `vk::`: pointers into buffers, and the types of inline SPIR-V. */
#include "hlsl/check/checker.h"

struct vulkan_instance {
    enum vulkan_template template;
    TemplateArguments arguments;
};

static bool is_number(TemplateArguments given, size_t index)
{
    return index < given.count && given.at[index].value &&
           given.at[index].value->value->bits <= UINT32_MAX;
}

static uint32_t number_at(TemplateArguments given, size_t index)
{
    return (uint32_t)given.at[index].value->value->bits;
}

static bool is_type(TemplateArguments given, size_t index)
{
    return index < given.count && !given.at[index].value;
}

static bool is_alignment(uint32_t bytes)
{
    return !(bytes & (bytes - 1));
}

static struct template_argument word_argument(struct checker *c, Token at, uint32_t word)
{
    Expr value = constant_expr(c, scalar_type(c->types, S_UINT), at, (Number){word});
    return (struct template_argument){value->type, value};
}

/* What it points to may be incomplete, as in a list. */
static TypeRef make_pointer(struct checker *c, Token at, const char *name, TemplateArguments given)
{
    if (given.count != 2 || !is_type(given, 0) || given.at[0].type->kind < TYPE_SCALAR ||
        !is_number(given, 1) || !is_alignment(number_at(given, 1)))
        return NULL;
    struct type *type = new_record_type(c->types, TYPE_ENUM, name, at);
    type->scalar = S_UINT64;
    type->rows = type->columns = type->leaves = type->holds_numbers = 1;
    type->record->is_complete = type->record->is_scoped = true;
    type->record->pointee = given.at[0].type;
    type->record->alignment = number_at(given, 1);
    type->record->scope = open_scope(c, NAMESPACE_SCOPE, NULL);
    return type;
}

static struct type *new_spirv_type(struct checker *c, const char *name)
{
    static const struct object_row row = {.name = "vk::SpirvType"};
    struct type *type =
        (struct type *)object_type(c->types, &row, NULL, (uint32_t)c->vulkan_instances.count);
    type->length = 0;
    type->spirv = NEW(c->arena, struct spirv_type, 1);
    type->spirv->name = name;
    return type;
}

/* False if it is incomplete, or is a vk::Literal of anything but a constant. */
static bool read_operand(struct checker *c, Token at, struct template_argument given,
                         struct spirv_operand *out)
{
    const struct record *record = given.value ? NULL : given.type->record;
    *out = record && record->operand.type
               ? record->operand
               : (struct spirv_operand){given.type->plain, .constant = given.value};
    if (given.value)
        *out = (struct spirv_operand){settled(c, given.value)->type,
                                      .constant = settled(c, given.value)};
    if (out->is_literal)
        return out->constant;
    return out->type->kind == TYPE_VOID || require_complete(c, out->type, at);
}

static TypeRef make_spelled(struct checker *c, Token at, const char *name, TemplateArguments given,
                            size_t first_operand)
{
    for (size_t i = 0; i < first_operand; i++)
        if (!is_number(given, i))
            return NULL;
    struct spirv_type made = {name, .opcode = number_at(given, 0)};
    made.size = first_operand > 1 ? number_at(given, 1) : 0;
    made.alignment = first_operand > 1 ? number_at(given, 2) : 0;
    unsigned depth = 0;
    for (size_t i = first_operand; i < given.count; i++) {
        struct spirv_operand operand;
        if (!read_operand(c, at, given.at[i], &operand))
            return NULL;
        depth = MAX(depth, operand.type->depth + 1);
        PUSH(c->arena, made.operands, operand);
    }
    if (!made.opcode || made.opcode > SpvOpCodeMask || !is_alignment(made.alignment) ||
        depth >= MAX_TYPE_DEPTH)
        return NULL;
    struct type *type = new_spirv_type(c, name);
    *type->spirv = made;
    type->depth = depth;
    return type;
}

static TypeRef make_sized(struct checker *c, Token at, const char *name, TemplateArguments given)
{
    return make_spelled(c, at, name, given, 3);
}

static TypeRef make_opaque(struct checker *c, Token at, const char *name, TemplateArguments given)
{
    return make_spelled(c, at, name, given, 1);
}

static struct type *new_operand_type(struct checker *c, Token at, const char *name,
                                     struct spirv_operand operand)
{
    struct type *type = new_record_type(c->types, TYPE_STRUCT, name, at);
    type->record->scope = open_scope(c, RECORD_SCOPE, c->root);
    type->record->is_complete = true;
    type->record->operand = operand;
    return type;
}

static TypeRef make_constant(struct checker *c, Token at, const char *name, TemplateArguments given)
{
    if (given.count != 2 || !is_type(given, 0) || is_type(given, 1) ||
        !has_lanes(given.at[0].type) || lanes_of(given.at[0].type) > 1)
        return NULL;
    Expr value = cast_to(c, given.at[1].value, given.at[0].type, at);
    struct type *type =
        new_operand_type(c, at, name, (struct spirv_operand){value->type, .constant = value});
    struct symbol *member = NEW(c->arena, struct symbol, 1);
    *member = (struct symbol){SYMBOL_VALUE, at, .constant = value};
    map_put(c->arena, &type->record->scope->symbols, name_for(c->s, "value"), member);
    return value->value ? type : NULL;
}

static TypeRef make_literal(struct checker *c, Token at, const char *name, TemplateArguments given)
{
    const struct record *record =
        given.count == 1 && is_type(given, 0) ? given.at[0].type->record : NULL;
    if (!record || !record->operand.constant)
        return NULL;
    return new_operand_type(
        c, at, name, (struct spirv_operand){record->operand.type, record->operand.constant, true});
}

/* A later call of a function with vk::ext_type_def gives it its opcode. */
static TypeRef make_numbered(struct checker *c, Token at, const char *name, TemplateArguments given)
{
    (void)at;
    return given.count == 1 && is_number(given, 0) ? new_spirv_type(c, name) : NULL;
}

/* Every value here is a result, so this is its argument. */
static TypeRef make_result(struct checker *c, Token at, const char *name, TemplateArguments given)
{
    (void)c, (void)at, (void)name;
    return given.count == 1 && is_type(given, 0) ? given.at[0].type : NULL;
}

static const struct {
    const char *name, *arguments;
    TypeRef (*make)(struct checker *, Token, const char *name, TemplateArguments);
    size_t words; /* How many of the first values are plain numbers, whatever their type. */
} templates[] = {
    [BUFFER_POINTER] = {"BufferPointer", "a type, and perhaps an alignment that is a power of two",
                        make_pointer, 2},
    [SIZED_SPIRV_TYPE] = {"SpirvType",
                          "an opcode, a size, an alignment that is a power of two, and operands",
                          make_sized, 3},
    [OPAQUE_SPIRV_TYPE] = {"SpirvOpaqueType", "an opcode and operands", make_opaque, 1},
    [INTEGRAL_CONSTANT] = {"integral_constant", "a scalar type and a value", make_constant, 2},
    [SPIRV_LITERAL] = {"Literal", "a vk::integral_constant", make_literal, 0},
    [NUMBERED_SPIRV_TYPE] = {"ext_type", "a number", make_numbered, 1},
    [SPIRV_RESULT] = {"ext_result_id", "a type", make_result, 0}};

static Name key_of(struct checker *c, enum vulkan_template template, TemplateArguments given)
{
    Text key = {0};
    append(c->arena, &key, "<%u", template);
    for (size_t i = 0; i < given.count; i++) {
        Expr value = given.at[i].value;
        append(c->arena, &key, ",%p:%llx",
               value && i < templates[template].words ? NULL : (const void *)given.at[i].type,
               value ? (unsigned long long)value->value->bits : 0);
    }
    return intern(c->s, key.at, key.count);
}

static const char *name_of_instance(struct checker *c, enum vulkan_template template,
                                    TemplateArguments given)
{
    Text text = {0};
    append(c->arena, &text, "vk::%s<", templates[template].name);
    for (size_t i = 0; i < given.count && text.count < 400; i++) {
        Expr value = given.at[i].value;
        if (!value)
            append(c->arena, &text, "%s%.200s", i ? ", " : "", SPELLED(c, given.at[i].type));
        else if (value->value->bits || template != BUFFER_POINTER)
            append(c->arena, &text, "%s%lld", i ? ", " : "", (long long)value->value->bits);
    }
    append_text(c->arena, &text, ">");
    return text.at;
}

TypeRef vulkan_type(struct checker *c, Token at, enum vulkan_template template,
                    TemplateArguments given)
{
    if (template == BUFFER_POINTER && given.count == 1)
        PUSH(c->arena, given, word_argument(c, at, 0));
    Name key = key_of(c, template, given);
    TypeRef type = map_get(&c->vulkan_types, key);
    if (type)
        return type;
    type = templates[template].make(c, at, name_of_instance(c, template, given), given);
    if (!type) {
        complain(c->s, at, "'vk::%s' takes %s", templates[template].name,
                 templates[template].arguments);
        return c->types->error;
    }
    struct vulkan_instance *instance = NEW(c->arena, struct vulkan_instance, 1);
    *instance = (struct vulkan_instance){template, given};
    map_put(c->arena, &c->vulkan_types, key, type);
    if (template != SPIRV_RESULT)
        map_put(c->arena, &c->vulkan_instances, type, instance);
    return type;
}

bool take_vulkan_type_apart(struct checker *c, enum vulkan_template template, TypeRef type,
                            TemplateArguments *out)
{
    const struct vulkan_instance *instance = map_get(&c->vulkan_instances, type->plain);
    if (template == SPIRV_RESULT)
        PUSH(c->arena, *out, (struct template_argument){.type = type});
    else if (instance)
        *out = instance->arguments;
    return template == SPIRV_RESULT || (instance && instance->template == template);
}

bool is_plain_data(TypeRef type)
{
    type = innermost_element(type)->plain;
    for (size_t i = 0;
         type->kind == TYPE_STRUCT && type->holds_objects && i < type->record->members.count; i++)
        if (!is_plain_data(type->record->members.at[i]->label.type))
            return false;
    return type->kind != TYPE_OBJECT || (type->spirv && type->spirv->size);
}

Expr call_pointer_method(struct checker *c, const struct call *call)
{
    TypeRef pointee = pointee_of(call->object->type);
    if (!same_text(call->name, "Get") || call->arguments.count || call->has_template_arguments)
        return refuse(c, call->at, "the only method of a vk::BufferPointer is 'Get()'");
    if (!require_complete(c, pointee, call->at))
        return c->error;
    if (!is_plain_data(pointee))
        return refuse(c, call->at, "'%s' holds resources, and so cannot lie at an address",
                      SPELLED(c, pointee));
    struct expr *e = new_expr(c, E_CONTENTS, pointee, call->at, OPERANDS(call->object));
    e->is_place = true;
    e->is_read_only = pointee->modifiers & IS_CONST;
    return e;
}

/* A base must come first in each struct on the way, since the address stays as it is. */
static bool starts_with(TypeRef type, TypeRef base)
{
    for (type = type->plain; type != base->plain;
         type = type->record->members.at[0]->label.type->plain)
        if (type->kind != TYPE_STRUCT || !type->record->members.count ||
            !type->record->members.at[0]->is_base)
            return false;
    return true;
}

Expr cast_pointer(struct checker *c, const struct call *call)
{
    bool is_static = same_text(call->name, "static_pointer_cast");
    if (!is_static && !same_text(call->name, "reinterpret_pointer_cast"))
        return NULL;
    Expr from = call->arguments.count == 1 ? call->arguments.at[0] : NULL;
    if (!from || !pointee_of(from->type))
        return refuse(c, call->at, "'vk::%s' takes one vk::BufferPointer", call->name);
    TypeRef to = vulkan_type(c, call->at, BUFFER_POINTER, call->template_arguments);
    if (!to->kind)
        return c->error;
    uint32_t known = from->type->record->alignment;
    if (known && to->record->alignment > known)
        return refuse(c, call->at, "a cast cannot raise the alignment of '%s'",
                      SPELLED(c, from->type));
    try_to_complete(c, pointee_of(from->type));
    if (is_static && !starts_with(pointee_of(from->type), pointee_of(to)))
        return refuse(c, call->at, "'%s' is not the first base of '%s'", SPELLED(c, pointee_of(to)),
                      SPELLED(c, pointee_of(from->type)));
    return scalars_converted(c, from, to);
}
