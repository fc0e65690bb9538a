/* Calls of functions, and their bodies.
 *
 * An `out` or `inout` argument is copied in and back, unless it is a variable that no other
 * argument reaches, or the target is Vulkan. Where it cannot be told from a copy, a struct or an
 * array is passed as the place where it lies, be that a cbuffer or a range of resources. */
#include "hlsl/lower/libraries.h"
#include "hlsl/lower/rays.h"

static size_t parameter_count(const struct function *f)
{
    return f->parameters.count + (f->self != NULL);
}

static const struct variable *parameter_at(const struct function *f, size_t index)
{
    return f->self && !index ? f->self : f->parameters.at[index - (f->self != NULL)];
}

/* LLVM lets no function take or return a handle, so one goes by way of memory. */
bool is_returned_in_memory(TypeRef type)
{
    return is_composite(type) || type->kind == TYPE_OBJECT;
}

static Value passable(struct lowering *l, Value value)
{
    if (!is_handle(LLVMTypeOf(value)))
        return value;
    Value variable = new_local(l, LLVMTypeOf(value));
    store(l->p, value, variable);
    return variable;
}

static bool is_passed_alike(const struct place *a, const struct place *b)
{
    return a->kind == b->kind && a->type == b->type && a->placement == b->placement &&
           a->resources == b->resources && a->is_private == b->is_private &&
           a->is_constant == b->is_constant && a->is_element == b->is_element &&
           a->is_precise == b->is_precise && a->port == b->port && a->alignment == b->alignment &&
           a->ray_step == b->ray_step && (!a->base || LLVMTypeOf(a->base) == LLVMTypeOf(b->base));
}

/* The values that say where a place is. */
static void each_value(struct place *place, Value **out, size_t *count)
{
    Value *values[] = {&place->base, &place->index, &place->resource_index};
    EACH_ROW (value, values)
        if (**value && (*value != &place->resource_index || place->resources || place->port))
            out[(*count)++] = *value;
}

static struct version_of_function *version_for(struct lowering *l, const struct function *f,
                                               struct place *arguments, const Value *values,
                                               size_t count)
{
    struct version_of_function *first = map_get(&l->versions, f);
    for (struct version_of_function *v = first; v && spend(l, v != first); v = v->next) {
        bool is_alike = v->takes_note == passes_note(l, f);
        for (size_t i = 0; i < parameter_count(f); i++)
            is_alike &= is_passed_alike(&v->parameters[i], &arguments[i]);
        if (is_alike)
            return v;
    }
    struct version_of_function *v = NEW(l->arena, struct version_of_function, 1);
    Type result =
        is_returned_in_memory(f->result.type) ? l->p->void_type : value_type_of(l, f->result.type);
    *v = (struct version_of_function){
        f, arguments,
        LLVMAddFunction(l->p->module, f->full_name, function_type_for(l->p, result, values, count)),
        first, passes_note(l, f)};
    LLVMSetLinkage(v->code, LLVMInternalLinkage);
    map_put(l->arena, &l->versions, f, v);
    PUSH(l->arena, l->queue, v);
    return v;
}

struct place call_with_places(struct lowering *l, const struct function *f, struct place *arguments,
                              Token at)
{
    if (!f->body && makes_dxil_library(l))
        return call_import(l, f, arguments, at);
    Value **slots = NEW(l->arena, Value *, 3 * parameter_count(f) + 1);
    size_t count = 0;
    struct place result = is_returned_in_memory(f->result.type) ? new_temporary(l, f->result.type)
                                                                : value_place(f->result.type, NULL);
    for (size_t i = 0; i < parameter_count(f); i++)
        each_value(&arguments[i], slots, &count);
    if (result.base)
        slots[count++] = &result.base;
    Value *values = NEW(l->arena, Value, count + 1);
    for (size_t i = 0; i < count; i++)
        values[i] = passable(l, *slots[i]);
    if (passes_note(l, f))
        values[count++] = l->now.ending_note;
    if (!f->body)
        cannot(l, at, "'%s' is declared, but not defined", f->full_name);
    locate(l, at);
    Value call =
        call_function(l->p, version_for(l, f, arguments, values, count)->code, values, count);
    result.base = result.base ? result.base : call;
    return result;
}

static Value root_of_pointer(Value pointer)
{
    while (opcode_of(pointer) == LLVMGetElementPtr)
        pointer = operand(pointer, 0);
    return pointer;
}

static bool is_in_variable(const struct place *place)
{
    return place->kind == AT_MEMORY || place->kind == AT_RAY_DATA;
}

/* A shader has one payload. */
static bool is_shared_with(const struct place *place, const struct place *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (others[i].kind == place->kind &&
            (place->kind == AT_RAY_DATA ||
             root_of_pointer(others[i].base) == root_of_pointer(place->base)))
            return true;
    return false;
}

/* DXC's SPIR-V passes whatever has an address as it is, even if the callee can name it. */
static bool is_passed_directly(struct lowering *l, const struct variable *parameter, Expr argument,
                               const struct place *earlier, const struct place *place)
{
    if ((!is_in_variable(place) && place->kind != AT_BUFFER) || place->level ||
        place->type != parameter->label.type->plain || place->whole || place->bit_field)
        return false;
    if (parameter->label.modifiers & IS_GROUPSHARED ||
        (l->s->is_for_vulkan && (argument->kind == E_VARIABLE || !place->type->holds_objects)))
        return true;
    return is_in_variable(place) && place->is_private &&
           !is_shared_with(place, earlier, (size_t)(place - earlier));
}

/* So an `out` that is not written keeps its value, as it does where it is passed directly. */
static bool is_copied_in(const struct variable *parameter, const struct place *given)
{
    TypeRef type = parameter->label.type->plain;
    uint8_t lanes[MAX_LANES];
    bool converts_in = !has_lanes(type) || conversion_lanes(given->type, type, lanes);
    return parameter->label.modifiers & IS_IN ||
           (is_in_variable(given) && converts_in &&
            (!given->type->holds_objects || given->type->holds_queries));
}

static struct place pass_result(struct lowering *l, const struct variable *parameter,
                                struct place given)
{
    struct place copy = new_temporary(l, parameter->label.type);
    if (is_copied_in(parameter, &given))
        convert_place(l, copy, given);
    return copy;
}

static struct place pass_input(struct lowering *l, const struct variable *parameter, Expr call,
                               size_t index)
{
    Expr argument = call->operands.at[index];
    if (is_stage_object(argument->type))
        return stage_object_place(l, argument->type, lower_value(l, argument));
    if (!is_composite(argument->type))
        return value_place(argument->type, lower_value(l, argument));
    struct place place = lower_place(l, argument);
    bool others_write = call->function->self != NULL;
    for (size_t i = 0; i < call->operands.count; i++)
        others_write |=
            (i != index && call->operands.at[i]->has_effects) ||
            parameter_at(call->function, i + (call->kind == E_CONSTRUCT))->label.modifiers & IS_OUT;
    bool is_stable = place.is_constant || (place.is_private && !others_write);
    return place.is_temporary || (is_stable && !may_be_written(parameter)) ? place
                                                                           : copied(l, place);
}

static struct place pass_object(struct lowering *l, Expr e)
{
    if (e->kind == E_CONSTRUCT)
        return new_temporary(l, e->type);
    struct place object = lower_place(l, e->operands.at[0]);
    if (!object.is_constant || !may_be_written(e->function->self))
        return object;
    if (object.placement)
        cannot(l, e->at, "'%s' writes to its object, which is read-only", e->function->full_name);
    return copied(l, object);
}

/* A callee that is cut short may not have written its `out` parameters. */
static void copy_back(struct lowering *l, const struct function *f, const struct place *given,
                      const struct place *passed, bool is_cut_short)
{
    for (size_t i = f->self != NULL; i < parameter_count(f); i++)
        if (given[i].type && given[i].base != passed[i].base && !passed[i].port &&
            (!is_cut_short || is_copied_in(parameter_at(f, i), &given[i])))
            convert_place(l, given[i], passed[i]);
}

/* In DXIL, as in DXC, the arguments that are values are evaluated from right to left. */
struct place lower_call(struct lowering *l, Expr e)
{
    const struct function *f = e->function;
    size_t count = parameter_count(f);
    size_t skipped = e->kind == E_CONSTRUCT;
    size_t first = f->self != NULL;
    struct place *given = NEW(l->arena, struct place, count + 1);
    struct place *passed = NEW(l->arena, struct place, count + 1);
    if (f->self)
        given[0] = passed[0] = pass_object(l, e);
    for (int round = 0; round < 2; round++) {
        for (size_t k = first; k < count; k++) {
            size_t i = round ? count - 1 - (k - first) : k;
            const struct variable *parameter = parameter_at(f, i);
            Expr argument = e->operands.at[i - skipped];
            if (!(parameter->label.modifiers & IS_OUT) && round != l->s->is_for_vulkan) {
                passed[i] = pass_input(l, parameter, e, i - skipped);
            } else if (parameter->label.modifiers & IS_OUT && !round) {
                given[i] = lower_place(l, argument);
                if (pass_port(l, &parameter->label, given[i], &passed[i]))
                    continue;
                passed[i] = is_passed_directly(l, parameter, argument, given + first, given + i)
                                ? given[i]
                                : pass_result(l, parameter, given[i]);
            }
        }
    }
    for (size_t i = 0; i < count; i++)
        passed[i].is_private &= is_in_variable(&passed[i]) &&
                                !is_shared_with(&passed[i], passed, i) &&
                                !is_shared_with(&passed[i], passed + i + 1, count - i - 1);
    struct place result = call_with_places(l, f, passed, e->at);
    if (passes_note(l, f)) {
        Block rest = enter_if_hit_has_ended(l);
        copy_back(l, f, given, passed, true);
        return_no_value(l);
        enter_block(l, rest);
    }
    copy_back(l, f, given, passed, false);
    return e->kind == E_CONSTRUCT ? given[0] : result;
}

static void receive(struct lowering *l, const struct variable *parameter, struct place *place)
{
    place->constant = NULL;
    place->is_temporary = false;
    bool is_precise = parameter->label.modifiers & IS_PRECISE;
    if (place->kind == AT_VALUE && (may_be_written(parameter) || is_precise)) {
        struct place value = *place;
        *place = new_temporary(l, place->type);
        place->is_temporary = false;
        place->is_precise = is_precise;
        copy_place(l, *place, value);
    }
    place->is_precise |= is_precise;
    map_put(l->arena, &l->now.places, parameter, place);
}

void lower_version(struct lowering *l, const struct version_of_function *v)
{
    const struct function *f = v->function;
    struct place *places = NEW(l->arena, struct place, parameter_count(f) + 1);
    unsigned next = 0;
    l->s->circumstance = f->circumstance;
    begin_function(l, v->code, f->result.at);
    l->now.source = f;
    l->now.ending_note = v->takes_note ? LLVMGetLastParam(v->code) : NULL;
    for (size_t i = 0; i < parameter_count(f); i++) {
        Value *slots[3];
        size_t count = 0;
        places[i] = v->parameters[i];
        each_value(&places[i], slots, &count);
        for (size_t k = 0; k < count; k++) {
            Type type = LLVMTypeOf(*slots[k]);
            *slots[k] = LLVMGetParam(v->code, next++);
            *slots[k] = is_handle(type) ? load(l->p, type, *slots[k]) : *slots[k];
        }
        receive(l, parameter_at(f, i), &places[i]);
    }
    if (is_returned_in_memory(f->result.type))
        l->now.result =
            (struct place){AT_MEMORY, f->result.type->plain, LLVMGetParam(v->code, next),
                           .is_precise = f->result.modifiers & IS_PRECISE};
    if (f->body)
        lower_statement(l, f->body);
    end_function(l);
    l->s->circumstance = NULL;
}
