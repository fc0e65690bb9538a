/* Structs, interfaces and enums. */
#include "hlsl/check/checker.h"

void try_to_complete(struct checker *c, TypeRef type)
{
    const struct record *record = type->record;
    if (record && record->instance && !record->is_complete && !record->is_open)
        instantiate_struct(c, record->instance);
}

bool require_complete(struct checker *c, TypeRef type, Token at)
{
    try_to_complete(c, type);
    bool is_incomplete = type->kind == TYPE_VOID || (type->record && !type->record->is_complete);
    if (is_incomplete)
        complain(c->s, at, "'%s' is not a complete type here", SPELLED(c, type));
    return type->kind && !is_incomplete;
}

/* On Vulkan DXC starts a new word at each change of type; in DXIL only at a change of size. */
static bool shares_slot(struct checker *c, const struct record *record, TypeRef type, int64_t bits)
{
    TypeRef last =
        record->slots.count ? record->slots.at[record->slots.count - 1]->label.type->plain : NULL;
    return bits > 0 && bits <= record->free_bits && last &&
           (c->s->is_for_vulkan ? last == type
                                : scalar_rows[last->scalar].bits == scalar_rows[type->scalar].bits);
}

static void count_in_size(struct record *record, struct data_member *member)
{
    unsigned width = scalar_rows[member->label.type->scalar].bits;
    member->adds_no_size =
        member->bits && member->bits <= record->free_bits_in_size &&
        scalar_rows[record->members.at[record->members.count - 1]->label.type->scalar].bits ==
            width;
    if (!member->adds_no_size)
        record->free_bits_in_size = member->bits ? width : 0;
    record->free_bits_in_size -= member->bits;
}

struct data_member *add_data_member(struct checker *c, struct type *owner, struct label label,
                                    int64_t bits)
{
    struct record *record = owner->record;
    TypeRef type = label.type->plain;
    struct data_member *member = NEW(c->arena, struct data_member, 1);
    *member =
        (struct data_member){label, .bits = (unsigned)MAX(bits, 0), .first_leaf = owner->leaves};
    if (!shares_slot(c, record, type, bits)) {
        PUSH(c->arena, record->slots, member);
        record->free_bits = bits > 0 ? scalar_rows[type->scalar].bits : 0;
    }
    member->slot = (unsigned)record->slots.count - 1;
    member->first_bit = bits > 0 ? scalar_rows[type->scalar].bits - record->free_bits : 0;
    record->free_bits -= member->bits;
    count_in_size(record, member);
    PUSH(c->arena, record->members, member);
    owner->leaves += type->leaves;
    owner->depth = MAX(owner->depth, type->depth + 1);
    owner->holds_objects |= type->holds_objects;
    owner->holds_numbers |= type->holds_numbers;
    owner->holds_queries |= type->holds_queries;
    owner->holds_bit_fields |= type->holds_bit_fields || bits > 0;
    if (owner->leaves > MAX_LEAVES || owner->depth > MAX_TYPE_DEPTH)
        give_up(c->s, label.at, "a type may hold at most %d numbers, and be nested at most %d deep",
                MAX_LEAVES, MAX_TYPE_DEPTH);
    struct scope *scope = c->frame.scope;
    c->frame.scope = record->scope;
    if (record->scope)
        declare_symbol(c, label.name, label.at,
                       (struct symbol){SYMBOL_MEMBER, .member = member, .type = owner});
    c->frame.scope = scope;
    return member;
}

/* -1 if it is no bit-field. */
static int64_t width_of(struct checker *c, Declaration d, TypeRef type)
{
    int64_t bits;
    if (!d->bits || !type->kind ||
        !integer_in(c, check_expr(c, d->bits), "the width of a bit-field", &bits))
        return -1;
    if ((type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) || scalar_is(type->scalar, REAL))
        complain(c->s, d->at, "a bit-field cannot be '%s'", SPELLED(c, type));
    else if (bits < !!declared_name(d) || bits > scalar_rows[type->scalar].bits)
        complain(c->s, d->bits->at, "a bit-field of '%s' cannot have %lld bits", SPELLED(c, type),
                 (long long)bits);
    else
        return bits;
    return -1;
}

static void declare_member(struct checker *c, struct type *owner, Declaration d)
{
    TypeRef type = resolve_open_type(c, d->type, d->dimensions);
    if (!type || (type->kind == TYPE_ARRAY && !type->length) || owner->record->is_interface) {
        complain(c->s, d->at,
                 owner->record->is_interface
                     ? "an interface can have only methods"
                     : "a member needs a whole type, with the length of each array");
        type = c->types->error;
    }
    if (d->type->modifiers & (IS_UNIFORM | IS_EXTERN | IS_GROUPSHARED | IS_IN | IS_OUT))
        complain(c->s, d->at, "a member cannot have this modifier");
    struct label label = label_for(c, d, require_complete(c, type, d->at) ? type : c->types->error);
    if (is_spirv_variable(&label))
        complain(c->s, d->at, "a member cannot be an inline built-in, or have a storage class");
    int64_t bits = width_of(c, d, type);
    if (!bits) {
        owner->record->free_bits = owner->record->free_bits_in_size = 0;
        return;
    }
    struct data_member *member = add_data_member(c, owner, label, bits);
    member->initializer = d->initializer;
    member->access = d->access;
    check_payload_access(c, member);
}

static void add_base(struct checker *c, struct type *owner, const struct written_type *written)
{
    TypeRef base = resolve_type(c, written)->plain;
    if (!require_complete(c, base, written->at))
        return;
    if (base->kind != TYPE_STRUCT) {
        complain(c->s, written->at, "'%s' cannot be a base", SPELLED(c, base));
        return;
    }
    add_data_member(c, owner, (struct label){.at = written->at, .type = base, .offset = -1}, -1)
        ->is_base = true;
    PUSH(c->arena, owner->record->scope->imports, base->record->scope);
    if (is_dependent_type(c, written))
        map_put(c->arena, &owner->record->scope->dependent_bases, base->record->scope,
                base->record);
}

/* Bodies wait for the end of the outermost struct, whose later members they may use. */
static void check_waiting_methods(struct checker *c)
{
    Functions waiting = c->waiting_methods;
    c->waiting_methods = (Functions){0};
    EACH (method, waiting)
        check_body(c, *method);
}

void define_struct(struct checker *c, struct type *type, Declaration d)
{
    struct record *record = type->record;
    struct scope *outer = c->frame.scope;
    struct variable *block = c->frame.block;
    record->scope = open_scope(c, RECORD_SCOPE, outer);
    record->scope->type = type;
    record->scope->prefix = format(c->arena, "%.400s::", record->name);
    record->is_open = true;
    record->is_interface = d->is_interface;
    record->is_class = d->is_class;
    record->annotations = check_attributes(c, d->attributes, ON_TYPES);
    EACH (base, d->bases)
        add_base(c, type, *base);
    struct symbol *self = NEW(c->arena, struct symbol, 1);
    *self = (struct symbol){SYMBOL_TYPE, d->at, .type = type,
                            .template = record->instance ? record->instance->template : NULL};
    if (record->own_name)
        map_put(c->arena, &record->scope->tags, record->own_name, self);
    c->frame.scope = record->scope;
    c->frame.block = NULL;
    c->open_structs++;
    EACH (each, d->members) {
        Declaration m = *each;
        if (m->kind == DECLARES_VARIABLE && !m->templates.count &&
            !(m->type->modifiers & IS_STATIC))
            declare_member(c, type, m);
        else
            declare(c, m, 0);
    }
    record->is_open = false;
    record->is_complete = true;
    make_implicit_constructor(c, type);
    c->frame.scope = outer;
    c->frame.block = block;
    if (!--c->open_structs)
        check_waiting_methods(c);
}

/* The type is also found by its declaration, for the declarators that follow a definition. */
static struct type *declare_tag(struct checker *c, Declaration d, enum type_kind kind)
{
    struct scope *scope = declaring_scope(c);
    Name name = declared_name(d);
    struct symbol *symbol = name ? map_get(&scope->tags, name) : NULL;
    if (symbol && (symbol->type->kind != kind ||
                   (d->is_defined && !symbol->type->record->is_declared_ahead &&
                    (symbol->type->record->is_complete || symbol->type->record->is_open)))) {
        complain(c->s, d->at, "'%s' is defined twice", name->text);
        explain(c->s, symbol->at, "the previous definition is here");
        symbol = NULL;
    }
    if (!symbol) {
        symbol = NEW(c->arena, struct symbol, 1);
        *symbol = (struct symbol){
            SYMBOL_TYPE, d->at, .type = new_record_type(c->types, kind, full_name(c, name), d->at)};
        symbol->type->record->own_name = name;
    }
    if (name)
        map_put(c->arena, &scope->tags, name, symbol);
    map_put(c->arena, &scope->tags, d, symbol);
    return (struct type *)symbol->type;
}

/* Within a struct it is still declared in the namespace or the block around that. */
TypeRef declare_ahead(struct checker *c, const struct path *path)
{
    struct scope *outer = c->frame.scope;
    struct declaration *d = NEW(c->arena, struct declaration, 1);
    *d = (struct declaration){DECLARES_STRUCT, last_part(path)->at, .name = *path};
    while (c->frame.scope->kind == RECORD_SCOPE || c->frame.scope->kind == TEMPLATE_SCOPE)
        c->frame.scope = c->frame.scope->outer;
    TypeRef type = declare_tag(c, d, TYPE_STRUCT);
    c->frame.scope = outer;
    return type;
}

void declare_struct(struct checker *c, Declaration d)
{
    struct scope *outer = c->frame.scope;
    struct scope *own = c->frame.scope = scope_of_definition(c, d);
    struct type *type = own ? declare_tag(c, d, TYPE_STRUCT) : NULL;
    if (type && d->is_defined)
        define_struct(c, type, d);
    c->frame.scope = outer;
}

static enum scalar underlying_scalar(struct checker *c, Declaration d)
{
    TypeRef base = d->type ? resolve_type(c, d->type) : scalar_type(c->types, S_INT);
    if (base->kind != TYPE_SCALAR || scalar_is(base->scalar, REAL)) {
        if (base->kind)
            complain(c->s, d->type->at, "an enum cannot be based on '%s'", SPELLED(c, base));
        return S_INT;
    }
    /* DXC's SPIR-V has no narrower ones. */
    if (c->s->is_for_vulkan && scalar_rows[base->scalar].bits == 16)
        return scalar_is(base->scalar, SIGNED) ? S_INT : S_UINT;
    return base->scalar;
}

void declare_enum(struct checker *c, Declaration d)
{
    if (!d->is_defined && !d->is_scoped && !d->type)
        complain(c->s, d->at, "an enum cannot be declared ahead without its type");
    struct type *type = declare_tag(c, d, TYPE_ENUM);
    struct record *record = type->record;
    struct scope *outer = c->frame.scope;
    struct scope *own = record->scope = open_scope(c, NAMESPACE_SCOPE, outer);
    type->scalar = underlying_scalar(c, d);
    type->rows = type->columns = type->leaves = type->holds_numbers = 1;
    record->is_complete = d->is_defined || d->is_scoped || d->type;
    record->is_declared_ahead = !d->is_defined;
    int64_t next = 0;
    bool has_negative = false;
    EACH (each, d->members) {
        Declaration item = *each;
        c->frame.scope = own;
        if (item->initializer)
            integer_in(c, check_expr(c, item->initializer), "an enumerator", &next);
        Expr value = constant_expr(c, type, item->at,
                                   convert_number((Number){(uint64_t)next}, S_INT64, type->scalar));
        has_negative |= next < 0;
        next = (int64_t)((uint64_t)next + 1);
        record->enumerators++;
        declare_symbol(c, declared_name(item), item->at,
                       (struct symbol){SYMBOL_VALUE, .constant = value});
        c->frame.scope = outer;
        if (!d->is_scoped)
            declare_symbol(c, declared_name(item), item->at,
                           (struct symbol){SYMBOL_VALUE, .constant = value});
    }
    record->is_scoped = d->is_scoped;
    record->widens_unsigned = !d->type && !d->is_scoped && !has_negative;
}
