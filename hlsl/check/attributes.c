/* Attributes, by the rows of attributes.def. */
#include "hlsl/check/checker.h"

#include <strings.h>

static const struct attribute_row {
    const char *name;
    unsigned targets;
    const char *arguments;
} rows[] = {
#define ATTRIBUTE(id, ...) {__VA_ARGS__},
#include "hlsl/check/attributes.def"
};

static bool read_real(struct checker *c, Expr e, struct annotation *out)
{
    e = quietly_converted(c, e, scalar_type(c->types, S_FLOAT));
    const Number *value = is_broken(e) ? NULL : evaluate(c, e);
    if (!value && !is_broken(e))
        complain(c->s, e->at, "this argument of an attribute must be a constant");
    out->real = value ? value->real : 0;
    PUSH(c->arena, out->values, e);
    return value;
}

static bool read_further(struct checker *c, char sort, Expr e, struct annotation *out)
{
    int64_t number;
    if (sort == 'N' && !integer_in(c, e, "this argument of an attribute", &number))
        return false;
    if (sort == 'N')
        e = constant_expr(c, scalar_type(c->types, S_UINT), e->at, (Number){(uint32_t)number});
    else if (e->kind != E_STRING && !is_broken(e))
        e = refuse(c, e->at, "this argument of an attribute must be a string");
    PUSH(c->arena, out->values, e);
    return !is_broken(e);
}

static bool read_argument(struct checker *c, char sort, Node node, struct annotation *out)
{
    Expr e = check_expr(c, node);
    if (out->kind == A_UNROLL && has_lanes(e->type) && scalar_is(e->type->scalar, REAL)) {
        caution(c->s, WARN_IGNORED_ATTRIBUTE, node->at, "a count that is no integer is ignored");
        return true;
    }
    if (sort == 'n')
        return integer_in(c, e, "this argument of an attribute", &out->numbers[out->count++]);
    if (sort == 'N' || sort == 'S')
        return read_further(c, sort, e, out);
    if (sort == 'f')
        return read_real(c, e, out);
    if (sort == 'e')
        PUSH(c->arena, out->values, e);
    else if (e->kind == E_STRING)
        out->text = e->text;
    else if (!is_broken(e))
        complain(c->s, node->at, "this argument of an attribute must be a string");
    return sort == 'e' ? !is_broken(e) : e->kind == E_STRING;
}

static bool read_arguments(struct checker *c, const struct attribute_row *row,
                           const struct attribute *given, struct annotation *out)
{
    const char *sorts = row->arguments;
    size_t least = strcspn(sorts, "|*");
    size_t most = strlen(sorts) - (sorts[least] == '|');
    bool repeats = sorts[least] == '*';
    if (given->arguments.count < least || (given->arguments.count > most && !repeats)) {
        const char *bound = least < most ? "up to " : "";
        size_t count = repeats ? least : most;
        complain(c->s, given->at, "the attribute '%s' takes %s%zu argument%s", row->name,
                 repeats ? "at least " : bound, count, count == 1 ? "" : "s");
        return false;
    }
    for (size_t i = 0; i < given->arguments.count; i++)
        if (!read_argument(c, sorts[MIN(i + (i >= least), strlen(sorts) - 1)],
                           given->arguments.at[i], out))
            return false;
    for (unsigned i = 0; i < out->count; i++) {
        if (out->numbers[i] < 0 || out->numbers[i] > UINT32_MAX) {
            complain(c->s, given->at, "the attribute '%s' cannot take %lld", row->name,
                     (long long)out->numbers[i]);
            return false;
        }
    }
    return true;
}

static void add_annotation(struct checker *c, Annotations *annotations, struct annotation new)
{
    const struct annotation *old = annotation_of(*annotations, new.kind);
    if (old && (new.kind == A_WAVE_SIZE || new.kind == A_THREADS) &&
        memcmp(old->numbers, new.numbers, sizeof new.numbers) != 0)
        complain(c->s, new.at, "this contradicts an earlier '%s'", rows[new.kind].name);
    PUSH(c->arena, *annotations, new);
}

Annotations check_attributes(struct checker *c, Attributes attributes, enum attribute_target target)
{
    Annotations annotations = {0};
    EACH (given, attributes) {
        const struct attribute_row *row = rows;
        while (row < rows + COUNT(rows) && strcasecmp(row->name, given->name) != 0)
            row++;
        struct annotation annotation = {(enum attribute_kind)(row - rows), .at = given->at};
        bool is_known = row < rows + COUNT(rows);
        bool is_for_vulkan = after_prefix(given->name, "vk::");
        if (is_for_vulkan && !c->s->is_for_vulkan)
            caution(c->s, WARN_IGNORED_ATTRIBUTE, given->at,
                    "the attribute '%s' is ignored without -spirv", given->name);
        else if (!is_known && is_for_vulkan)
            complain(c->s, given->at, "the attribute '%s' is not supported", given->name);
        else if (!is_known)
            caution(c->s, WARN_UNKNOWN_ATTRIBUTE, given->at,
                    "the unknown attribute '%s' is ignored", given->name);
        else if (!(row->targets & target) && is_for_vulkan)
            complain(c->s, given->at, "the attribute '%s' cannot stand here", given->name);
        else if (!(row->targets & target))
            caution(c->s, WARN_IGNORED_ATTRIBUTE, given->at,
                    "the attribute '%s' means nothing here", given->name);
        else if (read_arguments(c, row, given, &annotation))
            add_annotation(c, &annotations, annotation);
    }
    note_requirements(c, annotations, c->frame.function);
    return annotations;
}
