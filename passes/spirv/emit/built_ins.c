/* The built-in variables that operations read or write, and that are in no signature. */
#include "spirv/emit/emitter.h"
#include "spirv/legal/operations.h"

/* A ray shader may move to another wave at each call, and a hit shortens its ray. */
static bool may_change(const struct emitter *e, SpvBuiltIn name)
{
    enum stage stage = stage_of(e->function);
    if (name == SpvBuiltInSubgroupSize || name == SpvBuiltInSubgroupLocalInvocationId)
        return stage_has(stage, TRACES_RAYS) && stage != STAGE_ANY_HIT;
    if (name == SpvBuiltInRayTmaxKHR)
        return stage == STAGE_INTERSECTION;
    return name == SpvBuiltInHelperInvocation && e->module->minor >= 6;
}

static Id declared_built_in(struct emitter *e, SpvBuiltIn name, Id type, SpvStorageClass class,
                            bool is_flat)
{
    bool is_volatile = may_change(e, name);
    const void *key = number_key(4 * name + 2 * is_volatile + is_flat);
    Id variable = known_variable(e, key, class);
    if (variable)
        return variable;
    variable = new_global_variable(e, key, class, type, 0, "");
    spv_decorate(e->module, WORDS(variable, SpvDecorationBuiltIn, name));
    if (is_flat)
        spv_decorate(e->module, WORDS(variable, SpvDecorationFlat));
    if (is_volatile)
        spv_decorate(e->module, WORDS(variable, SpvDecorationVolatile));
    return variable;
}

Id built_in_variable(struct emitter *e, SpvBuiltIn name, Type type, SpvStorageClass class)
{
    /* It must be flat in a pixel shader, and must not be in some others. */
    bool is_flat = stage_has(stage_of(e->function), SHADES_PIXELS) && integer_width(type) > 1;
    return declared_built_in(e, name, type_of(e, type), class, is_flat);
}

Id load_built_in(struct emitter *e, SpvBuiltIn name, Id type)
{
    Id variable = declared_built_in(e, name, type, SpvStorageClassInput, false);
    return emit_shared_load(e, type, variable, !may_change(e, name));
}

Id emit_numbered_built_in(struct emitter *e, Value call)
{
    const struct numbered_built_in *row = numbered_built_in(call);
    bool stores = is_void(LLVMTypeOf(call));
    Type type = LLVMTypeOf(stores ? operand(call, 1) : call);
    Id variable = built_in_variable(e, row->name, type,
                                    stores ? SpvStorageClassOutput : SpvStorageClassInput);
    spv_require(e->module, row->capability);
    if (!stores)
        return emit(e, SpvOpLoad, type_of(e, type), &variable, 1);
    emit_statement(e, SpvOpStore, WORDS(variable, value_of(e, operand(call, 1))));
    return 0;
}

Id emit_built_in(struct emitter *e, Value call)
{
    Type words = sequence_of(e->pass->i32, operand_count(call) ? 3 : 1);
    Id type = type_of(e, words);
    Id variable =
        built_in_variable(e, operation_of(call)->spirv.number, words, SpvStorageClassInput);
    Id id = emit_shared_load(e, type, variable, !may_change(e, operation_of(call)->spirv.number));
    if (!operand_count(call))
        return id;
    const struct lane own = {.holder = {id, LLVMVectorType(e->pass->i32, 3), false},
                             .index = constant_u32(operand(call, 0))};
    if (LLVMTypeOf(call) != e->pass->i32)
        return emit_pure(e, SpvOpUConvert, type_of(e, LLVMTypeOf(call)),
                         WORDS(gather_lanes(e, e->pass->i32, &own, 1).id));
    result_of(e, call)->holder = own.holder;
    result_of(e, call)->first_lane = own.index;
    return 0;
}
