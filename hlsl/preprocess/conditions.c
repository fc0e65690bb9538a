/* The expressions of #if and #elif, in 64 bits. */
#include "hlsl/base/literals.h"
#include "hlsl/preprocess/preprocessor.h"

struct value {
    uint64_t bits;
    bool is_unsigned;
};

struct reader {
    struct preprocessor *p;
    Token directive;
    Tokens rest;
    unsigned depth, unevaluated;
    bool has_failed;
};

static struct value refuse(struct reader *r, const char *text)
{
    if (!r->has_failed)
        complain(r->p->s, r->rest.count ? r->rest.at : r->directive, "%s", text);
    r->has_failed = true;
    r->rest.count = 0;
    return (struct value){0};
}

static Token take(struct reader *r, unsigned kind)
{
    Token token = r->rest.count && r->rest.at->kind == kind ? r->rest.at : NULL;
    r->rest = tokens_after(r->rest, token != NULL);
    return token;
}

static struct value truth(bool is_true)
{
    return (struct value){is_true, false};
}

static struct value read_choice(struct reader *);

/* A name that is no macro is 0. */
static struct value read_name(struct reader *r, Token name)
{
    if (is_word(name, "__has_include") && take(r, '(')) {
        Tokens operands = {r->rest.at, 0, 0};
        for (; r->rest.count && r->rest.at->kind != ')'; operands.count++)
            r->rest = tokens_after(r->rest, 1);
        return take(r, ')') ? truth(has_file(r->p, name, operands)) : refuse(r, "expected ')'");
    }
    if (!is_word(name, "defined"))
        return truth(is_word(name, "true"));
    bool has_parentheses = take(r, '(');
    Token operand = take(r, TOKEN_NAME);
    if (!operand || (has_parentheses && !take(r, ')')))
        return refuse(r, "'defined' takes the name of a macro");
    return truth(operand->name->macro || is_word(operand, "__has_include"));
}

static struct value read_number(struct reader *r, Token token)
{
    struct literal literal;
    r->has_failed |= !read_literal(r->p->s, token, &literal);
    if (literal.is_real)
        return refuse(r, "a condition of the preprocessor cannot have floating-point numbers");
    return (struct value){literal.bits, literal.is_unsigned || literal.bits > INT64_MAX};
}

static struct value read_operand(struct reader *r)
{
    Token token;
    if ((token = take(r, TOKEN_NAME)))
        return read_name(r, token);
    if ((token = take(r, TOKEN_NUMBER)) || (token = take(r, TOKEN_CHARACTER)))
        return read_number(r, token);
    if (!r->rest.count || !strchr("(+-!~", r->rest.at->kind))
        return refuse(r, "expected a value in this condition");
    if (r->depth++ > MAX_ARGUMENT_DEPTH)
        return refuse(r, "this condition is nested more than 256 deep");
    unsigned kind = take(r, r->rest.at->kind)->kind;
    struct value value = kind == '(' ? read_choice(r) : read_operand(r);
    r->depth--;
    if (kind == '(' && !take(r, ')'))
        return refuse(r, "expected ')'");
    if (kind == '-' || kind == '~')
        value.bits = ~value.bits + (kind == '-');
    return kind == '!' ? truth(!value.bits) : value;
}

static uint64_t divide(struct reader *r, unsigned operator, uint64_t a, uint64_t b,
                       bool is_unsigned)
{
    if (!b)
        return r->unevaluated ? 0 : refuse(r, "this condition divides by zero").bits;
    uint64_t quotient = a / b;
    if (!is_unsigned)
        quotient = b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    return operator == '/' ? quotient : a - quotient * b;
}

static struct value apply(struct reader *r, unsigned operator, struct value x, struct value y)
{
    bool is_unsigned = x.is_unsigned || y.is_unsigned;
    uint64_t a = x.bits;
    uint64_t b = y.bits;
    int order = is_unsigned ? ORDER(a, b) : ORDER((int64_t)a, (int64_t)b);
    // clang-format off
    switch (operator) {
    case TOKEN_OR: return truth(a || b);
    case TOKEN_AND: return truth(a && b);
    case TOKEN_EQUAL: return truth(!order);
    case TOKEN_UNEQUAL: return truth(order);
    case '<': return truth(order < 0);
    case '>': return truth(order > 0);
    case TOKEN_AT_MOST: return truth(order <= 0);
    case TOKEN_AT_LEAST: return truth(order >= 0);
    case TOKEN_SHIFT_LEFT: return (struct value){a << (b & 63), x.is_unsigned};
    case TOKEN_SHIFT_RIGHT:
        return (struct value){x.is_unsigned ? a >> (b & 63) : (uint64_t)((int64_t)a >> (b & 63)), x.is_unsigned};
    case '|': return (struct value){a | b, is_unsigned};
    case '^': return (struct value){a ^ b, is_unsigned};
    case '&': return (struct value){a & b, is_unsigned};
    case '+': return (struct value){a + b, is_unsigned};
    case '-': return (struct value){a - b, is_unsigned};
    case '*': return (struct value){a * b, is_unsigned};
    default: return (struct value){divide(r, operator, a, b, is_unsigned), is_unsigned};
    }
    // clang-format on
}

static struct value read_binary(struct reader *r, int least)
{
    struct value left = read_operand(r);
    while (r->rest.count && binary_precedence(r->rest.at->kind) >= least) {
        unsigned operator = take(r, r->rest.at->kind)->kind;
        bool is_decided = operator == (left.bits ? TOKEN_OR : TOKEN_AND);
        r->unevaluated += is_decided;
        struct value right = read_binary(r, binary_precedence(operator) + 1);
        r->unevaluated -= is_decided;
        left = apply(r, operator, left, right);
    }
    return left;
}

static struct value read_choice(struct reader *r)
{
    struct value condition = read_binary(r, 1);
    struct value values[2];
    if (!take(r, '?'))
        return condition;
    if (r->depth++ > MAX_ARGUMENT_DEPTH)
        return refuse(r, "this condition is nested more than 256 deep");
    for (int i = 0; i < 2; i++) {
        r->unevaluated += i != !condition.bits;
        values[i] = i && !take(r, ':') ? refuse(r, "expected ':'") : read_choice(r);
        r->unevaluated -= i != !condition.bits;
    }
    r->depth--;
    return (struct value){values[!condition.bits].bits,
                          values[0].is_unsigned || values[1].is_unsigned};
}

bool holds(struct preprocessor *p, Token directive, Tokens operands)
{
    p->is_in_condition = true;
    struct reader r = {p, directive, .rest = expand_all(p, operands)};
    p->is_in_condition = false;
    struct value value = read_choice(&r);
    if (r.rest.count)
        refuse(&r, "expected an operator in this condition");
    return value.bits && !r.has_failed;
}
