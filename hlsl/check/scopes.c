/* Scopes, and finding names in them. */
#include "hlsl/check/checker.h"

struct scope *open_scope(struct checker *c, enum scope_kind kind, struct scope *outer)
{
    struct scope *scope = NEW(c->arena, struct scope, 1);
    *scope = (struct scope){kind, outer, .prefix = outer ? outer->prefix : ""};
    return scope;
}

struct scope *declaring_scope(struct checker *c)
{
    struct scope *scope = c->frame.scope;
    while (scope->kind == TEMPLATE_SCOPE)
        scope = scope->outer;
    return scope;
}

const char *full_name(struct checker *c, Name name)
{
    const char *prefix = c->frame.scope->prefix;
    const char *own = name ? name->text : "anon";
    return *prefix ? format(c->arena, "%.400s%s", prefix, own) : own;
}

static struct symbol *merge_functions(struct checker *c, const struct symbol *a,
                                      const struct symbol *b)
{
    struct symbol *both = NEW(c->arena, struct symbol, 1);
    *both = (struct symbol){SYMBOL_FUNCTIONS, a->at, .type = a->type};
    for (const struct symbol *each = a; each; each = each == a ? b : NULL) {
        EACH (function, each->functions)
            PUSH(c->arena, both->functions, *function);
        EACH (template, each->templates)
            PUSH(c->arena, both->templates, *template);
    }
    return both;
}

/* Functions add up. Of anything else the first stands. */
static struct symbol *joined(struct checker *c, struct symbol *found, struct symbol *more)
{
    if (!found || !more || found == more)
        return found ? found : more;
    bool are_functions = found->kind == SYMBOL_FUNCTIONS && more->kind == SYMBOL_FUNCTIONS;
    return are_functions ? merge_functions(c, found, more) : found;
}

static struct symbol *own_symbol(struct scope *scope, Name name, bool wants_type)
{
    if (scope->is_hidden)
        return NULL;
    struct symbol *found = map_get(&scope->symbols, name);
    return !found || (wants_type && found->kind < SYMBOL_TYPE) ? map_get(&scope->tags, name)
                                                               : found;
}

/* A struct's own member hides those of its bases. */
static struct symbol *find_in(struct checker *c, struct scope *scope, Name name, bool wants_type,
                              unsigned depth)
{
    if (scope->visit == c->visits || depth > MAX_NESTING)
        return NULL;
    scope->visit = c->visits;
    struct symbol *found = own_symbol(scope, name, wants_type);
    EACH (import, scope->imports) {
        if (found && (found->kind != SYMBOL_FUNCTIONS || scope->kind == RECORD_SCOPE))
            break;
        found = joined(c, found, find_in(c, *import, name, wants_type, depth + 1));
    }
    return found;
}

struct symbol *find_member(struct checker *c, struct scope *scope, Name name, bool wants_type)
{
    c->visits++;
    return find_in(c, scope, name, wants_type, 0);
}

/* An unqualified name. An instance is checked late, but must see only what its template saw. */
struct search {
    Name name;
    bool wants_type;
    Token at; /* Null to see everything. */
};

static struct symbol *visible_symbol(struct scope *scope, struct search search)
{
    struct symbol *found = own_symbol(scope, search.name, search.wants_type);
    bool is_later = found && search.at && scope->kind == NAMESPACE_SCOPE && found->at > search.at;
    return is_later ? NULL : found;
}

static struct symbol *search_struct(struct checker *c, struct scope *scope, struct search search)
{
    struct symbol *found = visible_symbol(scope, search);
    EACH (base, scope->imports)
        if (!found && !(search.at && map_get(&scope->dependent_bases, *base)))
            found = find_in(c, *base, search.name, search.wants_type, 1);
    return found;
}

static void note_used_namespaces(struct checker *c, const struct scope *scope, unsigned depth)
{
    EACH (used, scope->imports) {
        if ((*used)->visit == c->visits || depth > MAX_NESTING)
            continue;
        (*used)->visit = c->visits;
        PUSH(c->arena, c->used_namespaces, *used);
        note_used_namespaces(c, *used, depth + 1);
    }
}

static bool encloses(const struct scope *outer, const struct scope *inner)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner;
}

/* The names of a used namespace appear in the nearest one that holds both it and the `using`. */
static struct symbol *search_with_used(struct checker *c, struct scope *scope, struct search search)
{
    struct symbol *found = visible_symbol(scope, search);
    note_used_namespaces(c, scope, 0);
    for (size_t i = 0; scope->kind == NAMESPACE_SCOPE && i < c->used_namespaces.count; i++)
        if (encloses(scope, c->used_namespaces.at[i]))
            found = joined(c, found, visible_symbol(c->used_namespaces.at[i], search));
    return found;
}

static struct symbol *search_outwards(struct checker *c, struct search search)
{
    struct symbol *found = NULL;
    c->visits++;
    c->used_namespaces.count = 0;
    for (struct scope *scope = c->frame.scope; scope && !found; scope = scope->outer)
        found = (scope->kind == RECORD_SCOPE ? search_struct : search_with_used)(c, scope, search);
    return found;
}

struct symbol *find_symbol(struct checker *c, Name name, bool wants_type)
{
    return search_outwards(c, (struct search){name, wants_type, NULL});
}

/* Where DXC would find nothing and refuse, what the template could not see will do. */
static struct symbol *find_unqualified(struct checker *c, const struct path_part *part,
                                       bool wants_type)
{
    struct symbol *found = search_outwards(c, (struct search){part->name, wants_type, part->at});
    return found || builtin_named(c->s, part->name) ? found
                                                    : find_symbol(c, part->name, wants_type);
}

static unsigned edit_distance(const char *a, const char *b, unsigned limit)
{
    for (; *a && (*a | 32) == (*b | 32); a++)
        b++;
    if (!*a || !*b)
        return (unsigned)strlen(*a ? a : b);
    if (!limit)
        return 1;
    unsigned replaced = edit_distance(a + 1, b + 1, limit - 1);
    unsigned dropped = edit_distance(a + 1, b, limit - 1);
    unsigned added = edit_distance(a, b + 1, limit - 1);
    return 1 + MIN(replaced, MIN(dropped, added));
}

static Name similar_name(struct checker *c, Name wrong)
{
    Name best = NULL;
    unsigned limit = MIN(wrong->length / 3, 2);
    for (size_t i = 0; !c->s->trials && wrong->length < 64 && i < c->s->name_capacity; i++) {
        Name name = c->s->names[i];
        unsigned distance =
            name && name != wrong ? edit_distance(wrong->text, name->text, limit) : UINT32_MAX;
        if (distance <= limit && (name->builtin || find_symbol(c, name, false))) {
            best = name;
            limit = distance;
        }
    }
    return best;
}

static bool is_type_of_nodes(const char *name)
{
    static const char *const types[] = {"DispatchNodeInputRecord", "GroupNodeInputRecords",
                                        "ThreadNodeInputRecord",   "GroupNodeOutputRecords",
                                        "ThreadNodeOutputRecords", "NodeOutput",
                                        "NodeOutputArray",         "EmptyNodeInput",
                                        "EmptyNodeOutput",         "EmptyNodeOutputArray"};
    const char *read_only = after_prefix(name, "RW") ? after_prefix(name, "RW") : name;
    EACH_ROW (type, types)
        if (same_text(read_only, *type))
            return true;
    return false;
}

void complain_unknown(struct checker *c, const struct path *path, const char *what)
{
    const struct path_part *part = last_part(path);
    if (part->name->is_doubted || c->s->has_stopped)
        return;
    Name similar = path->parts.count == 1 ? similar_name(c, part->name) : NULL;
    if (same_text(what, "type") && is_type_of_nodes(part->name->text))
        give_up(c->s, part->at, "work graphs are not supported, and this type is for their nodes");
    else if (path->parts.count > 1)
        complain(c->s, part->at, "'%s' has no %s '%s'", part[-1].name->text, what,
                 part->name->text);
    else if (similar)
        complain(c->s, part->at, "undeclared %s '%s'; did you mean '%s'?", what, part->name->text,
                 similar->text);
    else
        complain(c->s, part->at, "undeclared %s '%s'", what, part->name->text);
}

static bool is_builtin_namespace(Name name)
{
    return same_text(name->text, "vk") || same_text(name->text, "hlsl") ||
           same_text(name->text, "dx");
}

static struct scope *scope_named(struct checker *c, struct scope *within, const struct path *path)
{
    const struct path_part *part = last_part(path);
    struct lookup found = {within ? find_member(c, within, part->name, true)
                                  : find_unqualified(c, part, true),
                           .part = part};
    if (found.symbol && found.symbol->kind == SYMBOL_NAMESPACE)
        return found.symbol->scope;
    if (!found.symbol && path->parts.count == 1 && is_builtin_namespace(part->name))
        return open_scope(c, NAMESPACE_SCOPE, NULL);
    TypeRef type = type_named(c, found);
    if (!type)
        complain_unknown(c, path, "struct or namespace");
    else if (type->kind && !type->record)
        complain(c->s, part->at, "'%s' has no members to name with '::'", SPELLED(c, type));
    if (!type || !type->record)
        return NULL;
    return type->record->is_open || require_complete(c, type, part->at) ? type->record->scope
                                                                        : NULL;
}

struct scope *qualifying_scope(struct checker *c, const struct path *path)
{
    struct scope *scope = path->is_rooted ? c->root : NULL;
    struct path prefix = *path;
    for (prefix.parts.count = 1; prefix.parts.count < path->parts.count; prefix.parts.count++)
        if (!(scope = scope_named(c, scope, &prefix)))
            break;
    return scope;
}

struct lookup look_up(struct checker *c, const struct path *path, bool wants_type)
{
    struct lookup found = {.part = last_part(path)};
    Name name = found.part->name;
    if (path->parts.count == 1 && !path->is_rooted) {
        found.symbol = find_unqualified(c, found.part, wants_type);
    } else {
        struct scope *scope = qualifying_scope(c, path);
        found.has_failed = !scope;
        found.symbol = scope ? find_member(c, scope, name, wants_type) : NULL;
    }
    const char *qualifier = path->parts.at[0].name->text;
    if (path->parts.count == 1 || (path->parts.count == 2 && same_text(qualifier, "hlsl")))
        found.builtin = builtin_named(c->s, name);
    else if (path->parts.count == 2 && same_text(qualifier, "vk") && c->s->is_for_vulkan)
        found.builtin = name_for(c->s, format(c->arena, "vk::%s", name->text))->builtin;
    /* In DXC a cbuffer's variables are global, in whichever namespace it lies. */
    if (!found.symbol && !found.builtin && !wants_type && path->parts.count == 1 &&
        !map_get(&c->repeated_block_names, name))
        found.symbol = map_get(&c->block_symbols, name);
    return found;
}

/* Before HLSL 2021 a loop's variable outlives the loop, and so may be declared again. */
static bool may_redeclare(struct checker *c, const struct symbol *old, const struct symbol *new)
{
    if (old->kind == SYMBOL_TYPE && new->kind == SYMBOL_TYPE)
        return old->type->plain == new->type->plain;
    if (!old->variable || !new->variable ||
        !(old->variable->is_loop_counter || new->variable->is_loop_counter))
        return false;
    caution(c->s, WARN_FOR_REDEFINITION, new->at,
            "'%s' hides a variable of the same scope; from here on the name means the new one",
            new->variable->label.name->text);
    return true;
}

struct symbol *declare_symbol(struct checker *c, Name name, Token at, struct symbol value)
{
    struct scope *scope = declaring_scope(c);
    struct symbol *symbol = NEW(c->arena, struct symbol, 1);
    *symbol = value;
    symbol->at = at;
    const struct symbol *old = name ? map_get(&scope->symbols, name) : NULL;
    if (old && !may_redeclare(c, old, symbol)) {
        complain(c->s, at, "'%s' is defined twice", name->text);
        explain(c->s, old->at, "the previous definition is here");
    } else if (name) {
        map_put(c->arena, &scope->symbols, name, symbol);
        if (c->frame.block && scope->kind == NAMESPACE_SCOPE && symbol->variable)
            map_put(c->arena,
                    map_get(&c->block_symbols, name) ? &c->repeated_block_names : &c->block_symbols,
                    name, symbol);
    }
    return symbol;
}
