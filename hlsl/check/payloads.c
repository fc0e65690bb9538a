/* The access qualifiers of rays' payloads, and what is passed as a payload in any function. */
#include "hlsl/check/checker.h"

static bool has_qualifiers(const struct session *s)
{
    const struct sp_hlsl_options *o = s->options;
    return s->stage == STAGE_LIBRARY && !o->disables_payload_qualifiers &&
           (o->enables_payload_qualifiers || s->minor >= 7);
}

static bool is_payload(TypeRef type)
{
    return type->kind == TYPE_STRUCT && annotation_of(type->record->annotations, A_PAYLOAD);
}

void check_payload_access(struct checker *c, const struct data_member *member)
{
    enum { EARLY = BY_CALLER | BY_ANY_HIT, ALL = EARLY | BY_CLOSEST_HIT | BY_MISS };
    static const struct {
        const char *name;
        unsigned user, later, earlier;
    } users[] = {{"caller", BY_CALLER, ALL, ALL},
                 {"anyhit", BY_ANY_HIT, ALL, EARLY},
                 {"closesthit", BY_CLOSEST_HIT, BY_CALLER, EARLY},
                 {"miss", BY_MISS, BY_CALLER, EARLY}};
    const struct payload_access *access = &member->access;
    if (!access->at || !has_qualifiers(c->s))
        return;
    EACH_ROW (row, users) {
        if (access->writers & row->user && !(access->readers & row->later))
            complain(c->s, access->at, "'%s' may write this member, but nothing later may read it",
                     row->name);
        else if (access->readers & row->user && !(access->writers & row->earlier))
            complain(c->s, access->at,
                     "'%s' may read this member, but nothing earlier may write it", row->name);
        else
            continue;
        return;
    }
}

static void require_qualifiers(struct checker *c, TypeRef type, Token at)
{
    type = type->plain;
    if (!has_qualifiers(c->s) || type->kind != TYPE_STRUCT)
        return;
    if (!is_payload(type)) {
        complain(c->s, at,
                 "the payload '%s' needs [raypayload] and access qualifiers; add them, or give "
                 "-disable-payload-qualifiers",
                 SPELLED(c, type));
        return;
    }
    EACH (known, c->program->payloads)
        if (*known == type)
            return;
    PUSH(c->arena, c->program->payloads, type);
    EACH (each, type->record->members) {
        const struct label *label = &(*each)->label;
        if (is_payload(label->type) && (*each)->access.at)
            complain(c->s, (*each)->access.at, "a payload within a payload has its own qualifiers");
        else if (is_payload(label->type))
            require_qualifiers(c, label->type, label->at);
        else if (!(*each)->access.at && !(*each)->is_base)
            complain(c->s, label->at,
                     "each member of a payload needs read() and write() qualifiers");
    }
}

void check_cargo(struct checker *c, const struct intrinsic *row, Expr data)
{
    if (row->cargo == CARRIES_MESH_PAYLOAD && data->kind == E_VARIABLE)
        data->variable->is_payload = true;
    if (row->cargo == CARRIES_MESH_PAYLOAD || c->s->stage != STAGE_LIBRARY)
        return;
    /* DXC asks for qualifiers only in an entry point's own body. */
    const struct function *f = c->frame.function;
    bool is_in_entry = f && annotation_of(f->result.annotations, A_SHADER);
    if (data->type->kind != TYPE_STRUCT)
        complain(c->s, data->at, "the last argument of '%s' must be a struct, and '%s' is not",
                 row->name, SPELLED(c, data->type));
    else if (row->cargo == CARRIES_RAY_PAYLOAD && (is_payload(data->type) || is_in_entry))
        require_qualifiers(c, data->type, data->at);
}

void check_payloads(struct checker *c)
{
    EACH (each, c->functions) {
        const struct function *f = *each;
        const struct annotation *named = annotation_of(f->result.annotations, A_SHADER);
        enum stage stage = named ? stage_named(named->text) : UNKNOWN_STAGE;
        if (f->body && f->parameters.count &&
            (stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT || stage == STAGE_MISS))
            require_qualifiers(c, f->parameters.at[0]->label.type, f->parameters.at[0]->label.at);
    }
}
