/* What the parts of the checker share. A function that gives an expression or a type never gives
 * null unless it says so: after a complaint it gives one of TYPE_ERROR, which draws no more. */
#pragma once

#include "hlsl/check/program.h"

enum {
    MAX_CHECK_DEPTH = 2 * MAX_TREE_HEIGHT + MAX_NESTING,
    MAX_INSTANCE_DEPTH = 256,
    MAX_INSTANCES = 50000,
    MAX_STEPS = 4000000,
    MAX_FOLDED_LEAVES = 1 << 16,
};

struct template_argument {
    TypeRef type;
    Expr value; /* If it is no type. */
};
typedef VEC(struct template_argument) TemplateArguments;

/* A declaration under a head, or under the head number `level` of several. */
struct template
{
    Declaration declaration;
    unsigned level;
    struct scope *scope;
    Declarations defaults; /* The parameters of its first declaration. */
    struct map instances;
    TypeRef stand_in; /* Never complete. It is the template as an argument of another. */
    VEC(struct instance *) structs;
    VEC(struct template *) specializations, outside_members;
};

struct instance {
    struct template *template;
    TemplateArguments arguments;
    TypeRef type;
    const struct circumstance *circumstance;
};

struct symbol {
    enum symbol_kind {
        SYMBOL_VALUE,
        SYMBOL_MEMBER,
        SYMBOL_FUNCTIONS,
        SYMBOL_TYPE,
        SYMBOL_TEMPLATE,
        SYMBOL_NAMESPACE
    } kind;
    Token at;
    struct variable *variable;
    Expr constant; /* An enumerator or a template's argument. */
    const struct data_member *member;
    TypeRef type; /* Of a member or of methods, the struct. */
    struct template *template;
    struct scope *scope;
    Functions functions;
    VEC(struct template *) templates;
    Annotations annotations; /* Of an alias. */
    bool is_dependent;       /* It is a template's parameter, or is made from one. */
};

struct scope {
    enum scope_kind { NAMESPACE_SCOPE, RECORD_SCOPE, TEMPLATE_SCOPE, BLOCK_SCOPE } kind;
    struct scope *outer;
    struct map symbols, tags; /* A struct's name is a tag, which another symbol may hide. */
    VEC(struct scope *) imports;
    struct map dependent_bases; /* Those of the imports that only a qualified name reaches. */
    const char *prefix;         /* Such as "a::b::". */
    TypeRef type;
    unsigned visit;
    bool is_hidden; /* Nothing finds what is declared in it. */
};

/* What a path names: a symbol, or else perhaps something built in. */
struct lookup {
    const struct symbol *symbol;
    const struct builtin *builtin;
    const struct path_part *part;
    bool has_failed; /* Its qualifier has been complained about. */
};

/* What changes between the bodies of functions. */
struct frame {
    struct scope *scope;
    struct function *function;
    struct statement *selection; /* The innermost `switch`. */
    struct map labels;
    struct variable *block; /* The cbuffer that is being declared. */
    unsigned loops, breakables, is_unevaluated;
    bool has_broken_statement, is_in_loop_head, is_in_instance;
};

struct checker {
    struct session *s;
    struct arena *arena;
    struct program *program;
    struct type_table *types;
    struct scope *root;
    struct frame frame;
    VEC(struct scope *) used_namespaces; /* Scratch for one lookup. */
    struct variable *globals_block;
    struct map block_symbols, repeated_block_names; /* Of cbuffers' variables, by plain name. */
    Functions functions, queue, waiting_methods;
    struct map builtin_structs, signatures;
    struct map vulkan_types, vulkan_instances; /* By their arguments, and back. */
    struct map precise_outputs_met;            /* Those of the options that a declaration has. */
    bool has_requirements;                     /* Of inline SPIR-V, so far. */
    unsigned depth, instances, steps, visits, open_structs;
    Expr error;
};

#define SPELLED(c, type) spell_type((c)->arena, type)

static inline bool is_broken(Expr e)
{
    return e->type->kind == TYPE_ERROR;
}

/* In scopes.c. */
struct scope *open_scope(struct checker *, enum scope_kind, struct scope *outer);
struct scope *declaring_scope(struct checker *);
struct symbol *find_member(struct checker *, struct scope *, Name, bool wants_type);
struct symbol *find_symbol(struct checker *, Name, bool wants_type);
struct scope *qualifying_scope(struct checker *, const struct path *); /* Null after a complaint. */
struct lookup look_up(struct checker *, const struct path *, bool wants_type);
struct symbol *declare_symbol(struct checker *, Name, Token, struct symbol);
void complain_unknown(struct checker *, const struct path *, const char *what);
const char *full_name(struct checker *, Name);

/* In type_names.c. Only the first takes `auto`, for which it gives null. */
TypeRef resolve_open_type(struct checker *, const struct written_type *, Nodes dimensions);
TypeRef resolve_type(struct checker *, const struct written_type *);
TypeRef type_named(struct checker *, struct lookup); /* Null if it is no type. */
TypeRef type_in_node(struct checker *, Node);        /* Likewise. */
TypeRef checked_array(struct checker *, Token, TypeRef element, uint64_t length);
TypeRef builtin_type(struct checker *, Token, Name, const struct builtin *, TemplateArguments);

/* In expressions.c and names.c. */
void note_call(struct checker *, Expr); /* Tells the current function, if this is a call. */
Expr reused(struct checker *, Expr,
            Token); /* Counts a checked expression against the limits again. */
struct expr *new_expr(struct checker *, enum expr_kind, TypeRef, Token, const Expr *operands,
                      size_t count);
#define OPERANDS(...) (const Expr[]){__VA_ARGS__}, COUNT(((const Expr[]){__VA_ARGS__}))
Expr check_expr(struct checker *, Node);
Expr check_condition(struct checker *, Node);
Expr constant_expr(struct checker *, TypeRef, Token, Number);
Expr variable_expr(struct checker *, struct variable *, Token);
Expr check_name(struct checker *, Node);
Expr check_literal(struct checker *, Node);
const char *string_in(struct checker *, Token first);
bool enter_level(struct checker *, Token); /* The caller lowers `depth` again if this is true. */
PRINTF_LIKE(3) Expr refuse(struct checker *, Token, const char *pattern, ...);

/* In members.c. */
Expr check_member(struct checker *, Node);
Expr check_index(struct checker *, Node);
Expr member_expr(struct checker *, Expr object, const struct data_member *, Token);
Expr lanes_expr(struct checker *, Expr, TypeRef, const uint8_t *lanes, Token);
Expr contents_of(struct checker *, Expr); /* Of a ConstantBuffer; anything else as it is. */
Expr as_base(struct checker *, Expr, TypeRef base); /* Null unless it is or has one. */
Expr this_expr(struct checker *, Token, TypeRef owner);
bool check_writable(struct checker *, Expr, Token);
struct variable *root_variable(Expr);

/* In conversions.c, literals.c and ranks.c. */
bool converts(struct checker *, TypeRef from, TypeRef to);
Expr converted(struct checker *, Expr, TypeRef);
Expr quietly_converted(struct checker *, Expr, TypeRef);
Expr cast_to(struct checker *, Expr, TypeRef, Token);
Expr ready_to_widen(struct checker *, Expr, enum scalar to);
Expr scalars_converted(struct checker *, Expr, TypeRef);
Expr settled_as(struct checker *, Expr, enum scalar);
Expr settled(struct checker *, Expr); /* A literal becomes an `int` or a `float`. */
enum scalar default_scalar(Expr);
enum scalar combine_types(TypeRef, TypeRef);
enum scalar combine_as_in_cxx(enum scalar, enum scalar);
TypeRef derived_type(struct checker *, TypeRef);
uint64_t conversion_cost(TypeRef from, TypeRef to);

/* In folding.c, evaluation.c and shifts.c. */
Expr folded(struct checker *, struct expr *);
const Number *fold_with(struct checker *, Expr, const Number *const *operands);
const Number *evaluate(struct checker *, Expr); /* Null if it is no constant. */
bool integer_in(struct checker *, Expr, const char *what, int64_t *out);
Number apply_operator(unsigned operator, enum scalar, Number, Number);
bool is_shift(unsigned operator);
void note_stray_shifts(struct checker *, struct expr *);
Expr with_clamped_shifts(struct checker *, Expr);

/* In operators.c and initializers.c. */
Expr check_prefix(struct checker *, Node);
Expr check_postfix(struct checker *, Node);
Expr check_binary(struct checker *, Node);
Expr check_choice(struct checker *, Node);
Expr assignment(struct checker *, Expr place, Expr value, Token);
Expr check_initializer(struct checker *, Node, TypeRef); /* It gives an open array its length. */
Expr construct(struct checker *, TypeRef, Exprs, Token);
Expr default_value(struct checker *, TypeRef, Token); /* Null unless a constructor gives one. */
Exprs check_arguments(struct checker *, Nodes, size_t first);

/* In calls.c, overloads.c and intrinsic_calls.c. */
struct call {
    Token at;
    const char *name;
    Expr object;
    Exprs arguments;
    TemplateArguments template_arguments;
    bool has_template_arguments;
    bool may_cut_vectors; /* To the scalar parameters of an intrinsic function. */
    Functions functions;
    VEC(struct template *) templates;
};

Expr check_call(struct checker *, Node);
void add_candidates(struct checker *, struct call *, const struct symbol *);
Expr call_operator(struct checker *, const char *sign, Token, const Expr *operands,
                   size_t count); /* Or null. */
Expr call_function_with(struct checker *, struct function *, const struct call *);
struct function *best_function(struct checker *, const struct call *, bool complains);
const char *spell_arguments(struct checker *, Exprs);
Expr pass_as_result(struct checker *, Expr argument, TypeRef parameter);
Expr call_intrinsic_among(struct checker *, const struct builtin *,
                          const struct call *); /* Null if none fits. */
void explain_intrinsics(struct checker *, const struct builtin *, const struct call *);
bool has_method(const struct builtin *, TypeRef object);

/* In templates.c, instances.c and deduction.c. */
struct bindings {
    Declarations parameters;
    struct template_argument *values;
};

/* What is set aside while a body or an instance is checked. */
struct suspension {
    struct frame frame;
    const struct circumstance *circumstance;
    unsigned trials, open_structs;
    Functions waiting_methods;
};

struct suspension suspend(struct checker *, struct scope *, const struct circumstance *);
void resume(struct checker *, struct suspension);
const struct circumstance *instantiating(struct checker *, Token, const char *name);
struct scope *bind_arguments(struct checker *, const struct template *,
                             const struct template_argument *);
struct scope *scope_of_definition(struct checker *, Declaration); /* Null after a complaint. */
Declarations parameters_of(const struct template *);
struct template_argument template_as_argument(struct checker *, struct template *);
bool read_template_arguments(struct checker *, const struct path_part *, TemplateArguments *out);
void declare_template(struct checker *, Declaration, unsigned level);
void declare_outside_member(struct checker *, const struct template *, const struct instance *);
void specialize_function(struct checker *, Declaration, const struct symbol *);
struct symbol instantiate(struct checker *, struct template *, const struct path_part *);
struct function *instantiate_for_call(struct checker *, struct template *, const struct call *);
void instantiate_struct(struct checker *, struct instance *);
struct bindings new_bindings(struct checker *, const struct template *);
bool deduce_type(struct checker *, struct bindings *, const struct written_type *, Nodes dimensions,
                 TypeRef);
bool deduce_argument(struct checker *, struct bindings *, Node pattern, struct template_argument);
bool is_dependent_type(struct checker *, const struct written_type *);
bool is_dependent_node(struct checker *, Node);
unsigned specificity(const struct template *);

/* In declarations.c, variables.c, structs.c, functions.c, statements.c and attributes.c. */
enum attribute_target {
    ON_LOOPS = 1,
    ON_CHOICES = 2,
    ON_FUNCTIONS = 4,
    ON_DATA = 8,
    ON_TYPES = 16,
    ON_STATEMENTS = 32,
    ON_ANYTHING = 63,
};

struct variable *declare(struct checker *, Declaration, unsigned level); /* Gives a local one. */
struct variable *declare_variable(struct checker *, Declaration);
struct variable *new_variable_for(struct checker *, struct label, enum storage);
void place_by_register(struct checker *, struct variable *, Declaration);
struct label label_for(struct checker *, Declaration, TypeRef);
void check_precise_outputs(struct checker *);
void declare_block(struct checker *, Declaration);
TypeRef declare_ahead(struct checker *, const struct path *); /* As in `typedef struct S T;`. */
void declare_struct(struct checker *, Declaration);
void define_struct(struct checker *, struct type *, Declaration);
void declare_enum(struct checker *, Declaration);
struct data_member *add_data_member(struct checker *, struct type *, struct label, int64_t bits);
void try_to_complete(struct checker *, TypeRef);
bool require_complete(struct checker *, TypeRef, Token);
void declare_function_in_scope(struct checker *, Declaration);
void define_function(struct checker *, struct function *, const struct function *definition);
struct function *make_function(struct checker *, Declaration);
void make_implicit_constructor(struct checker *, TypeRef);
void need_body(struct checker *, struct function *, bool at_once);
void check_body(struct checker *, struct function *);
Expr check_subobject(struct checker *, Declaration, TypeRef); /* In subobjects.c. */
Statement check_function_block(struct checker *, Syntax);
bool may_complete(Statement);
Annotations check_attributes(struct checker *, Attributes, enum attribute_target);
void find_entry_points(struct checker *);
struct function *patch_function_named(struct checker *, const char *name); /* Or null. */

/* In vulkan_types.c and inline_spirv.c. */
TypeRef vulkan_type(struct checker *, Token, enum vulkan_template, TemplateArguments);
bool take_vulkan_type_apart(struct checker *, enum vulkan_template, TypeRef,
                            TemplateArguments *out);
bool is_plain_data(TypeRef); /* Whether it can lie at a device address. */
Expr call_pointer_method(struct checker *, const struct call *);
Expr cast_pointer(struct checker *, const struct call *); /* Null unless it names such a cast. */
void note_requirements(struct checker *, Annotations, struct function *user); /* Or null. */
void annotate_alias(struct checker *, struct symbol *, Declaration);
void use_alias(struct checker *, const struct symbol *);
Statement requirements_statement(struct checker *, Token); /* For the current function; or null. */
enum storage spirv_storage(struct checker *, const struct label *);
void recognize_instruction(struct checker *, struct function *);
Expr pass_to_instruction(struct checker *, Expr argument, const struct variable *parameter);
void define_numbered_type(struct checker *, const struct function *, Exprs arguments);

/* In exports.c and payloads.c. */
void choose_exports(struct checker *);
void check_payloads(struct checker *);
void check_cargo(struct checker *, const struct intrinsic *, Expr last_argument);
void check_payload_access(struct checker *, const struct data_member *);
