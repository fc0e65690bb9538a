/* Which functions a library offers, and under which names. */
#include "hlsl/check/checker.h"
#include "hlsl/check/mangling.h"

#include <strings.h>

/* One item of -exports. */
struct wish {
    const char *name;
    Words new_names;
    bool is_met;
};
typedef VEC(struct wish) Wishes;

/* A command line spells the first byte of a mangled name as IR does. */
static const char *unescaped(struct checker *c, const char *name)
{
    const char *rest = after_prefix(name, "\\01");
    return rest ? format(c->arena, "\1%s", rest) : name;
}

static Wishes read_wishes(struct checker *c)
{
    Wishes wishes = {0};
    for (const char *const *list = c->s->options->exports; list && *list; list++) {
        Words items = split_text(c->arena, *list, ';');
        EACH (item, items) {
            const char *equals = strchr(*item, '=');
            struct wish wish = {.name = unescaped(c, equals ? equals + 1 : *item)};
            if (equals)
                wish.new_names = split_text(
                    c->arena, format(c->arena, "%.*s", (int)(equals - *item), *item), ',');
            if (!*wish.name || equals == *item)
                complain(c->s, NULL, "each export must be NAME or NEW,...=NAME, and %s is not",
                         quoted(c->arena, *item));
            else
                PUSH(c->arena, wishes, wish);
        }
    }
    return wishes;
}

static bool is_entry(const struct function *f)
{
    return !f->self && annotation_of(f->result.annotations, A_SHADER);
}

static bool takes_stage_object(const struct function *f)
{
    EACH (each, f->parameters)
        if (is_stage_object((*each)->label.type))
            return true;
    return false;
}

static bool serves_a_hull_shader(struct checker *c, const struct function *f)
{
    EACH (entry, c->program->entry_points) {
        const struct annotation *named =
            annotation_of((*entry)->result.annotations, A_PATCH_FUNCTION);
        const struct function *chosen = named ? patch_function_named(c, named->text) : NULL;
        if (chosen && chosen->body == f->body)
            return true;
    }
    return false;
}

static bool can_be_called_from_outside(struct checker *c, const struct function *f)
{
    return !takes_stage_object(f) && !serves_a_hull_shader(c, f);
}

/* As in C++: not `static` or `inline`, no instance, and not defined within a struct. */
static bool has_external_linkage(const struct function *f)
{
    bool is_member = f->scope->kind == RECORD_SCOPE;
    if (f->is_lazy || f->template || f->is_constructor || f->result.modifiers & IS_DECORATED)
        return false;
    return is_member ? f->definition->name.parts.count > 1 : !(f->result.modifiers & IS_STATIC);
}

static bool is_exported_by_default(struct checker *c, const struct function *f)
{
    const struct sp_hlsl_options *o = c->s->options;
    bool is_external = o->default_linkage
                           ? !strcasecmp(o->default_linkage, "external")
                           : same_text(o->profile, "lib_6_x") && !c->s->is_for_vulkan;
    return f->result.modifiers & IS_EXPORTED || (is_external && has_external_linkage(f));
}

static void offer(struct checker *c, Functions *offered, struct function *f, const char *new_name)
{
    if (new_name && !same_text(new_name, f->result.name->text)) {
        f = memcpy(NEW(c->arena, struct function, 1), f, sizeof *f);
        f->result.name = name_for(c->s, new_name);
        f->full_name = new_name;
    }
    EACH (earlier, *offered) {
        if ((*earlier)->result.name != f->result.name)
            continue;
        if ((*earlier)->body == f->body)
            return;
        if (is_entry(f)
                ? is_entry(*earlier)
                : same_text(mangled_function(c->arena, f), mangled_function(c->arena, *earlier)))
            complain(c->s, f->result.at, "two functions would be exported as '%s'", f->full_name);
    }
    if (!c->s->errors)
        PUSH(c->arena, *offered, f);
}

static void offer_as_wished(struct checker *c, Functions *offered, Wishes wishes,
                            struct function *f)
{
    const char *mangled = mangled_function(c->arena, f);
    EACH (wish, wishes) {
        if (!same_text(wish->name, f->result.name->text) && !same_text(wish->name, mangled))
            continue;
        wish->is_met = true;
        if (!wish->new_names.count)
            offer(c, offered, f, NULL);
        EACH (name, wish->new_names)
            if (**name)
                offer(c, offered, f, *name);
    }
}

void choose_exports(struct checker *c)
{
    Wishes wishes = read_wishes(c);
    Functions offered = {0};
    EACH (each, c->functions) {
        struct function *f = *each;
        if (!f->body || !f->result.name || (f->self && c->s->is_for_vulkan))
            continue;
        if (wishes.count &&
            (is_entry(f) || has_external_linkage(f) || is_exported_by_default(c, f)))
            offer_as_wished(c, &offered, wishes, f);
        else if (!wishes.count && (is_entry(f) || is_exported_by_default(c, f)))
            PUSH(c->arena, offered, f);
    }
    EACH (wish, wishes)
        if (!wish->is_met)
            complain(c->s, NULL, "there is no function %s to export", quoted(c->arena, wish->name));
    Functions entries = {0};
    Functions exports = {0};
    EACH (f, offered) {
        if (is_entry(*f))
            PUSH(c->arena, entries, *f);
        else if (!c->s->options->exports_only_shaders && can_be_called_from_outside(c, *f))
            PUSH(c->arena, exports, *f);
    }
    c->program->entry_points = entries;
    c->program->exports = exports;
}
