/* Patches and streams. Such an object is a number, which stays a constant through calls. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/signatures.h"

struct place stage_object_place(struct lowering *l, TypeRef type, Value number)
{
    return is_constant_int(number) && constant_u32(number) < l->stage_objects.count
               ? (struct place){AT_STAGE, type->plain,
                                .port = l->stage_objects.at[constant_u32(number)]->port}
               : value_place(type, number);
}

struct place new_stage_object(struct lowering *l, struct stage_object object)
{
    PUSH(l->arena, l->stage_objects,
         memcpy(NEW(l->arena, struct stage_object, 1), &object, sizeof object));
    return (struct place){AT_STAGE, object.type, .port = object.port};
}

Value stage_object_number(struct lowering *l, const struct port *port)
{
    uint32_t number = 0;
    while (l->stage_objects.at[number]->port != port)
        number++;
    return u32(l->p, number);
}

/* One that was kept in memory is known by its type, if that leaves no choice. */
static const struct stage_object *object_for(struct lowering *l, TypeRef type, Value number)
{
    const struct stage_object *found = NULL;
    if (is_constant_int(number) && constant_u32(number) < l->stage_objects.count &&
        l->stage_objects.at[constant_u32(number)]->type == type)
        return l->stage_objects.at[constant_u32(number)];
    EACH (each, l->stage_objects) {
        if ((*each)->type != type)
            continue;
        if (found && found->port != (*each)->port) {
            cannot(l, l->at, "this may be one of several '%s'; pass it only as a parameter",
                   spell_type(l->arena, type));
            return NULL;
        }
        found = *each;
    }
    if (!found)
        cannot(l, l->at, "no entry point has a '%s' for this to be", spell_type(l->arena, type));
    return found;
}

struct place control_point_place(struct lowering *l, TypeRef patch, Value number, Value index)
{
    const struct stage_object *object = object_for(l, patch, number);
    if (!object)
        return new_temporary(l, patch->element);
    struct place point = port_place(l, object->port, patch->element);
    point.index = index;
    point.is_constant = true;
    return point;
}

Value lower_stream_method(struct site *s)
{
    struct lowering *l = s->l;
    const struct stage_object *object = object_for(l, s->object, s->handle);
    if (!object)
        return NULL;
    if (s->count)
        move_through(l, object->port,
                     s->a[0] ? value_place(s->object->element, s->a[0]) : s->places[0]);
    return operate_with(l, s->word, s->type, LIST(u32(s->p, object->stream)));
}
