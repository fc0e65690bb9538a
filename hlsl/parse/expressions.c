/* Expressions. */
#include "hlsl/parse/parser.h"

struct node *new_node(struct parser *p, enum node_kind kind, Token at)
{
    struct node *node = NEW(p->arena, struct node, 1);
    *node = (struct node){kind, .at = at};
    return node;
}

/* Later stages recurse over the tree, which grows to the left without any nesting here. */
static struct node *with(struct parser *p, struct node *node, Node operand)
{
    PUSH(p->arena, node->operands, operand);
    node->height = MAX(node->height, operand->height + 1);
    if (node->height > MAX_TREE_HEIGHT) {
        give_up(p->s, node->at, "this expression is nested more than %d deep", MAX_TREE_HEIGHT);
        p->is_lost = true;
    }
    return node;
}

/* Runs a rule one level deeper, where '>' is an operator again. */
static Node nested(struct parser *p, Node (*rule)(struct parser *))
{
    bool was_in_angles = p->is_in_angles;
    if (!descend(p))
        return new_node(p, NODE_BROKEN, p->at);
    p->is_in_angles = false;
    Node node = rule(p);
    p->is_in_angles = was_in_angles;
    p->depth--;
    return node;
}

/* '(' initializer % ',' ')' */
Nodes parse_arguments(struct parser *p)
{
    Nodes arguments = {0};
    if (!expect(p, '(', "before the arguments") || accept(p, ')'))
        return arguments;
    do {
        Node argument = nested(p, parse_initializer);
        PUSH(p->arena, arguments, argument);
    } while (accept(p, ','));
    expect(p, ')', "after the arguments");
    return arguments;
}

/* assignment | '{' (initializer ','?)* '}' */
Node parse_initializer(struct parser *p)
{
    if (!is_at(p, '{'))
        return parse_assignment(p);
    struct node *list = new_node(p, NODE_LIST, advance(p));
    while (!p->is_lost && !is_at(p, '}')) {
        with(p, list, nested(p, parse_initializer));
        if (!accept(p, ','))
            break;
    }
    expect(p, '}', "after the initializers");
    return list;
}

static Node parse_type_node(struct parser *p)
{
    struct node *node = new_node(p, NODE_TYPE, p->at);
    node->type = parse_whole_type(p);
    return node;
}

/* A type's name starts a value if a constructor's arguments follow. */
static bool is_at_whole_type(struct parser *p, Token at)
{
    struct meaning meaning;
    Token after = modifiers_at(p, at) ? NULL : after_path(p, at, &meaning);
    return after ? meaning.is_type && after->kind != '(' && after->kind != '{' && after->kind != '.'
                 : starts_type(p, at);
}

Node parse_type_or_value(struct parser *p)
{
    struct meaning meaning;
    /* Within other angles, what follows a '>>' says nothing about this type. */
    Token after = p->is_in_angles ? after_path(p, p->at, &meaning) : NULL;
    bool closes_both = after && meaning.is_type && after[-1].kind == TOKEN_SHIFT_RIGHT;
    if (closes_both || is_at_whole_type(p, p->at))
        return parse_type_node(p);
    return p->is_in_angles ? parse_choice(p) : parse_expression(p);
}

static Node parse_static_cast(struct parser *p, Token at)
{
    struct node *cast = new_node(p, NODE_CAST, at);
    expect(p, '<', "after 'static_cast'");
    cast->type = parse_whole_type(p);
    if (!close_angles(p))
        expected(p, "'>' after the type");
    expect(p, '(', "after the type");
    with(p, cast, nested(p, parse_expression));
    expect(p, ')', "after the operand");
    return cast;
}

static Node parse_named(struct parser *p)
{
    Token at = p->at;
    struct node *node = new_node(p, NODE_NAME, at);
    if (modifiers_at(p, at) ||
        !(is_identifier(at) || at->kind == TOKEN_SCOPE || keyword_of(at) == K_OPERATOR)) {
        node->kind = NODE_TYPE;
        node->type = parse_type(p, NULL);
    } else {
        node->path = parse_path(p, OF_ANYTHING);
    }
    if (!is_at(p, '{') || (!node->type && !meaning_of_path(p, &node->path).is_type))
        return node;
    struct written_type *named = NEW(p->arena, struct written_type, 1);
    *named = (struct written_type){at, .path = node->path};
    struct node *cast = new_node(p, NODE_CAST, at);
    cast->type = node->type ? node->type : named;
    return with(p, cast, nested(p, parse_initializer));
}

static Node parse_primary(struct parser *p)
{
    Token at = p->at;
    if (accept(p, TOKEN_NUMBER) || accept(p, TOKEN_CHARACTER))
        return new_node(p, NODE_LITERAL, at);
    if (accept(p, TOKEN_STRING)) {
        while (accept(p, TOKEN_STRING))
            continue;
        return new_node(p, NODE_STRING, at);
    }
    if (accept(p, '(')) {
        struct node *inner = (struct node *)nested(p, parse_expression);
        expect(p, ')', "to close the '('");
        inner->has_parentheses = true;
        return inner;
    }
    if (accept_keyword(p, K_TRUE) || accept_keyword(p, K_FALSE))
        return new_node(p, NODE_TRUTH, at);
    if (accept_keyword(p, K_THIS))
        return new_node(p, NODE_THIS, at);
    if (accept_keyword(p, K_STATIC_CAST))
        return parse_static_cast(p, at);
    if (!p->is_lost && (is_identifier(at) || at->kind == TOKEN_SCOPE ||
                        keyword_of(at) == K_OPERATOR || starts_type(p, at)))
        return parse_named(p);
    expected(p, "an expression");
    return new_node(p, NODE_BROKEN, at);
}

static Node parse_postfix(struct parser *p)
{
    Node node = parse_primary(p);
    for (Token at = p->at;; at = p->at) {
        if (is_at(p, '(')) {
            struct node *call = with(p, new_node(p, NODE_CALL, node->at), node);
            Nodes arguments = parse_arguments(p);
            EACH (argument, arguments)
                with(p, call, *argument);
            node = call;
        } else if (accept(p, '[')) {
            node = with(p, with(p, new_node(p, NODE_INDEX, at), node), nested(p, parse_expression));
            expect(p, ']', "after the index");
        } else if (accept(p, '.')) {
            struct node *access = with(p, new_node(p, NODE_MEMBER, p->at), node);
            access->path = parse_path(p, OF_A_MEMBER);
            node = access;
        } else if (accept(p, TOKEN_INCREMENT) || accept(p, TOKEN_DECREMENT)) {
            node = with(p, new_node(p, NODE_POSTFIX, at), node);
        } else {
            if (is_at(p, TOKEN_ARROW))
                refuse_here(p, "HLSL has no pointers; use '.'");
            return node;
        }
    }
}

static Node parse_unary(struct parser *);

static Node parse_deeper_unary(struct parser *p)
{
    if (!descend(p))
        return new_node(p, NODE_BROKEN, p->at);
    Node node = is_at(p, '{') ? parse_initializer(p) : parse_unary(p);
    p->depth--;
    return node;
}

/* A name that is not in sight is taken for a type if an operand follows it. */
static bool is_at_cast(struct parser *p)
{
    struct meaning meaning;
    if (!is_at(p, '('))
        return false;
    Token after = after_path(p, p->at + 1, &meaning);
    if (after && !meaning.is_known && after->kind == ')')
        return (after[1].kind >= TOKEN_NAME && after[1].kind <= TOKEN_CHARACTER) ||
               (meaning.is_type && after[1].kind && strchr("(!~-+", after[1].kind));
    return is_at_whole_type(p, p->at + 1);
}

static Node parse_sizeof(struct parser *p, Token at)
{
    struct node *node = new_node(p, NODE_SIZEOF, at);
    if (!is_at(p, '(') || !is_at_whole_type(p, p->at + 1))
        return with(p, node, parse_deeper_unary(p));
    advance(p);
    with(p, node, nested(p, parse_type_node));
    expect(p, ')', "after the type");
    return node;
}

static Node parse_unary(struct parser *p)
{
    Token at = p->at;
    if (is_at(p, '*') || is_at(p, '&'))
        refuse_here(p, "HLSL has no pointers");
    if (accept(p, '-') || accept(p, '+') || accept(p, '!') || accept(p, '~') ||
        accept(p, TOKEN_INCREMENT) || accept(p, TOKEN_DECREMENT))
        return with(p, new_node(p, NODE_PREFIX, at), parse_deeper_unary(p));
    if (accept_keyword(p, K_SIZEOF))
        return parse_sizeof(p, at);
    if (!is_at_cast(p))
        return parse_postfix(p);
    struct node *cast = new_node(p, NODE_CAST, advance(p));
    cast->type = nested(p, parse_type_node)->type;
    expect(p, ')', "after the type of a cast");
    return with(p, cast, parse_deeper_unary(p));
}

static int precedence_here(struct parser *p)
{
    bool closes = p->is_in_angles && (p->at->kind == '>' || p->at->kind == TOKEN_SHIFT_RIGHT);
    return closes || p->is_lost ? 0 : binary_precedence(p->at->kind);
}

static Node parse_binary(struct parser *p, int least)
{
    Node left = parse_unary(p);
    for (int precedence; (precedence = precedence_here(p)) >= least;) {
        struct node *node = with(p, new_node(p, NODE_BINARY, advance(p)), left);
        left = with(p, node, parse_binary(p, precedence + 1));
    }
    return left;
}

static Node parse_right_side(struct parser *p)
{
    if (!descend(p))
        return new_node(p, NODE_BROKEN, p->at);
    Node node = parse_initializer(p);
    p->depth--;
    return node;
}

/* binary ('?' expression ':' assignment)? */
Node parse_choice(struct parser *p)
{
    Node condition = parse_binary(p, 1);
    if (!is_at(p, '?'))
        return condition;
    struct node *choice = with(p, new_node(p, NODE_CHOICE, advance(p)), condition);
    with(p, choice, nested(p, parse_expression));
    expect(p, ':', "in a conditional expression");
    return with(p, choice, parse_right_side(p));
}

Node parse_assignment(struct parser *p)
{
    Node left = parse_choice(p);
    if (!is_at(p, '=') && !is_at(p, TOKEN_ASSIGN_WITH))
        return left;
    struct node *node = with(p, new_node(p, NODE_BINARY, advance(p)), left);
    return with(p, node, parse_right_side(p));
}

Node parse_expression(struct parser *p)
{
    Node left = parse_assignment(p);
    while (is_at(p, ',')) {
        struct node *node = with(p, new_node(p, NODE_BINARY, advance(p)), left);
        left = with(p, node, parse_assignment(p));
    }
    return left;
}
