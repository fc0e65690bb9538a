/* Calls that a DXIL library takes from others, and makes to them. As in DXC, a function takes its
 * object, then a pointer for a struct or an array that it returns, then its parameters. Structs,
 * arrays and whatever is `out` go by pointer. */
#include "hlsl/check/mangling.h"
#include "hlsl/lower/libraries.h"
#include "model/parameters.h"

struct slot {
    const struct variable *parameter; /* Null for the result. */
    TypeRef type;
    size_t argument; /* Its position among the places of a call. */
    bool is_pointer, comes_back;
};
typedef VEC(struct slot) Slots;

static Slots slots_of(struct lowering *l, const struct function *f)
{
    Slots slots = {0};
    size_t argument = 0;
    if (f->self)
        PUSH(l->arena, slots, (struct slot){f->self, f->self->label.type, argument++, true, true});
    if (is_composite(f->result.type))
        PUSH(l->arena, slots, (struct slot){NULL, f->result.type, 0, true, true});
    EACH (each, f->parameters) {
        const struct label *label = &(*each)->label;
        bool is_out = label->modifiers & IS_OUT;
        PUSH(l->arena, slots,
             (struct slot){*each, label->type, argument++, is_out || is_composite(label->type),
                           is_out});
    }
    return slots;
}

static const char *passing_problem(const struct label *label)
{
    TypeRef type = label->type->plain;
    if (type->holds_objects || innermost_element(type)->kind == TYPE_OBJECT)
        return "a resource or another object; use a global one, or pass an index";
    if (type->kind == TYPE_STRING || (type->kind == TYPE_ARRAY && !type->length) ||
        (type->kind == TYPE_STRUCT && !type->record->is_complete))
        return "what has no known size";
    return label->modifiers & IS_GROUPSHARED ? "groupshared memory" : NULL;
}

static bool can_be_linked(struct lowering *l, const struct function *f, Slots slots)
{
    const struct label *label = &f->result;
    const char *problem = passing_problem(label);
    for (size_t i = 0; !problem && i < slots.count; i++) {
        label = slots.at[i].parameter ? &slots.at[i].parameter->label : label;
        problem = passing_problem(label);
    }
    if (problem)
        cannot(l, label->at, "'%s' is linked with other libraries, so it cannot pass %s",
               f->full_name, problem);
    return !problem;
}

static Type linked_type(struct lowering *l, const struct function *f, Slots slots)
{
    Type *types = NEW(l->arena, Type, slots.count + 1);
    for (size_t i = 0; i < slots.count; i++)
        types[i] = slots.at[i].is_pointer ? LLVMPointerTypeInContext(l->p->context, 0)
                                          : passed_type_of(l, slots.at[i].type);
    return LLVMFunctionType(has_lanes(f->result.type) ? passed_type_of(l, f->result.type)
                                                      : l->p->void_type,
                            types, (unsigned)slots.count, false);
}

static bool is_bool_matrix(TypeRef type)
{
    return type->kind == TYPE_MATRIX && type->scalar == S_BOOL;
}

/* In memory such a matrix has another type than DXC's, whose linker would silently drop the call.
 * Under a name of its own, the function is reported as missing. */
static const char *linked_name(struct lowering *l, const struct function *f, Slots slots)
{
    const char *name = mangled_function(l->arena, f);
    EACH (slot, slots)
        if (slot->is_pointer && holds_lanes_that(slot->type, is_bool_matrix))
            return format(l->arena, "%s.bool_matrix", name);
    return name;
}

static Value declare_linked(struct lowering *l, const struct function *f, Slots slots)
{
    Value code = declare_function(l->p, linked_name(l, f, slots), linked_type(l, f, slots));
    for (unsigned i = 0; i < slots.count; i++)
        if (slots.at[i].is_pointer)
            state_pointee(l->p, code, i, interface_type(l, slots.at[i].type));
    add_attribute(code, "convergent", 0);
    add_attribute(code, "nounwind", 0);
    return code;
}

/* What is large is used where it lies, if it may be. The rest is copied, since DXC's linker cannot
 * take apart a struct into which there is a variable index. */
static struct place receive_pointer(struct lowering *l, const struct slot *slot, Value pointer)
{
    enum { MAX_COPIED_LEAVES = 256 };
    struct place outer = interface_place(l, slot->type, pointer);
    if (outer.type->leaves > MAX_COPIED_LEAVES &&
        !holds_lanes_that(slot->type, has_minimum_lanes) &&
        (slot->comes_back || !may_be_written(slot->parameter)))
        return outer;
    struct place own = new_temporary(l, slot->type);
    copy_from_interface(l, own, outer);
    return own;
}

void lower_linked_export(struct lowering *l, const struct function *f)
{
    Slots slots = slots_of(l, f);
    if (!can_be_linked(l, f, slots))
        return;
    Value code = declare_linked(l, f, slots);
    if (!LLVMIsDeclaration(code)) {
        cannot(
            l, f->result.at,
            "'%s' would be exported twice, since its mangled name does not show 'out' on a struct",
            f->full_name);
        return;
    }
    struct place *arguments = NEW(l->arena, struct place, slots.count + 1);
    begin_function(l, code, f->result.at);
    EACH (slot, slots) {
        Value given = LLVMGetParam(code, (unsigned)(slot - slots.at));
        if (slot->parameter)
            arguments[slot->argument] =
                slot->is_pointer ? receive_pointer(l, slot, given)
                                 : value_place(slot->type, from_passed(l, slot->type, given));
    }
    struct place result = call_with_places(l, f, arguments, f->result.at);
    EACH (slot, slots) {
        Value given = LLVMGetParam(code, (unsigned)(slot - slots.at));
        struct place own = slot->parameter ? arguments[slot->argument] : result;
        if (slot->comes_back && own.base != given)
            copy_to_interface(l, interface_place(l, slot->type, given), own);
    }
    if (has_lanes(f->result.type)) {
        LLVMBuildRet(l->p->builder, to_passed(l, f->result.type, result.base));
        enter_block(l, new_block(l));
    }
    end_function(l);
}

struct place call_import(struct lowering *l, const struct function *f, struct place *arguments,
                         Token at)
{
    Slots slots = slots_of(l, f);
    struct place result = f->result.type->kind == TYPE_VOID ? value_place(f->result.type, NULL)
                                                            : new_temporary(l, f->result.type);
    if (!can_be_linked(l, f, slots))
        return result;
    Value *values = NEW(l->arena, Value, slots.count + 1);
    locate(l, at);
    for (size_t i = 0; i < slots.count; i++) {
        const struct slot *slot = &slots.at[i];
        struct place own = arguments[slot->argument];
        values[i] = slot->is_pointer ? new_local(l, interface_type(l, slot->type))
                                     : to_passed(l, slot->type, read_place(l, own));
        if (slot->is_pointer && slot->parameter)
            copy_to_interface(l, interface_place(l, slot->type, values[i]), own);
    }
    Value call = call_function(l->p, declare_linked(l, f, slots), values, slots.count);
    for (size_t i = 0; i < slots.count; i++) {
        const struct slot *slot = &slots.at[i];
        struct place own = slot->parameter ? arguments[slot->argument] : result;
        if (slot->comes_back && !own.is_constant && own.kind != AT_VALUE)
            copy_from_interface(l, own, interface_place(l, slot->type, values[i]));
    }
    if (is_composite(f->result.type))
        return result;
    return value_place(f->result.type,
                       has_lanes(f->result.type) ? from_passed(l, f->result.type, call) : call);
}
