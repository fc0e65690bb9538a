#include "sdk/record.h"

#include "model/dxc_layout.h"
#include "model/source.h"

unsigned public_usage(unsigned usage)
{
    static const unsigned pairs[][2] = {{USE_READ, SP_READ},     {USE_WRITE, SP_WRITE},
                                        {USE_ATOMIC, SP_ATOMIC}, {USE_COUNTER, SP_COUNTER},
                                        {USE_QUERY, SP_QUERY},   {USE_ESCAPE, SP_UNKNOWN_USE}};
    unsigned result = 0;
    EACH_ROW (pair, pairs)
        result |= usage & (*pair)[0] ? (*pair)[1] : 0;
    return result;
}

static struct sp_member describe_member(struct arena *arena, const char *name, struct field field,
                                        Words member_names)
{
    const struct layout *layout = field.layout;
    const struct layout *element = layout;
    while (element->element)
        element = element->element;
    struct sp_member *members = NEW(arena, struct sp_member, element->fields.count);
    size_t count = 0;
    for (size_t i = 0; i < element->fields.count; i++) {
        const char *inner = i < member_names.count ? member_names.at[i] : "";
        if (*inner || !is_filler(element->fields.at[i].layout))
            members[count++] = describe_member(arena, inner, element->fields.at[i], (Words){0});
    }
    return (struct sp_member){name, field.offset, layout->size, members, count};
}

static void add_members(struct arena *arena, Module module, const struct binding *binding,
                        struct sp_resource *out)
{
    struct field contents = {0, layout_of(arena, module, binding->type.contents, AS_STATED)};
    struct sp_member whole =
        describe_member(arena, "", contents, member_names(arena, module, binding));
    out->size = contents_size(arena, module, &binding->type);
    out->members = whole.members;
    out->member_count = whole.member_count;
}

struct sp_resource public_record(struct arena *arena, Module module,
                                 const struct resource *resource)
{
    const struct binding *binding = &resource->binding;
    const struct handle_type *type = &binding->type;
    struct sp_resource described = {
        binding->name,
        (enum sp_class)type->class,
        kind_name(type->kind),
        is_typed(type->kind) ? component_name(component_type_of(type)) : "",
        is_typed(type->kind) ? lane_count(type->contents) : 0,
        binding->space,
        binding->lower_bound,
        binding->size,
        .usage = public_usage(resource->usage),
    };
    if (type->kind == KIND_CBUFFER || type->kind == KIND_STRUCTURED_BUFFER)
        add_members(arena, module, binding, &described);
    return described;
}
