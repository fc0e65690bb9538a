/* Microsoft's mangling of C++, with DXC's codes for HLSL's types. A digit stands for one of the
 * first ten names, or for one of the first ten parameter types of more than one letter. */
#include "hlsl/check/mangling.h"

#include "hlsl/check/checker.h"

enum { MAX_REFERENCES = 10, MAX_NAME_LENGTH = 1 << 14 };

static const struct {
    const char *code, *spelling; /* Null if it is HLSL's own. */
} scalars[SCALAR_COUNT] = {
    [S_BOOL] = {"_N", NULL},
    [S_LITERAL_INT] = {"H", "int"},
    [S_MIN12INT] = {"$min12i@", NULL},
    [S_MIN16INT] = {"$min16i@", NULL},
    [S_MIN16UINT] = {"$min16ui@", NULL},
    [S_INT16] = {"F", "short"},
    [S_UINT16] = {"G", "unsigned short"},
    [S_NATIVE_MIN12INT] = {"$min12i@", NULL},
    [S_NATIVE_MIN16INT] = {"$min16i@", NULL},
    [S_NATIVE_MIN16UINT] = {"$min16ui@", NULL},
    [S_INT] = {"H", NULL},
    [S_UINT] = {"I", "unsigned int"},
    [S_INT64] = {"_J", "long long"},
    [S_UINT64] = {"_K", "unsigned long long"},
    [S_PACKED_INT8] = {"$i8_4pk@", NULL},
    [S_PACKED_UINT8] = {"$ui8_4pk@", NULL},
    [S_LITERAL_FLOAT] = {"M", "float"},
    [S_MIN10FLOAT] = {"$min10f@", NULL},
    [S_MIN16FLOAT] = {"$min16f@", NULL},
    [S_FLOAT16] = {"$f16@", "half"},
    [S_NATIVE_MIN10FLOAT] = {"$min10f@", NULL},
    [S_NATIVE_MIN16FLOAT] = {"$min16f@", NULL},
    [S_FLOAT] = {"M", NULL},
    [S_HALF] = {"$halff@", NULL},
    [S_DOUBLE] = {"N", NULL},
};

/* A template's argument: a type, a scalar type, or else a number. */
struct argument {
    TypeRef type;
    bool is_scalar;
    int64_t number;
};
typedef VEC(struct argument) Arguments;

struct mangler {
    struct arena *arena;
    Text text;
    Words names;
};

static Arguments stated_arguments(struct arena *arena, const struct template_argument *given,
                                  size_t count)
{
    Arguments all = {0};
    for (const struct template_argument *a = given; a < given + count; a++)
        PUSH(arena, all,
             a->value
                 ? (struct argument){.number = a->value->value ? (int64_t)a->value->value->bits : 0}
                 : (struct argument){.type = a->type});
    return all;
}

static Arguments arguments_of(struct arena *arena, TypeRef type)
{
    Arguments all = {0};
    if (type->record && type->record->instance)
        return stated_arguments(arena, type->record->instance->arguments.at,
                                type->record->instance->arguments.count);
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX) {
        PUSH(arena, all, (struct argument){type, .is_scalar = true});
        if (type->kind == TYPE_MATRIX)
            PUSH(arena, all, (struct argument){.number = type->rows});
        PUSH(arena, all, (struct argument){.number = type->columns});
    }
    if (type->kind == TYPE_OBJECT && type->element && is_feedback(type->object->kind))
        PUSH(arena, all,
             (struct argument){
                 .number = !type->element->record ||
                           !same_text(type->element->record->name, "SAMPLER_FEEDBACK_MIN_MIP")});
    else if (type->kind == TYPE_OBJECT && type->element)
        PUSH(arena, all, (struct argument){.type = type->element});
    if (type->kind == TYPE_OBJECT && type->object->traits & TAKES_A_COUNT)
        PUSH(arena, all, (struct argument){.number = type->length});
    return all;
}

static const char *own_name_of(TypeRef type)
{
    if (type->kind == TYPE_OBJECT)
        return type->object->name;
    if (!type->record)
        return type->kind == TYPE_MATRIX ? "matrix" : "vector";
    return type->record->own_name ? type->record->own_name->text : type->record->name;
}

static void add(struct mangler *m, const char *text)
{
    append_text(m->arena, &m->text, text);
}

static void add_number(struct mangler *m, int64_t number)
{
    uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
    add(m, number < 0 ? "?" : "");
    if (size >= 1 && size <= 10) {
        append(m->arena, &m->text, "%d", (int)size - 1);
        return;
    }
    for (int shift = size ? (63 - __builtin_clzll(size)) / 4 * 4 : 0; shift >= 0; shift -= 4)
        append(m->arena, &m->text, "%c", (int)('A' + (size >> shift & 15)));
    add(m, "@");
}

/* Writes the digit if there is one for the key, and else makes one. */
static bool refer(struct mangler *m, Words *known, const char *key)
{
    EACH (each, *known) {
        if (same_text(*each, key)) {
            append(m->arena, &m->text, "%d", (int)(each - known->at));
            return true;
        }
    }
    if (known->count < MAX_REFERENCES)
        PUSH(m->arena, *known, key);
    return false;
}

static void add_name(struct mangler *m, const char *name)
{
    if (!refer(m, &m->names, name))
        append(m->arena, &m->text, "%s@", name);
}

static void add_type(struct mangler *, TypeRef);

/* The names within an instance's are numbered apart. */
static const char *instance_name(struct arena *arena, const char *name, Arguments arguments)
{
    struct mangler inner = {.arena = arena};
    if (!arguments.count)
        return name;
    add(&inner, "?$");
    add_name(&inner, name);
    EACH (a, arguments) {
        if (inner.text.count > MAX_NAME_LENGTH)
            break;
        if (a->is_scalar) {
            add(&inner, scalars[a->type->scalar].code);
        } else if (a->type) {
            add(&inner, a->type->kind == TYPE_ARRAY ? "$$B" : "");
            add_type(&inner, a->type);
        } else {
            add(&inner, "$0");
            add_number(&inner, a->number);
        }
    }
    return inner.text.at;
}

static void add_own_name(struct mangler *m, TypeRef type)
{
    add_name(m, instance_name(m->arena, own_name_of(type), arguments_of(m->arena, type)));
}

/* All but the last part of a name such as "a::b::c", from the inside out. */
static void add_qualifiers(struct mangler *m, const char *full_name)
{
    Words parts = split_text(m->arena, format(m->arena, "%s.", full_name), ':');
    for (size_t i = parts.count - 1; i--;)
        if (*parts.at[i])
            add_name(m, parts.at[i]);
}

static void add_scopes(struct mangler *m, const struct scope *scope)
{
    for (; scope && scope->kind != NAMESPACE_SCOPE; scope = scope->outer)
        if (scope->kind == RECORD_SCOPE && scope->type)
            add_own_name(m, scope->type);
    if (scope && scope->prefix)
        add_qualifiers(m, scope->prefix);
    add(m, "@");
}

static void add_dimensions(struct mangler *m, TypeRef array)
{
    int64_t count = 0;
    for (TypeRef type = array; type->kind == TYPE_ARRAY; type = type->element)
        count++;
    add(m, "Y");
    add_number(m, count);
    for (TypeRef type = array; type->kind == TYPE_ARRAY; type = type->element)
        add_number(m, type->length);
}

static bool is_class(TypeRef type)
{
    if (type->kind == TYPE_OBJECT)
        return type->element || type->object->traits & TAKES_A_COUNT;
    return !type->record || type->record->is_class;
}

static void add_type(struct mangler *m, TypeRef type)
{
    if (type->kind == TYPE_ARRAY) {
        add_dimensions(m, type);
        add_type(m, innermost_element(type));
    } else if (type->kind <= TYPE_SCALAR) {
        add(m, type->kind == TYPE_SCALAR ? scalars[type->scalar].code : "X");
    } else {
        add(m, type->kind == TYPE_ENUM ? "W4" : (const char *[]){"U", "V"}[is_class(type)]);
        add_own_name(m, type);
        const struct scope *scope = type->record ? type->record->scope : NULL;
        if (type->record && !scope)
            add_qualifiers(m, type->record->name);
        add_scopes(m, scope ? scope->outer : NULL);
    }
}

static bool is_const(const struct label *label)
{
    return (label->modifiers | label->type->modifiers) & IS_CONST;
}

/* Only a scalar, a vector or a matrix shows that it is passed by reference. */
static void add_parameter(struct mangler *m, Words *earlier, const struct label *label)
{
    TypeRef type = label->type->plain;
    bool is_out = label->modifiers & IS_OUT;
    const char *key = format(m->arena, "%p %d %d", (const void *)type, is_out, is_const(label));
    bool is_short = type->kind == TYPE_SCALAR && !is_out && !scalars[type->scalar].code[1];
    if (!is_short && refer(m, earlier, key))
        return;
    if (type->kind == TYPE_ARRAY) {
        add_dimensions(m, type);
        add(m, is_out ? "$$CA" : "");
        add(m, is_const(label) ? "$$CB" : "");
    }
    add(m, is_out && has_lanes(type) ? "AIA" : "");
    add_type(m, innermost_element(type));
}

static void add_result(struct mangler *m, const struct label *label)
{
    TypeRef type = label->type;
    if (type->kind == TYPE_ARRAY)
        add(m, "$$B");
    else if (is_const(label) || type->kind > TYPE_SCALAR)
        add(m, is_const(label) ? "?B" : "?A");
    add_type(m, type);
}

static bool is_member(const struct function *f)
{
    const struct scope *scope = f->scope;
    while (scope->kind == TEMPLATE_SCOPE)
        scope = scope->outer;
    return scope->kind == RECORD_SCOPE;
}

const char *mangled_function(struct arena *arena, const struct function *f)
{
    struct mangler m = {.arena = arena};
    const char *name = f->result.name ? f->result.name->text : f->full_name;
    Words parameters = {0};
    add(&m, "\1?");
    if (f->template)
        append(
            arena, &m.text, "%s@",
            instance_name(arena, name,
                          stated_arguments(arena, f->arguments, parameters_of(f->template).count)));
    else
        add_name(&m, name);
    add_scopes(&m, f->scope);
    if (f->self)
        add(&m, f->is_const ? "QBA" : "QAA");
    else
        add(&m, is_member(f) ? "SA" : "YA");
    add_result(&m, &f->result);
    EACH (each, f->parameters)
        add_parameter(&m, &parameters, &(*each)->label);
    add(&m, f->parameters.count ? "@Z" : "XZ");
    return m.text.at;
}

/* An array counts as a pointer to its element. */
const char *mangled_variable(struct arena *arena, const struct variable *v)
{
    struct mangler m = {.arena = arena};
    TypeRef type = v->label.type;
    const char *qualifier = is_const(&v->label) ? "B" : "A";
    add(&m, "\1?");
    add_name(&m, v->label.name->text);
    add_qualifiers(&m, v->full_name);
    add(&m, "@3");
    if (type->kind == TYPE_ARRAY)
        add(&m, is_const(&v->label) ? "QB" : "PA");
    add_type(&m, type->kind == TYPE_ARRAY ? type->element : type);
    add(&m, qualifier);
    return m.text.at;
}

static const char *scalar_spelling(enum scalar scalar)
{
    return scalars[scalar].spelling ? scalars[scalar].spelling : scalar_rows[scalar].name;
}

const char *cxx_spelling(struct arena *arena, TypeRef type)
{
    if (type->kind == TYPE_SCALAR)
        return scalar_spelling(type->scalar);
    if (type->kind == TYPE_ARRAY)
        return format(arena, "%s [%u]", cxx_spelling(arena, type->element), type->length);
    if (type->kind < TYPE_SCALAR)
        return "void";
    Arguments arguments = arguments_of(arena, type);
    const char *name = type->record ? type->record->name : own_name_of(type);
    if (!arguments.count)
        return name;
    Text text = {0};
    append(arena, &text, "%.*s", (int)strcspn(name, "<"), name);
    EACH (a, arguments) {
        append_text(arena, &text, a == arguments.at ? "<" : ", ");
        if (!a->type)
            append(arena, &text, "%lld", (long long)a->number);
        else if (text.count < MAX_NAME_LENGTH)
            append_text(arena, &text,
                        a->is_scalar ? scalar_spelling(a->type->scalar)
                                     : cxx_spelling(arena, a->type));
    }
    append_text(arena, &text, text.at[text.count - 1] == '>' ? " >" : ">");
    return text.at;
}
