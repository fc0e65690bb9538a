/* Where each variable lies, and when it is initialized. */
#include "hlsl/check/mangling.h"
#include "hlsl/lower/heaps.h"
#include "hlsl/lower/libraries.h"
#include "model/libraries.h"
#include "model/ray_data.h"

static struct place keep(struct lowering *l, struct map *places, const struct variable *v,
                         struct place place)
{
    place.is_temporary = false;
    map_put(l->arena, places, v, memcpy(NEW(l->arena, struct place, 1), &place, sizeof place));
    return place;
}

static Value new_global(struct lowering *l, const struct variable *v, Type type, unsigned space,
                        Value initializer)
{
    bool is_linked =
        space == SHARED_SPACE && makes_dxil_library(l) && !(v->label.modifiers & IS_STATIC);
    Value global = LLVMAddGlobalInAddressSpace(
        l->p->module, type, is_linked ? mangled_variable(l->arena, v) : v->full_name, space);
    if (initializer) {
        LLVMSetInitializer(global, initializer);
        LLVMSetLinkage(global, space == SHARED_SPACE ? LLVMExternalLinkage : LLVMInternalLinkage);
        LLVMSetVisibility(global,
                          space == SHARED_SPACE ? LLVMHiddenVisibility : LLVMDefaultVisibility);
    }
    return global;
}

static bool is_initialized_by_code(const struct variable *v)
{
    return v->storage == IN_BLOCK_MEMBER || (v->initializer && !v->initializer->value && !v->value);
}

static struct place static_place(struct lowering *l, const struct variable *v)
{
    TypeRef type = v->label.type->plain;
    const Number *leaves = v->storage == IN_STATIC && v->initializer ? v->initializer->value : NULL;
    Value initializer = constant_for(l, type, v->value ? v->value : leaves);
    if (!is_initialized_by_code(v) && !may_be_written(v) && !type->holds_objects)
        return constant_place(l, type, initializer);
    Value global =
        new_global(l, v, stored_type(l, type), l->s->is_for_vulkan ? STATIC_SPACE : 0, initializer);
    if (is_initialized_by_code(v) && !v->is_local)
        PUSH(l->arena, l->uninitialized, (struct variable *)v);
    return (struct place){AT_MEMORY, type, global, .is_precise = v->label.modifiers & IS_PRECISE};
}

static struct place push_constants(struct lowering *l, const struct variable *v)
{
    TypeRef type = v->is_block ? v->label.type->element : v->label.type->plain;
    Value global = new_global(l, v, type_in_buffer(l, type, FOR_STRUCTURED), PUSH_SPACE, NULL);
    bool is_record = marks_shader_record(v->label.annotations);
    if (is_record)
        LLVMSetSection(global, SHADER_RECORD_SECTION);
    describe_contents(l, global, type, FOR_STRUCTURED,
                      format(l->arena, "type.%s.%s", is_record ? "ShaderRecord" : "PushConstant",
                             type->record->name),
                      false);
    return (struct place){AT_BUFFER, type, global,
                          .placement = placement_for(l, type, FOR_STRUCTURED), .is_constant = true};
}

/* The symbol is the one that clang and LLVM's back end agree on. */
static struct place specialization_constant(struct lowering *l, const struct variable *v)
{
    static const char letters[SCALAR_COUNT] = {
        [S_BOOL] = 'b',     [S_INT16] = 's',    [S_UINT16] = 't', [S_INT] = 'i',
        [S_MIN12INT] = 'i', [S_MIN16INT] = 'i', [S_UINT] = 'j',   [S_INT64] = 'l',
        [S_UINT64] = 'm',   [S_DOUBLE] = 'd',   [S_FLOAT16] = 'D'};
    TypeRef type = v->label.type;
    char letter = letters[plain_scalar(type->scalar)];
    Value arguments[] = {
        u32(l->p, (uint32_t)annotation_of(v->label.annotations, A_CONSTANT_ID)->numbers[0]),
        constant_value(l, type, v->initializer->value)};
    const char *name =
        format(l->arena, "_Z20__spirv_SpecConstanti%c%s",
               letter ? letter : "jf"[scalar_is(type->scalar, REAL)], letter == 'D' ? "h" : "");
    Value callee =
        declare_function(l->p, name, function_type_for(l->p, value_type_of(l, type), arguments, 2));
    add_attribute(callee, "nounwind", 0);
    add_attribute(callee, "willreturn", 0);
    ir_set_memory_use(callee, USES_NO_MEMORY);
    return value_place(type, call_function(l->p, callee, arguments, 2));
}

static struct place resources_of(struct lowering *l, const struct variable *v, struct place place)
{
    place.resources = map_get(&l->trees, v);
    place.resource_index = u32(l->p, 0);
    return place;
}

static struct place block_member(struct lowering *l, const struct variable *v, Token at)
{
    struct place block = variable_place(l, v->block, at);
    if (v->block->storage != IN_PUSH_CONSTANTS)
        block = contents_place(l, block.type, read_place(l, block));
    return resources_of(l, v, slot_place(l, block, v->member));
}

static struct place unsupported(struct lowering *l, const struct variable *v, Token at)
{
    cannot(l, at, "'%s' is not supported in code that the entry point reaches", v->full_name);
    return new_temporary(l, v->label.type);
}

static struct place shared_place(struct lowering *l, const struct variable *v)
{
    if (v->is_payload && v->label.type->kind == TYPE_STRUCT && !v->label.type->plain->holds_objects)
        return shared_payload(l, v->label.type->plain, v->full_name);
    Type stored = stored_type(l, v->label.type->plain);
    return (struct place){AT_MEMORY, v->label.type->plain,
                          .base = new_global(l, v, stored, SHARED_SPACE, LLVMGetUndef(stored))};
}

struct place variable_place(struct lowering *l, const struct variable *v, Token at)
{
    TypeRef type = v->label.type->plain;
    const struct place *known =
        map_get(v->storage <= IN_PARAMETER ? &l->now.places : &l->globals, v);
    if (known)
        return *known;
    if (v->storage == IN_STATIC || v->value || (v->storage == IN_BLOCK_MEMBER && v->is_written))
        return keep(l, &l->globals, v, static_place(l, v));
    if (v->storage == IN_GROUPSHARED || v->storage == IN_PUSH_CONSTANTS)
        return keep(l, &l->globals, v,
                    v->storage == IN_GROUPSHARED ? shared_place(l, v) : push_constants(l, v));
    if (v->storage == IN_SPECIALIZATION)
        return specialization_constant(l, v);
    if (v->storage == IN_BLOCK_MEMBER)
        return block_member(l, v, at);
    if (v->storage == IN_NOTHING && heap_of(type))
        return heap_place(l, type, at);
    if (v->storage == IN_RESOURCES)
        return resources_of(l, v, (struct place){AT_RESOURCES, type, .is_constant = true});
    if (v->storage != IN_BUILT_IN || !has_lanes(type))
        return unsupported(l, v, at);
    const struct annotation *number = annotation_of(v->label.annotations, A_BUILT_IN_INPUT);
    return value_place(type, read_built_in(l, (uint32_t)number->numbers[0], type));
}

/* What is built next runs only once. Returns the block that follows it. */
static Block begin_once(struct lowering *l, Value flag)
{
    Block first = new_block(l);
    Block end = new_block(l);
    branch(l, compare_to(l->p, LLVMIntEQ, load(l->p, l->p->i32, flag), 0), first, end);
    enter_block(l, first);
    store(l->p, u32(l->p, 1), flag);
    return end;
}

/* A local one is initialized when its declaration is first reached. */
static void initialize_once(struct lowering *l, const struct variable *v)
{
    Value flag = map_get(&l->initializers, v);
    if (!flag)
        map_put(l->arena, &l->initializers, v,
                flag = new_global(l, v, l->p->i32, l->s->is_for_vulkan ? STATIC_SPACE : 0,
                                  u32(l->p, 0)));
    Block end = begin_once(l, flag);
    struct place value = lower_place(l, v->initializer);
    copy_place(l, variable_place(l, v, v->label.at), value);
    fall_into(l, end);
}

/* One that is never written is the place of its initializer, if nothing can change that. */
void declare_local(struct lowering *l, const struct variable *v)
{
    if (v->storage == IN_STATIC && is_initialized_by_code(v))
        initialize_once(l, v);
    if (v->storage != IN_FUNCTION || (v->value && has_lanes(v->label.type) && !may_be_written(v)))
        return;
    bool is_precise = v->label.modifiers & IS_PRECISE;
    struct place own = new_temporary(l, v->label.type);
    own.is_precise = is_precise;
    keep(l, &l->now.places, v, own);
    if (!v->initializer)
        return;
    struct place value = is_composite(own.type)
                             ? lower_place(l, v->initializer)
                             : value_place(own.type, lower_value(l, v->initializer));
    bool is_fixed = !may_be_written(v) && (value.is_constant || value.kind == AT_VALUE);
    if ((is_fixed || value.is_temporary) && !is_precise && !v->is_beside_labels)
        keep(l, &l->now.places, v, value);
    else
        copy_place(l, own, value);
}

static Value begin_initializer(struct lowering *l, const char *name, Token at)
{
    Value function = LLVMAddFunction(l->p->module, format(l->arena, "initialize.%s", name),
                                     LLVMFunctionType(l->p->void_type, NULL, 0, false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    begin_function(l, function, at);
    return function;
}

void lower_initializer(struct lowering *l, const struct variable *v)
{
    map_put(l->arena, &l->initializers, v, begin_initializer(l, v->full_name, v->label.at));
    struct place value = v->storage == IN_BLOCK_MEMBER ? block_member(l, v, v->label.at)
                                                       : lower_place(l, v->initializer);
    copy_place(l, variable_place(l, v, v->label.at), value);
    end_function(l);
}

/* These run even if nothing reads their variable. */
void queue_effectful_initializers(struct lowering *l)
{
    EACH (each, l->program->globals) {
        const struct variable *v = *each;
        if (v->storage == IN_STATIC && !v->is_local && is_initialized_by_code(v) &&
            v->initializer->has_effects)
            variable_place(l, v, v->label.at);
    }
}

static Values initializers_in_order(struct lowering *l)
{
    Values functions = {0};
    EACH (v, l->program->globals)
        if (!(*v)->is_local && map_get(&l->initializers, *v))
            PUSH(l->arena, functions, map_get(&l->initializers, *v));
    return functions;
}

/* A linker runs it before the shaders of other libraries that call this one's exports. Our own call
 * it unless a flag says that the optimizer has run it. DXC's linker fails if it has a branch. */
void lower_constructor(struct lowering *l)
{
    enum { LAST_PRIORITY = 65535 };
    struct pass *p = l->p;
    Values functions = initializers_in_order(l);
    if (!functions.count)
        return;
    Token at = l->uninitialized.at[0]->label.at;
    /* RDAT lists it among the functions, whose names must differ within a state object. */
    const char *name = format(l->arena, "statics.%s", l->program->exports.at[0]->full_name);
    Value constructor = begin_initializer(l, name, at);
    Value flag =
        new_global(l, &(struct variable){.full_name = "statics.initialized"}, p->i32, 0, u32(p, 0));
    store(p, u32(p, 1), flag);
    EACH (function, functions)
        call_function(p, *function, NULL, 0);
    end_function(l);
    Value fields[] = {u32(p, LAST_PRIORITY), constructor, LLVMConstNull(LLVMTypeOf(constructor))};
    Value row = LLVMConstStructInContext(p->context, fields, COUNT(fields), false);
    Value list = LLVMAddGlobal(p->module, LLVMArrayType2(LLVMTypeOf(row), 1), CONSTRUCTORS);
    LLVMSetInitializer(list, LLVMConstArray2(LLVMTypeOf(row), &row, 1));
    LLVMSetLinkage(list, LLVMAppendingLinkage);

    l->initialize_once = begin_initializer(l, "statics.once", at);
    Block end = begin_once(l, flag);
    call_function(p, constructor, NULL, 0);
    fall_into(l, end);
    end_function(l);
}

void call_initializers(struct lowering *l, Value entry)
{
    Value first = LLVMGetFirstInstruction(LLVMGetNextBasicBlock(LLVMGetEntryBasicBlock(entry)));
    LLVMPositionBuilderBefore(l->p->builder, first);
    LLVMSetCurrentDebugLocation2(
        l->p->builder,
        LLVMInstructionGetDebugLoc(LLVMGetBasicBlockTerminator(LLVMGetLastBasicBlock(entry))));
    Value once = l->initialize_once;
    Values functions = once ? (Values){&once, 1, 1} : initializers_in_order(l);
    EACH (function, functions)
        call_function(l->p, *function, NULL, 0);
}
