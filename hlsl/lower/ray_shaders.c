/* The entry points of ray shaders, and the intrinsics and methods of ray_intrinsics.def. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/rays.h"

static bool has_right_parameters(struct lowering *l, const struct function *f, enum stage stage)
{
    static const char *const wanted[STAGE_COUNT] = {
        [STAGE_RAY_GENERATION] = "no parameters",
        [STAGE_INTERSECTION] = "no parameters",
        [STAGE_ANY_HIT] = "an 'inout' payload, then its attributes as an 'in' parameter",
        [STAGE_CLOSEST_HIT] = "an 'inout' payload, then its attributes as an 'in' parameter",
        [STAGE_MISS] = "only an 'inout' payload",
        [STAGE_CALLABLE] = "only an 'inout' struct"};
    Token wrong = ray_parameter_kind(stage, (unsigned)f->parameters.count) ? f->result.at : NULL;
    for (unsigned i = 0; !wrong && i < f->parameters.count; i++) {
        const struct label *label = &f->parameters.at[i]->label;
        enum ray_data_kind kind = ray_parameter_kind(stage, i);
        bool is_written = label->modifiers & IS_OUT;
        if (!kind || is_written != (kind != HIT_ATTRIBUTES) ||
            (is_written && !(label->modifiers & IS_IN)))
            wrong = label->at;
    }
    if (wrong)
        cannot(l, wrong, "this %s shader must take %s", stage_name(stage), wanted[stage]);
    else if (f->result.type->kind != TYPE_VOID)
        cannot(l, wrong = f->result.at, "a ray tracing shader must return 'void'");
    return !wrong;
}

/* A variable that is indexed stays in memory, and all of it would be copied there and back. */
static bool holds_arrays(TypeRef type)
{
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->slots.count; i++)
        if (holds_arrays(type->record->slots.at[i]->label.type))
            return true;
    return type->kind == TYPE_ARRAY;
}

void run_ray_shader(struct lowering *l, const struct function *f, enum stage stage)
{
    struct ray_copy *copies = NEW(l->arena, struct ray_copy, MAX_RAY_PARAMETERS);
    struct place *arguments = NEW(l->arena, struct place, MAX_RAY_PARAMETERS);
    const struct ray_copy *copied_payload = NULL;
    Text positions = {0};
    if (!has_right_parameters(l, f, stage))
        return;
    for (unsigned i = 0; i < f->parameters.count; i++) {
        const struct label *label = &f->parameters.at[i]->label;
        TypeRef type = copies[i].place.type = label->type->plain;
        if (!plan_ray_copy(l, &copies[i], ray_parameter_kind(stage, i), true, label->at))
            return;
        append(l->arena, &positions, "%s%u", i ? "," : "", copies[i].position);
        if (!i && holds_arrays(type)) {
            arguments[i] = ray_data_place(l, copies);
        } else {
            arguments[i] = copies[i].place = new_temporary(l, type);
            load_ray_data(l, &copies[i]);
            copied_payload = i ? copied_payload : copies;
        }
    }
    l->now.ending_note = new_ending_note(l, f, stage);
    call_with_places(l, f, arguments, f->result.at);
    end_as_noted(l, f, copied_payload);
    locate(l, f->result.at);
    if (copied_payload)
        store_ray_data(l, copied_payload);
    if (f->parameters.count)
        LLVMAddTargetDependentFunctionAttr(l->now.function, RAY_PARAMETERS_ATTRIBUTE, positions.at);
}

/* The data is the last argument, and its position the last operand. */
static Value hand_on(struct site *s, enum ray_data_kind kind, Value *operands, size_t count)
{
    Expr argument = s->call->operands.at[s->count - 1];
    struct ray_copy copy = {.place = s->places[s->count - 1]};
    copy.place.type = argument->type->plain;
    if (!plan_ray_copy(s->l, &copy, kind, false, argument->at))
        return lower_unsupported(s);
    store_ray_data(s->l, &copy);
    operands[count - 1] = u32(s->p, copy.position);
    Value result = operate_with(s->l, s->word, s->type, operands, count);
    if (kind != HIT_ATTRIBUTES)
        load_ray_data(s->l, &copy);
    return result;
}

/* Its origin, least distance, direction and greatest distance. */
static void read_ray(struct site *s, size_t argument, Value out[4])
{
    struct place ray = s->places[argument];
    for (size_t i = 0; i < 4; i++)
        out[i] = read_place(s->l, slot_place(s->l, ray, ray.type->record->slots.at[i]));
}

Value lower_trace_ray(struct site *s)
{
    enum { RAY = 6 };
    read_ray(s, RAY, s->a + RAY);
    return hand_on(s, RAY_PAYLOAD, s->a, RAY + 5);
}

Value lower_call_shader(struct site *s)
{
    return hand_on(s, CALLABLE_DATA, s->a, s->count);
}

Value lower_report_hit(struct site *s)
{
    return hand_on(s, HIT_ATTRIBUTES, s->a, s->count);
}

Value new_query(struct lowering *l, TypeRef type)
{
    return operate_with(l, "ray.query.allocate", l->p->i32, LIST(u32(l->p, type->length)));
}

Value lower_query_step(struct site *s)
{
    const Value operands[] = {s->handle, s->a[0]};
    return operate_with(s->l, s->word, s->type, operands, 1 + s->count);
}

Value lower_trace_inline(struct site *s)
{
    Value operands[8] = {s->a[0], s->handle, s->a[1], s->a[2]};
    read_ray(s, 3, operands + 4);
    return operate_with(s->l, s->word, s->type, operands, COUNT(operands));
}

/* A matrix of four rows is the transpose of the operation's. */
Value lower_ray_value(struct site *s)
{
    TypeRef type = s->call->type;
    Value lanes[MAX_LANES];
    for (unsigned i = 0; i < lanes_of(type); i++) {
        Value row = u32(s->p, i / type->columns);
        Value column = u32(s->p, i % type->columns);
        Value operands[3] = {s->handle};
        size_t count = s->handle != NULL;
        if (type->kind == TYPE_MATRIX)
            operands[count++] = type->rows == 3 ? row : column;
        if (type->kind != TYPE_SCALAR)
            operands[count++] = type->rows == 4 ? row : column;
        lanes[i] = operate_with(s->l, s->word, scalar_of(s->type), operands, count);
    }
    return from_lanes(s->p, s->type, lanes);
}
