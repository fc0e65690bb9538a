/* Clang 22 cannot bind the resources in a global struct. Each becomes a global of its own, with the
 * name and register that DXC gives it, and the struct becomes a static that is made of them. */
#include "hlsl/rewriter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RESOURCES = 4096, MAX_DEPTH = 100 };

static const char register_letters[] = "btus";

/* A base class has no name. What is not a resource has neither a letter nor an inner struct. */
struct member {
    size_t type, type_end, name;
    char letter;
    const struct holder *inner;
};

struct holder {
    VEC(struct member) members;
};

static char letter_of(const char *type)
{
    static const char *const plain[] = {"Buffer",
                                        "StructuredBuffer",
                                        "ByteAddressBuffer",
                                        "Texture1D",
                                        "Texture1DArray",
                                        "Texture2D",
                                        "Texture2DArray",
                                        "Texture2DMS",
                                        "Texture2DMSArray",
                                        "Texture3D",
                                        "TextureCube",
                                        "TextureCubeArray",
                                        NULL};
    static const char *const starts[][2] = {
        {"", "t"}, {"RW", "u"}, {"RasterizerOrdered", "u"}, {"Append", "u"}, {"Consume", "u"}};
    type += after_prefix(type, "__") ? 2 : 0;
    EACH_ROW (start, starts)
        if (after_prefix(type, (*start)[0]) && is_one_of(after_prefix(type, (*start)[0]), plain))
            return *(*start)[1];
    bool is_sampler = same_text(type, "sampler") || same_text(type, "SamplerState") ||
                      same_text(type, "SamplerComparisonState");
    if (is_sampler)
        return 's';
    return same_text(type, "ConstantBuffer") ? 'b' : 0;
}

static struct member member_of_type(const struct rewriter *r, size_t at, size_t end)
{
    struct member member = {at, end, 0, 0, NULL};
    for (; at < end && !is_at(r, at, "<"); at++) {
        const char *word = r->tokens[at].text;
        member.inner = map_get(&r->structs, word);
        member.letter = member.inner || !r->tokens[at].is_word ? 0 : letter_of(word);
    }
    member.inner = member.inner && member.inner->members.count ? member.inner : NULL;
    return member;
}

static bool ends_declarator(const struct rewriter *r, size_t at)
{
    return !token_at(r, at).is_word && !is_at(r, at, "::") &&
           strchr("[,;:(={", *token_at(r, at).text);
}

static size_t end_of_statement(const struct rewriter *r, size_t at)
{
    while (*token_at(r, at).text && !is_at(r, at, ";") && !is_at(r, at, "{") && !is_at(r, at, "}"))
        at = end_of_group(r, at);
    return end_of_group(r, at);
}

static void read_members(struct rewriter *r, struct holder *holder, size_t at, size_t end)
{
    size_t name = at;
    for (; name < end && !ends_declarator(r, name + 1); name++)
        name = is_at(r, name + 1, "<") ? end_of_arguments(r, name + 1) - 1 : name;
    if (!is_at(r, end - 1, ";") || name == at || is_at(r, name + 1, "(") ||
        is_at(r, at, "static") || is_at(r, at, "typedef") || is_at(r, at, "using"))
        return;
    struct member member = member_of_type(r, at, name);
    for (size_t next = name; next < end; next = end_of_group(r, next)) {
        member.name = next;
        if (next == name || is_at(r, next - 1, ","))
            PUSH(r->arena, holder->members, member);
    }
}

/* `at` is the struct's name. It keeps its members only if one of them leads to a resource. */
static void read_struct(struct rewriter *r, size_t at)
{
    struct holder *holder = NEW(r->arena, struct holder, 1);
    size_t next = at + 1;
    for (; token_at(r, next).is_word || is_at(r, next, ":") || is_at(r, next, ","); next++)
        if (map_get(&r->structs, r->tokens[next].text))
            PUSH(r->arena, holder->members, member_of_type(r, next, next + 1));
    size_t end = is_at(r, next, "{") ? end_of_group(r, next) - 1 : next;
    for (next++; next < end; next = end_of_statement(r, next))
        read_members(r, holder, next, end_of_statement(r, next));
    bool has_resource = false;
    EACH (member, holder->members)
        has_resource |= member->letter || member->inner;
    holder->members.count *= has_resource;
    map_put(r->arena, &r->structs, r->tokens[at].text, holder);
}

void find_resource_structs(struct rewriter *r)
{
    r->is_global = NEW(r->arena, bool, r->count + 3);
    for (size_t at = 0; at + 1 < r->count;) {
        /* A pragma looks like a literal. */
        if (r->tokens[at].is_library || is_at(r, at, "0")) {
            at++;
            continue;
        }
        r->is_global[at] = true;
        bool is_type = is_at(r, at, "struct") || is_at(r, at, "class");
        if (is_type && token_at(r, at + 1).is_word)
            read_struct(r, at + 1);
        at = is_at(r, at, "namespace") ? at + 2 + token_at(r, at + 1).is_word
                                       : end_of_statement(r, at);
    }
}

struct flattener {
    struct rewriter *r;
    size_t variable;
    long slots[sizeof register_letters]; /* The next of each letter, or -1. */
    const char *spaces[sizeof register_letters];
    long binding, set; /* From `vk::binding`, or -1. */
    Pieces values;
    const char *problem;
};

static void declare_resource(struct flattener *f, const struct member *member, const char *name)
{
    struct rewriter *r = f->r;
    size_t class = (size_t)(strchr(register_letters, member->letter) - register_letters);
    bool is_array = is_at(r, member->name + 1, "[");
    long count = is_array ? token_at(r, member->name + 2).number : 1;
    if (count < 1 || count > MAX_RESOURCES || (is_array && is_at(r, member->name + 4, "["))) {
        f->problem = "an array of resources in it must have one size, which is a literal";
        return;
    }
    if (f->binding >= 0)
        emit(r, f->variable, format(r->arena, "[[vk::binding(%ld, %ld)]]", f->binding, f->set));
    f->binding += f->binding >= 0 ? count : 0;
    rewrite_range(r, member->type, member->type_end);
    emit(r, f->variable, name);
    emit(r, f->variable, is_array ? format(r->arena, "[%ld]", count) : "");
    /* As for any sampler, a capital T stands for its letter. */
    if (f->slots[class] >= 0)
        emit(r, f->variable,
             format(r->arena, ": register(%c%ld, %s)", "btuT"[class], f->slots[class],
                    f->spaces[class]));
    f->slots[class] += f->slots[class] >= 0 ? count : 0;
    emit(r, f->variable, ";");
    for (long i = 0; i < count; i++) {
        PUSH(r->arena, f->values, (struct piece){f->variable, name});
        PUSH(r->arena, f->values,
             (struct piece){f->variable, is_array ? format(r->arena, "[%ld],", i) : ","});
    }
}

/* `sizes` is where any array sizes of the struct follow its name. */
static void flatten(struct flattener *f, const struct holder *holder, const char *name,
                    size_t sizes, unsigned depth)
{
    struct rewriter *r = f->r;
    if (depth > MAX_DEPTH || f->values.count > 2 * (size_t)MAX_RESOURCES)
        f->problem = "it holds too many";
    if (is_at(r, sizes, "[")) {
        if (token_at(r, sizes + 1).number < 1 || !is_at(r, sizes + 2, "]"))
            f->problem = "the size of an array of such structs must be a literal";
        for (int i = 0; !f->problem && i < token_at(r, sizes + 1).number; i++)
            flatten(f, holder, format(r->arena, "%s.%d", name, i), sizes + 3, depth + 1);
        return;
    }
    for (size_t i = 0; !f->problem && i < holder->members.count; i++) {
        const struct member *member = &holder->members.at[i];
        const char *path =
            member->name ? format(r->arena, "%s.%s", name, r->tokens[member->name].text) : name;
        if (member->inner)
            flatten(f, member->inner, path, member->name ? member->name + 1 : r->count, depth + 1);
        else if (member->letter)
            declare_resource(f, member, path);
        else
            f->problem = "it must hold nothing else; move its numbers to a cbuffer";
    }
}

/* Returns what follows the `: register(...)` clauses. */
static size_t read_registers(struct flattener *f, size_t at)
{
    const struct rewriter *r = f->r;
    for (size_t i = 0; i < COUNT(f->slots); i++)
        f->slots[i] = -1;
    for (; is_at(r, at, ":") && is_at(r, at + 1, "register"); at = end_of_group(r, at + 2)) {
        const char *slot = token_at(r, at + 3).text;
        const char *letter = strchr(register_letters, tolower(*slot));
        if (!letter || !*slot || !isdigit(slot[1])) {
            f->problem = "each of its registers must have a letter and a number";
            continue;
        }
        f->slots[letter - register_letters] = strtol(slot + 1, NULL, 10);
        f->spaces[letter - register_letters] =
            is_at(r, at + 4, ",") ? token_at(r, at + 5).text : "space0";
    }
    return at;
}

size_t rewrite_global_struct(struct rewriter *r, size_t at)
{
    bool has_binding = is_at(r, at, "[") && is_at(r, at + 4, "binding");
    size_t type = has_binding ? end_of_group(r, at) : at;
    type += is_at(r, type, "const") || is_at(r, type, "uniform");
    size_t name = type + 1;
    while (is_at(r, name, "::"))
        name += 2;
    const struct holder *holder =
        token_at(r, name).is_word ? member_of_type(r, type, name).inner : NULL;
    if (!holder || is_at(r, name + 1, "(") || is_at(r, name + 1, "::"))
        return 0;
    struct flattener f = {r, name, .binding = has_binding ? token_at(r, at + 6).number : -1,
                          .set = has_binding && is_at(r, at + 7, ",") ? token_at(r, at + 8).number
                                                                      : 0};
    size_t sizes_end = name + 1;
    while (is_at(r, sizes_end, "["))
        sizes_end = end_of_group(r, sizes_end);
    size_t end = read_registers(&f, sizes_end);
    if (!is_at(r, end, ";") || (has_binding && (f.binding < 0 || f.set < 0)))
        f.problem = "it must be declared alone, with literals for its binding";
    flatten(&f, holder, format(r->arena, "`%s", r->tokens[name].text), name + 1, 0);
    if (f.problem)
        refuse(r, name,
               format(r->arena, "cannot bind the resources in this global struct: %s", f.problem));
    emit(r, type, "static");
    for (size_t next = type; next < sizes_end; next++)
        emit(r, next, NULL);
    if (!f.problem) {
        emit(r, name, "= {");
        emit_pieces(r, f.values);
        emit(r, name, "}");
    }
    return end - at;
}
