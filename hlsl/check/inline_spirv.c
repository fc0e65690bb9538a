/* What the attributes of inline SPIR-V mean for functions, variables and aliases. */
#include "hlsl/check/checker.h"

static void add_requirements(struct checker *c, Annotations *list, Annotations annotations)
{
    EACH (each, annotations) {
        bool is_new = each->kind == A_CAPABILITY || each->kind == A_EXTENSION;
        EACH (known, *list)
            is_new &= known->at != each->at || known->numbers[0] != each->numbers[0];
        if (is_new)
            PUSH(c->arena, *list, *each);
    }
}

void note_requirements(struct checker *c, Annotations annotations, struct function *user)
{
    EACH (each, annotations)
        c->has_requirements |= each->kind == A_CAPABILITY || each->kind == A_EXTENSION ||
                               each->kind == A_EXECUTION_MODE || is_decoration(each);
    if (user)
        add_requirements(c, &user->requirements, annotations);
}

/* An inline type keeps them, and so needs them only if the code has a value of it. */
void annotate_alias(struct checker *c, struct symbol *alias, Declaration d)
{
    alias->annotations = check_attributes(c, d->attributes, ON_TYPES);
    if (!alias->type->spirv)
        return;
    add_requirements(c, &alias->type->spirv->requirements, alias->annotations);
    alias->annotations = (Annotations){0};
}

void use_alias(struct checker *c, const struct symbol *alias)
{
    struct function *user = c->frame.function;
    add_requirements(c, user ? &user->requirements : &c->program->requirements, alias->annotations);
}

Statement requirements_statement(struct checker *c, Token at)
{
    struct function *f = c->frame.function;
    if (!c->has_requirements || f->result.modifiers & IS_CONSTEXPR)
        return NULL;
    struct expr *e = new_expr(c, E_REQUIRE, c->types->nothing, at, NULL, 0);
    struct statement *s = NEW(c->arena, struct statement, 1);
    e->function = f;
    e->has_effects = true;
    *s = (struct statement){DO_EXPRESSION, at, .value = e};
    return s;
}

bool is_spirv_variable(const struct label *label)
{
    const struct annotation *class = annotation_of(label->annotations, A_STORAGE_CLASS);
    return (class && class->numbers[0] != SpvStorageClassFunction) ||
           annotation_of(label->annotations, A_BUILT_IN_INPUT) ||
           annotation_of(label->annotations, A_BUILT_IN_OUTPUT);
}

enum storage spirv_storage(struct checker *c, const struct label *label)
{
    bool is_input = annotation_of(label->annotations, A_BUILT_IN_INPUT);
    bool is_output = annotation_of(label->annotations, A_BUILT_IN_OUTPUT);
    if (is_input && is_output)
        complain(c->s, label->at, "a built-in variable cannot be both an input and an output");
    else if (is_output && !(label->modifiers & IS_STATIC))
        complain(c->s, label->at, "a built-in output must be 'static'");
    return is_input ? IN_BUILT_IN : IN_STATIC;
}

bool is_instruction(const struct function *f)
{
    return annotation_of(f->result.annotations, A_INSTRUCTION) ||
           annotation_of(f->result.annotations, A_TYPE_DEFINITION);
}

/* No attribute can make an operand of a type, so DXC knows this one instruction by its name. */
void recognize_instruction(struct checker *c, struct function *f)
{
    enum { COOPERATIVE_MATRIX_LENGTH = 4460 };
    if (!c->s->is_for_vulkan || !f->template || f->arguments[0].value || f->type_operand ||
        !same_text(f->result.name->text, "__builtin_spv_CooperativeMatrixLengthKHR"))
        return;
    f->type_operand = f->arguments[0].type;
    PUSH(c->arena, f->result.annotations,
         (struct annotation){A_INSTRUCTION, f->result.at, 1,
                             .numbers = {COOPERATIVE_MATRIX_LENGTH}});
}

static Expr as_constant(struct checker *c, Expr e, const char *what)
{
    bool is_scalar = has_lanes(e->type) && lanes_of(e->type) == 1;
    const Number *value = is_scalar ? evaluate(c, e) : NULL;
    if (value)
        return constant_expr(c, e->type, e->at, *value);
    return is_broken(e) ? e : refuse(c, e->at, "%s must be a constant scalar", what);
}

Expr pass_to_instruction(struct checker *c, Expr argument, const struct variable *parameter)
{
    Expr e = converted(c, argument, parameter->label.type);
    if (annotation_of(parameter->label.annotations, A_LITERAL))
        return as_constant(c, e, "an argument for vk::ext_literal");
    bool is_reference = annotation_of(parameter->label.annotations, A_REFERENCE);
    if (!is_reference && (parameter->label.modifiers & (IS_IN | IS_OUT)) == IS_OUT)
        return refuse(c, e->at, "an instruction can write only to a vk::ext_reference parameter");
    if (!is_reference || is_broken(e))
        return e;
    if (!e->is_place)
        return refuse(c, e->at,
                      "an argument for vk::ext_reference must be a variable of type '%s', or a "
                      "part of one",
                      SPELLED(c, e->type));
    return e->is_read_only || check_writable(c, e, e->at) ? e : c->error;
}

static bool holds_type(TypeRef type, TypeRef wanted, unsigned depth)
{
    for (size_t i = 0; type->spirv && i < type->spirv->operands.count; i++)
        if (depth > MAX_TYPE_DEPTH ||
            holds_type(type->spirv->operands.at[i].type, wanted, depth + 1))
            return true;
    return type->plain == wanted;
}

/* The first definition of a number stands. */
void define_numbered_type(struct checker *c, const struct function *f, Exprs arguments)
{
    const struct annotation *definition = annotation_of(f->result.annotations, A_TYPE_DEFINITION);
    if (!definition)
        return;
    Expr number = constant_expr(c, scalar_type(c->types, S_UINT), definition->at,
                                (Number){(uint64_t)definition->numbers[0]});
    TemplateArguments given = {0};
    PUSH(c->arena, given, (struct template_argument){number->type, number});
    TypeRef type = vulkan_type(c, definition->at, NUMBERED_SPIRV_TYPE, given);
    if (type->spirv->opcode)
        return;
    for (size_t i = f->self != NULL; i < arguments.count; i++) {
        Expr e = arguments.at[i];
        Annotations own = f->parameters.at[i - (f->self != NULL)]->label.annotations;
        if (holds_type(e->type, type, 0))
            complain(c->s, e->at, "'%s' cannot be made of itself", SPELLED(c, type));
        else
            PUSH(c->arena, type->spirv->operands,
                 (struct spirv_operand){
                     e->type, e->type->spirv ? NULL : as_constant(c, e, "an operand of a type"),
                     annotation_of(own, A_LITERAL)});
    }
    type->spirv->opcode = (uint32_t)definition->numbers[1];
}
