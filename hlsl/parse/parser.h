/* What the parts of the parser share. It knows of each name only whether it is a type or a
 * template, which decides what `(a) - b` and `a < b` are. */
#pragma once

#include "hlsl/parse/syntax.h"

enum keyword {
    NO_KEYWORD,
#define HARD(id, ...) K_##id,
#define SOFT HARD
#include "hlsl/parse/keywords.def"
#undef HARD
#undef SOFT
};

struct meaning {
    bool is_known, is_type, is_template;
    struct name_scope *members;
    bool is_parameter; /* Of a template. */
};

struct name_scope {
    struct map meanings;
    struct name_scope *outer;
    VEC(struct name_scope *) imports; /* Bases, and namespaces that it uses. */
    Name record;                      /* If it is a struct's. */
    bool is_template_head;
    unsigned visit;
};

/* A method's body waits for the end of its struct, whose later members it may name. */
struct waiting_body {
    struct declaration *function;
    Token start;
    struct name_scope *scope;
};

struct parser {
    struct session *s;
    struct arena *arena;
    Token at;
    struct name_scope *scope, *root;
    VEC(struct waiting_body) waiting;
    unsigned depth, open_structs, visits;
    bool is_lost;         /* After an error, until the next statement or declaration. */
    bool is_in_angles;    /* So a '>' is no operator. */
    bool has_split_shift; /* The first half of the current '>>' is used up. */
};

enum context { AT_TOP, IN_STRUCT, IN_BLOCK };

/* In tokens.c. */
void declare_keywords(struct session *);
enum keyword keyword_of(Token);
bool is_identifier(Token);
unsigned modifiers_at(struct parser *, Token);
Token advance(struct parser *);
bool is_at(struct parser *, unsigned kind);
Token accept(struct parser *, unsigned kind);
Token accept_keyword(struct parser *, enum keyword);
bool expect(struct parser *, unsigned kind, const char *where);
void expected(struct parser *, const char *what);
void refuse_here(struct parser *, const char *message);
bool descend(struct parser *); /* The caller lowers `depth` again if this is true. */
Token after_brackets(Token open);
void recover(struct parser *, Token start);

/* In names.c. */
struct name_scope *open_names(struct parser *);
struct meaning *note_name(struct parser *, Name, struct meaning);
struct meaning meaning_of(struct parser *, Name);
struct meaning meaning_of_path(struct parser *, const struct path *);
Token after_path(struct parser *, Token, struct meaning *out);
enum path_use { OF_ANYTHING, OF_A_MEMBER, OF_A_TYPE };
struct path parse_path(struct parser *, enum path_use);
bool close_angles(struct parser *);

/* In types.c. */
bool starts_type(struct parser *, Token);
bool starts_declaration(struct parser *);
unsigned parse_modifiers(struct parser *);
struct written_type *parse_type(struct parser *, Declarations *definitions);
const struct written_type *parse_whole_type(struct parser *);
Nodes parse_dimensions(struct parser *);

/* In expressions.c. */
Node parse_expression(struct parser *);
Node parse_assignment(struct parser *);
Node parse_choice(struct parser *);
Node parse_initializer(struct parser *);
Node parse_type_or_value(struct parser *);
Nodes parse_arguments(struct parser *);
struct node *new_node(struct parser *, enum node_kind, Token);

/* In annotations.c. */
void parse_attributes(struct parser *, Attributes *);
void parse_annotations(struct parser *, struct declaration *, enum context);
bool skip_effect_state(struct parser *);

/* In statements.c, declarations.c and records.c. */
Syntax parse_block(struct parser *);
struct declaration *new_declaration(struct parser *, enum declaration_kind);
void parse_declaration(struct parser *, enum context, Attributes, Declarations *out);
Declarations parse_members(struct parser *, enum context);
void parse_body(struct parser *, struct declaration *function);
bool starts_definition(struct parser *);
Declaration parse_definition(struct parser *);
