/* Fits arguments to the signatures of builtins/intrinsics.def, which explains their words. */
#include "hlsl/check/checker.h"
#include "model/texture_call.h"

enum { MAX_WORDS = 16 };

struct word {
    int passing;
    char letter;      /* T, E, e or F; or 0. */
    const char *name; /* Of a type, if it has no letter. */
    char shape;       /* One of *^#%; a, p or m for a texture's lanes; or 0. */
    unsigned lanes;
    bool is_offset, is_optional;
};
typedef VEC(struct word) Signature;

static struct word read_word(struct checker *c, const char *text)
{
    struct word word = {after_prefix(text, "out:") ? AS_RESULT : BY_VALUE,
                        .is_offset = strchr(text, '~')};
    word.passing = after_prefix(text, "at:") ? AS_PLACE : word.passing;
    text = word.passing ? strchr(text, ':') + 1 : text;
    size_t length = same_text(text, "...") ? 3 : strcspn(text, "*^#%.~");
    word.shape = text[length + (text[length] == '.')];
    word.shape = word.shape == '~' ? 0 : word.shape;
    if (strchr("TEeF", *text) && (length == 1 || (length == 2 && text[1] <= '4'))) {
        word.letter = *text;
        word.lanes = length == 2 ? (unsigned)(text[1] - '0') : 0;
    }
    word.name = arena_copy_text(c->arena, text, length);
    return word;
}

static const Signature *signature_of(struct checker *c, const struct intrinsic *row)
{
    Signature *signature = map_get(&c->signatures, row);
    if (signature)
        return signature;
    map_put(c->arena, &c->signatures, row, signature = NEW(c->arena, Signature, 1));
    Words texts = split_text(c->arena, row->signature, ' ');
    bool is_optional = false;
    EACH (text, texts) {
        is_optional |= **text == '|';
        struct word word = read_word(c, *text);
        word.is_optional = is_optional;
        if (**text != '|')
            PUSH(c->arena, *signature, word);
    }
    return signature;
}

struct match {
    struct checker *c;
    const struct intrinsic *row;
    const struct call *call;
    enum resource_kind kind;
    struct word words[MAX_WORDS]; /* The result, then one for each argument. */
    TypeRef shape;
    enum scalar scalar;
    bool has_scalar;
};

static bool is_left_out(const struct match *m, const struct word *word)
{
    bool has_sampler = m->call->object && m->call->object->type->object->traits & HAS_A_SAMPLER;
    bool is_sampler = after_prefix(word->name, "Sampler") || same_text(word->name, "sampler");
    return (word->is_offset && is_cube(m->kind)) || (has_sampler && is_sampler);
}

/* Gives each argument its word. */
static bool lay_out_words(struct match *m)
{
    const Signature *signature = signature_of(m->c, m->row);
    size_t given = m->call->arguments.count + 1;
    size_t count = 0;
    EACH (word, *signature) {
        if (word->is_offset && is_cube(m->kind) && !word->is_optional)
            return false;
        if (is_left_out(m, word) || (word->is_optional && count >= given))
            continue;
        bool is_sizes = same_text(word->name, "sizes");
        size_t repeats = is_sizes ? size_count(m->kind) : 1;
        if (same_text(word->name, "..."))
            repeats = given > count ? MIN(given, MAX_WORDS) - count : 0;
        while (repeats--)
            m->words[count++] = is_sizes ? (struct word){AS_RESULT, .name = "uint"} : *word;
    }
    return count == given;
}

static bool is_in_class(enum scalar scalar, enum scalar_class class)
{
#define OF(name) 1U << S_##name
    enum {
        SINGLE = OF(FLOAT) | OF(HALF) | OF(LITERAL_FLOAT),
        SHORT = SINGLE | OF(FLOAT16) | OF(MIN10FLOAT) | OF(MIN16FLOAT),
        WORD = OF(INT) | OF(UINT),
        HALF_WORD = OF(INT16) | OF(UINT16),
        LONG_WORD = OF(INT64) | OF(UINT64),
        PACKED = OF(PACKED_INT8) | OF(PACKED_UINT8),
    };
    static const unsigned members[] = {[SINGLES] = SINGLE,
                                       [SHORT_FLOATS] = SHORT,
                                       [FLOATS] = SHORT | OF(DOUBLE),
                                       [NUMBERS] = ~(OF(BOOL) | PACKED),
                                       [ALL_SCALARS] = ~0U,
                                       [INTEGERS] = WORD | HALF_WORD | LONG_WORD | OF(MIN16UINT) |
                                                    OF(MIN16INT),
                                       [SHORT_INTEGERS] = WORD | HALF_WORD,
                                       [WORDS] = WORD,
                                       [LONG_WORDS] = LONG_WORD,
                                       [ONLY_DOUBLES] = OF(DOUBLE),
                                       [ONLY_SINGLES] = SINGLE,
                                       [ONLY_16_BITS] = HALF_WORD | OF(FLOAT16),
                                       [ONLY_32_BITS] = OF(FLOAT) | OF(HALF) | WORD | PACKED,
                                       [ONLY_SIGNED] = OF(INT) | OF(INT16),
                                       [ONLY_ATOMIC] = WORD | LONG_WORD};
#undef OF
    return members[class] >> plain_scalar(scalar) & 1;
}

/* A literal stays one only if the result has its type. Else an integer is unsigned if it can be. */
static enum scalar concrete_scalar(const struct match *m, Expr argument)
{
    enum scalar scalar = argument->type->scalar;
    enum scalar_class class = m->row->scalars;
    if (!scalar_is(scalar, LITERAL) || (m->words[0].letter == 'T' && class < ONLY_DOUBLES))
        return scalar;
    if (class == ONLY_DOUBLES || class == ONLY_SIGNED)
        return class == ONLY_DOUBLES ? S_DOUBLE : S_INT;
    if (class == ONLY_16_BITS)
        return scalar == S_LITERAL_INT ? S_UINT16 : S_FLOAT16;
    scalar = default_scalar(argument);
    return scalar == S_INT && argument->value && (int64_t)argument->value->bits >= 0 ? S_UINT
                                                                                     : scalar;
}

static bool join_shape(struct match *m, char shape, TypeRef type)
{
    struct type_table *types = m->c->types;
    if (type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX)
        return true;
    if ((m->shape && m->shape->kind != type->kind) || (shape == '#' && type->kind == TYPE_MATRIX))
        return false;
    unsigned rows = MIN(type->rows, m->shape ? m->shape->rows : 4);
    unsigned columns = MIN(type->columns, m->shape ? m->shape->columns : 4);
    if (shape == '%')
        rows = columns = MIN(rows, columns);
    m->shape = type->kind == TYPE_VECTOR ? vector_type(types, S_BOOL, columns)
                                         : matrix_type_of(types, S_BOOL, rows, columns);
    return shape != '%' || type->kind == TYPE_MATRIX;
}

static bool find_common_type(struct match *m)
{
    enum scalar_class class = m->row->scalars;
    bool has_enum = false;
    bool has_number = false;
    for (size_t i = 0; i < m->call->arguments.count; i++) {
        const struct word *word = &m->words[i + 1];
        Expr argument = m->call->arguments.at[i];
        bool is_shared = word->shape && strchr("*#%", word->shape);
        if ((is_shared || word->letter == 'T') && !has_lanes(argument->type))
            return false;
        if (is_shared && !join_shape(m, word->shape, argument->type))
            return false;
        /* An atomic has the type of its place, or in a buffer of bytes that of its value. */
        bool is_atomic = m->words[1].passing == AS_PLACE || class == WORDS || class == LONG_WORDS;
        if (word->letter != 'T' || (is_atomic && m->has_scalar))
            continue;
        /* An enum has no rank, like `bool`. */
        bool is_enum = argument->type->kind == TYPE_ENUM && class <= ALL_SCALARS;
        enum scalar scalar = is_enum ? S_BOOL : concrete_scalar(m, argument);
        has_enum |= is_enum;
        has_number |= !is_enum;
        if (class >= ONLY_DOUBLES && !is_in_class(scalar, class))
            return false;
        m->scalar = m->has_scalar ? combine_scalars(m->scalar, scalar) : scalar;
        m->has_scalar = true;
    }
    if (has_enum && m->scalar == S_BOOL)
        m->scalar = has_number ? S_INT : S_FLOAT;
    bool is_unsigned = m->scalar != S_LITERAL_INT && scalar_is(m->scalar, INTEGRAL) &&
                       !scalar_is(m->scalar, SIGNED);
    if (is_in_class(m->scalar, class))
        return true;
    if (class == LONG_WORDS)
        m->scalar = is_unsigned ? S_UINT64 : S_INT64;
    else if (class >= INTEGERS)
        m->scalar = is_unsigned ? S_UINT : S_INT;
    else
        m->scalar =
            m->scalar == S_LITERAL_INT && m->words[0].letter == 'T' ? S_LITERAL_FLOAT : S_FLOAT;
    return true;
}

static TypeRef shaped(const struct match *m, const struct word *word, enum scalar scalar)
{
    struct type_table *types = m->c->types;
    TypeRef shape = m->shape ? m->shape : scalar_type(types, S_BOOL);
    if (word->shape == '^')
        return shape->kind == TYPE_VECTOR
                   ? NULL
                   : matrix_type_of(types, scalar, shape->columns, shape->rows);
    if (word->shape && strchr("*#%", word->shape))
        return with_scalar(types, shape, scalar);
    unsigned lanes = MAX(word->lanes, 1);
    if (word->shape)
        lanes = axis_count(m->kind) + (word->shape != 'a' && is_layered(m->kind)) +
                (word->shape == 'm');
    return lanes_type(types, scalar, lanes);
}

static TypeRef named_type(const struct match *m, const struct word *word, Expr argument)
{
    struct checker *c = m->c;
    if (same_text(word->name, "any") || same_text(word->name, "..."))
        return settled(c, argument)->type;
    if (same_text(word->name, "string"))
        return c->types->string;
    if (same_text(word->name, "sampler") && argument->type->object &&
        argument->type->object->kind == KIND_SAMPLER)
        return argument->type;
    const struct builtin *builtin = builtin_named(c->s, name_for(c->s, word->name));
    if (builtin->kind == OBJECT_TYPE)
        return object_type(c->types, builtin->object,
                           builtin->object->argument ? m->call->object->type->element : NULL, 0);
    if (builtin->kind == NUMERIC_TYPE && scalar_rows[builtin->scalar].bits == 16 &&
        !c->s->options->has_16_bit_types)
        return NULL;
    TypeRef type =
        builtin_type(c, m->call->at, name_for(c->s, word->name), builtin, (TemplateArguments){0});
    return word->shape ? shaped(m, word, type->scalar) : type;
}

/* Null if the word has no type in this call. */
static TypeRef type_of_word(const struct match *m, const struct word *word, Expr argument)
{
    struct checker *c = m->c;
    TypeRef element = m->call->object ? m->call->object->type->element : NULL;
    if (word->letter == 'T')
        return shaped(m, word, m->scalar);
    if (word->letter == 'E' || word->letter == 'e')
        return word->letter == 'E' ? element : shaped(m, word, element->scalar);
    if (word->letter != 'F')
        return named_type(m, word, argument);
    TypeRef type = argument ? contents_of(c, argument)->type : scalar_type(c->types, S_UINT);
    if (m->call->template_arguments.count)
        type = m->call->template_arguments.at[0].value ? c->types->nothing
                                                       : m->call->template_arguments.at[0].type;
    else if (is_literal(type))
        type = with_scalar(c->types, type, type->scalar == S_LITERAL_INT ? S_UINT : S_FLOAT);
    try_to_complete(c, type);
    return type->kind && type->plain->leaves && is_plain_data(type) ? type : NULL;
}

/* Each factor is cut to the inner length of the shorter. */
static void shape_product(const struct match *m, TypeRef out[3])
{
    struct type_table *types = m->c->types;
    TypeRef a = m->call->arguments.at[0]->type;
    TypeRef b = m->call->arguments.at[1]->type;
    bool is_left_matrix = a->kind == TYPE_MATRIX;
    bool is_right_matrix = b->kind == TYPE_MATRIX;
    bool is_left_scalar = !is_left_matrix && a->kind != TYPE_VECTOR;
    if (is_left_scalar || (!is_right_matrix && b->kind != TYPE_VECTOR)) {
        out[1] = with_scalar(types, a, m->scalar);
        out[2] = with_scalar(types, b, m->scalar);
        out[0] = out[1 + is_left_scalar];
        return;
    }
    unsigned inner = MIN(a->columns, is_right_matrix ? b->rows : b->columns);
    out[1] = is_left_matrix ? matrix_type_of(types, m->scalar, a->rows, inner)
                            : vector_type(types, m->scalar, inner);
    out[2] = is_right_matrix ? matrix_type_of(types, m->scalar, inner, b->columns)
                             : vector_type(types, m->scalar, inner);
    if (is_left_matrix == is_right_matrix)
        out[0] = is_left_matrix ? matrix_type_of(types, m->scalar, a->rows, b->columns)
                                : scalar_type(types, m->scalar);
    else
        out[0] = vector_type(types, m->scalar, is_left_matrix ? a->rows : b->columns);
}

static bool find_types(struct match *m, TypeRef out[MAX_WORDS])
{
    Exprs arguments = m->call->arguments;
    if (!lay_out_words(m) || !find_common_type(m))
        return false;
    bool is_product = same_text(m->words[0].name, "product");
    if (is_product)
        shape_product(m, out);
    for (size_t i = 0; i <= arguments.count; i++) {
        Expr argument = i ? arguments.at[i - 1] : NULL;
        if (!is_product && !(out[i] = type_of_word(m, &m->words[i], argument)))
            return false;
        if (argument && !(m->words[i].passing ? converts(m->c, out[i], argument->type)
                                              : converts(m->c, argument->type, out[i])))
            return false;
        if (argument && !m->call->object && !m->call->may_cut_vectors &&
            out[i]->kind == TYPE_SCALAR &&
            (argument->type->kind == TYPE_VECTOR || argument->type->kind == TYPE_MATRIX))
            return false;
        if (argument && m->words[i].passing &&
            (!argument->is_place ||
             (m->words[i].passing == AS_PLACE && lanes_of(argument->type) > 1)))
            return false;
    }
    return true;
}

static bool has_real_argument(const struct call *call)
{
    EACH (argument, call->arguments)
        if (scalar_is((*argument)->type->scalar, REAL))
            return true;
    return false;
}

static Expr intrinsic_expr(const struct match *m, const TypeRef *types)
{
    struct checker *c = m->c;
    const struct call *call = m->call;
    size_t first = call->object != NULL;
    size_t count = first + call->arguments.count;
    Expr operands[MAX_WORDS + 1] = {call->object};
    struct intrinsic_parameter *parameters = NEW(c->arena, struct intrinsic_parameter, count + 1);
    bool has_effects = types[0]->kind == TYPE_VOID || m->words[0].passing ||
                       m->row->families & (M_COUNTER | M_CONSUME);
    for (size_t i = first; i < count; i++) {
        Expr argument = call->arguments.at[i - first];
        parameters[i] =
            (struct intrinsic_parameter){types[i - first + 1], m->words[i - first + 1].passing};
        bool is_cut =
            has_lanes(argument->type) && lanes_of(parameters[i].type) < lanes_of(argument->type);
        if (parameters[i].passing)
            operands[i] = pass_as_result(c, argument, parameters[i].type);
        else
            operands[i] = (is_cut ? converted : quietly_converted)(c, argument, parameters[i].type);
        has_effects |= parameters[i].passing != BY_VALUE;
        if (is_broken(operands[i]))
            return c->error;
    }
    if (m->row->cargo)
        check_cargo(c, m->row, operands[count - 1]);
    /* The result's own type may have an orientation. */
    parameters[count].type = types[0];
    struct expr *e = new_expr(c, E_INTRINSIC, types[0], call->at, operands, count);
    e->intrinsic = m->row;
    e->parameters = parameters;
    e->has_effects |= has_effects;
    note_call(c, e);
    TypeRef result = call->object ? e->type : derived_type(c, e->type);
    /* Integer literals are computed with as float literals, but the result is no literal. */
    if (is_literal(result) && result->scalar == S_LITERAL_FLOAT && !has_real_argument(call))
        result = with_scalar(c->types, result, S_FLOAT);
    return result == e->type ? folded(c, e) : scalars_converted(c, folded(c, e), result);
}

static bool is_offered(const struct intrinsic *row, TypeRef object)
{
    return object ? row->families & object->object->methods : !row->families;
}

bool has_method(const struct builtin *builtin, TypeRef object)
{
    for (size_t i = 0; builtin && i < builtin->intrinsics.count; i++)
        if (is_offered(builtin->intrinsics.at[i], object))
            return true;
    return false;
}

Expr call_intrinsic_among(struct checker *c, const struct builtin *builtin, const struct call *call)
{
    TypeRef object = call->object ? call->object->type : NULL;
    const Expr *arguments = call->arguments.at;
    if (same_text(call->name, "select") && call->arguments.count == 3 &&
        arguments[1]->type == arguments[2]->type &&
        (arguments[1]->type->kind == TYPE_OBJECT || is_composite(arguments[1]->type)))
        return new_expr(c, is_composite(arguments[1]->type) ? E_SELECT : E_CHOICE,
                        arguments[1]->type, call->at,
                        OPERANDS(converted(c, arguments[0], scalar_type(c->types, S_BOOL)),
                                 arguments[1], arguments[2]));
    EACH (row, builtin->intrinsics) {
        struct match m = {c, *row, call, .kind = object ? object->object->kind : 0};
        TypeRef types[MAX_WORDS];
        if (is_offered(*row, object) &&
            (!call->has_template_arguments || strchr((*row)->signature, 'F')) &&
            find_types(&m, types))
            return intrinsic_expr(&m, types);
    }
    return NULL;
}

static const char *describe_word(const struct match *m, const struct word *word)
{
    static const char *const shapes[] = {
        ['*'] = "<>", ['^'] = "<>", ['#'] = "<N>", ['%'] = "<N, N>"};
    bool is_textured = word->shape >= 'a' || word->letter == 'E' || word->letter == 'e';
    TypeRef type = is_textured ? type_of_word(m, word, NULL) : NULL;
    return format(m->c->arena, "%s%s%s%s", word->is_optional ? "optional " : "",
                  word->passing == AS_RESULT ? "out " : "", type ? SPELLED(m->c, type) : word->name,
                  !type && word->shape ? shapes[(int)word->shape] : "");
}

void explain_intrinsics(struct checker *c, const struct builtin *builtin, const struct call *call)
{
    static const char *const classes[] = {
        [ONLY_DOUBLES] = "double",          [ONLY_SINGLES] = "float",
        [ONLY_16_BITS] = "of 16 bits",      [ONLY_32_BITS] = "of 32 bits",
        [ONLY_SIGNED] = "a signed integer", [ONLY_ATOMIC] = "an integer of 32 or 64 bits"};
    TypeRef object = call->object ? call->object->type : NULL;
    EACH (row, builtin->intrinsics) {
        struct match m = {c, *row, call, .kind = object ? object->object->kind : 0};
        const Signature *signature = signature_of(c, *row);
        Text text = {0};
        append_text(c->arena, &text, "");
        for (size_t i = 1; is_offered(*row, object) && i < signature->count; i++)
            if (!is_left_out(&m, &signature->at[i]))
                append(c->arena, &text, "%s%s", text.count ? ", " : "",
                       describe_word(&m, &signature->at[i]));
        const char *class = classes[(*row)->scalars];
        if (is_offered(*row, object))
            explain(c->s, NULL, "the candidate '%s(%s)'%s%s", call->name, text.at,
                    class ? ", where T is " : "", class ? class : "");
    }
}
