/* The symbols of a DXIL library's resources. A linker takes two for one resource if their names and
 * types agree, so these are DXC's. */
#include "hlsl/check/mangling.h"
#include "hlsl/lower/libraries.h"
#include "model/libraries.h"

static bool is_laid_out_anew(TypeRef type)
{
    return type->kind == TYPE_MATRIX || has_minimum_lanes(type);
}

static bool needs_host_layout(TypeRef type)
{
    return type->plain->holds_objects || holds_lanes_that(type, is_laid_out_anew);
}

static Types members_in_buffer(struct lowering *, TypeRef);

static Type contents_type(struct lowering *l, TypeRef type)
{
    if (!needs_host_layout(type))
        return interface_type(l, type);
    if (type->kind == TYPE_ARRAY)
        return LLVMArrayType2(contents_type(l, type->element), type->length);
    if (type->kind == TYPE_STRUCT) {
        Types members = members_in_buffer(l, type);
        return struct_with_name(l,
                                format(l->arena, HOST_LAYOUT_PREFIX "%s", struct_name_for(l, type)),
                                members.at, members.count);
    }
    if (type->kind != TYPE_MATRIX)
        return stored_type(l, type);
    Type scalar = member_type(stored_type(l, type), 0);
    unsigned count = is_row_major(l, type) ? type->rows : type->columns;
    Type vector = LLVMVectorType(scalar, lanes_of(type) / count);
    return count == 1 ? vector : LLVMArrayType2(vector, count);
}

static Types members_in_buffer(struct lowering *l, TypeRef type)
{
    Types members = {0};
    EACH (slot, type->record->slots) {
        Type member =
            is_in_interface(*slot) && spend(l, 1) ? contents_type(l, (*slot)->label.type) : NULL;
        if (member)
            PUSH(l->arena, members, member);
    }
    return members;
}

/* A texture that has levels or samples has a member for their operator. */
static Type typed_symbol(struct lowering *l, TypeRef type, const char *name)
{
    const struct object_row *row = type->object;
    bool has_levels = row->methods & M_MIPS && row->methods & M_LOAD;
    Type members[2] = {type->element->kind == TYPE_MATRIX ? contents_type(l, type->element)
                                                          : interface_type(l, type->element)};
    if (has_levels || row->methods & M_SAMPLES)
        members[1] = struct_with_name(
            l, format(l->arena, "%s::%s_type", name, has_levels ? "mips" : "sample"), &l->p->i32,
            1);
    return struct_with_name(l, name, members, members[1] ? 2 : 1);
}

/* A resource within a variable has its path for a name. */
static const char *symbol_name(struct lowering *l, const struct descriptor *d)
{
    const struct variable *v = d->variable;
    const char *path = after_prefix(d->name, v->label.name->text);
    if (d->type->object->kind == KIND_CBUFFER || !path)
        return d->name;
    return *path || v->declared_in ? format(l->arena, "%s%s", v->full_name, path)
                                   : mangled_variable(l->arena, v);
}

static bool declares_resources(struct lowering *l, const struct variable *block)
{
    EACH (d, l->descriptors)
        if ((*d)->variable->declared_in == block)
            return true;
    return false;
}

static struct resource_symbol symbol_for(struct lowering *l, const struct descriptor *d)
{
    TypeRef type = d->type;
    enum resource_kind kind = type->object->kind;
    const char *name = kind == KIND_CBUFFER ? d->name : struct_name_for(l, type);
    const char *symbol = symbol_name(l, d);
    if (is_feedback(kind))
        return (struct resource_symbol){symbol, .type = struct_with_name(l, name, &l->p->i32, 1)};
    /* A tbuffer is a typed buffer here, whose symbol must have the type of one texel. */
    if (kind == KIND_CBUFFER && type->object->letter == 't')
        return (struct resource_symbol){.name = symbol};
    if (is_typed(kind) || !type->element)
        return (struct resource_symbol){
            symbol, .type = type->element ? typed_symbol(l, type, name)
                                          : struct_with_name(l, name, &l->p->i32, 1)};
    Type element = d->variable->is_block ? NULL : contents_type(l, type->element);
    Types members = element ? (Types){&element, 1, 1} : members_in_buffer(l, type->element);
    if (needs_host_layout(type->element) ||
        (d->variable->is_block && declares_resources(l, d->variable))) {
        name = format(l->arena, HOST_LAYOUT_PREFIX "%s", name);
        symbol = format(l->arena, "%s_legacy", symbol);
    }
    return (struct resource_symbol){symbol,
                                    .type = struct_with_name(l, name, members.at, members.count)};
}

static bool names_a_space(const struct variable *v)
{
    EACH (r, v->registers)
        if (r->has_space)
            return true;
    return same_text(v->full_name ? v->full_name : "", "$Globals");
}

static void state_symbol(struct lowering *l, const struct descriptor *d)
{
    struct pass *p = l->p;
    const struct variable *v = d->variable;
    const struct resource_symbol symbol =
        v->label.name ? symbol_for(l, d) : (struct resource_symbol){.name = ""};
    bool is_unbound = !d->has_number && l->s->options->leaves_resources_unbound;
    const Value fields[] = {string_node(p, symbol.name),
                            symbol.type ? LLVMGetPoison(symbol.type) : NULL,
                            u32(p, names_a_space(v) ? d->space : UINT32_MAX)};
    set_global_metadata(d->label, SYMBOL_METADATA, node_of(p, fields, COUNT(fields) - !is_unbound));
}

void state_symbols(struct lowering *l)
{
    EACH (d, l->descriptors)
        if ((*d)->label)
            state_symbol(l, *d);
    list_stated_types(l->p->module);
}
