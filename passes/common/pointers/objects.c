#include "common/pointers/objects.h"

#include "common/base/webs.h"
#include "common/target.h"
#include "model/binding.h"
#include "support/names.h"

enum {
    FIRST_ADDRESS = 1 << 16, /* Rust's dangling pointers lie below it, as null does. */
    GAP = 16,                /* The end of one object is not the start of the next. */
    MAX_DESCRIPTORS = 1 << 20,
};

static const char *resource_problem(struct pass *p, Value root)
{
    Value handle = operand(root, 0);
    if (!is_binding(handle) || !has_constant_range(handle))
        return "does not come from a constant binding";
    struct handle_type type = type_of_handle(handle);
    if (is_typed(type.kind))
        return "holds texels, which have no addresses";
    if (!has_element_offset(p, root))
        return "is not reached by the number of a struct's member";
    return NULL;
}

static struct object resource_object(struct pass *p, Value root)
{
    Value handle = operand(root, 0);
    struct object object = {root, resource_problem(p, root), .descriptors = 1};
    if (!object.problem) {
        object.is_writable = type_of_handle(handle).class == CLASS_UAV;
        object.descriptors =
            MIN(constant_u32(operand(handle, BINDING_SIZE)) - 1, (uint32_t)MAX_DESCRIPTORS - 1) + 1;
    }
    return object;
}

static struct object variable_object(struct pass *p, Value root)
{
    Type type = variable_type(root);
    struct object object = {root, .is_writable = true};
    if (!type || !LLVMTypeIsSized(type)) {
        object.problem = "is no variable or resource of this module";
    } else if (LLVMIsAGlobalVariable(root)) {
        object.size = size_of(p->module, type);
        object.is_writable = !LLVMIsGlobalConstant(root) && !is_in_block(root);
    } else if (is_constant_int(operand(root, 0))) {
        object.size = size_of(p->module, type) * constant_u32(operand(root, 0));
    } else {
        object.problem = "has no constant size";
    }
    return object;
}

static bool is_same_resource(const struct object *known, const struct object *other)
{
    return known->descriptors && other->descriptors && !known->problem && !other->problem &&
           same_resource(operand(known->root, 0), operand(other->root, 0));
}

static void add_root(struct pass *p, struct objects *objects, Value root)
{
    if (!is_logical_pointer(p, LLVMTypeOf(root)) || p->stopped)
        return;
    struct object object = (is_resource_pointer(root) ? resource_object : variable_object)(p, root);
    size_t number = object.descriptors ? 0 : objects->all.count;
    while (number < objects->all.count && !is_same_resource(&objects->all.at[number], &object))
        number++;
    if (number == objects->all.count)
        PUSH(p->arena, objects->all, object);
    map_put_number(p->arena, &objects->numbers, root, number);
    if (objects->all.count > MAX_OBJECTS)
        fail(p, NULL,
             "a module that keeps pointers in memory or makes numbers of them cannot have more "
             "than %d variables and resources",
             MAX_OBJECTS);
}

struct objects find_objects(struct pass *p)
{
    struct objects objects = {
        .address_type = LLVMIntPtrTypeInContext(p->context, LLVMGetModuleDataLayout(p->module))};
    EACH_GLOBAL (global, p->module)
        add_root(p, &objects, global);
    EACH_FUNCTION (function, p->module) {
        if (!after_prefix(name_of(function), "llvm."))
            add_root(p, &objects, function);
        for (unsigned i = 0; !LLVMIsDeclaration(function) && i < LLVMCountParams(function); i++)
            add_root(p, &objects, LLVMGetParam(function, i));
    }
    EACH_INSTRUCTION (root, p->module)
        if (!derived_from(root) && !is_choice(root) && !LLVMIsAIntToPtrInst(root))
            add_root(p, &objects, root);
    return objects;
}

struct object *object_of(const struct objects *objects, Value root)
{
    size_t number;
    return map_get_number(&objects->numbers, root, &number) ? &objects->all.at[number] : NULL;
}

const char *object_label(struct pass *p, const struct object *object)
{
    if (object->descriptors)
        return format(p->arena, "resource %s", handle_label(p->arena, operand(object->root, 0)));
    if (*callee_name(object->root))
        return format(p->arena, "the result of %s",
                      quoted(p->arena, source_name(p->arena, callee_name(object->root))));
    return *name_of(object->root) ? quoted(p->arena, source_name(p->arena, name_of(object->root)))
                                  : "an unnamed value";
}

/* An access that comes before it in the function may have it as a candidate. */
static void move_to_start(struct pass *p, Value variable)
{
    Value first = first_in_function(function_of(variable));
    if (first == variable)
        return;
    const char *name = format(p->arena, "%s", name_of(variable));
    LLVMInstructionRemoveFromParent(variable);
    build_before(p, first);
    LLVMInsertIntoBuilderWithName(p->builder, variable, name);
}

void place_objects(struct pass *p, struct objects *objects)
{
    uint64_t next = FIRST_ADDRESS;
    uint64_t windows = 0;
    EACH (object, objects->all) {
        windows += object->is_placed ? object->descriptors : 0;
        if (!object->is_placed || object->descriptors)
            continue;
        if (LLVMIsAAllocaInst(object->root))
            move_to_start(p, object->root);
        object->address = ROUND_UP(next, MAX((uint64_t)LLVMGetAlignment(object->root), GAP));
        next = object->address + object->size + GAP;
    }
    next = ROUND_UP(next, FIRST_ADDRESS);
    /* With 64 bits, each window is larger than any buffer. With 32, they share what is left. */
    bool is_wide = integer_width(objects->address_type) > 32;
    uint64_t end = is_wide ? UINT64_C(1) << 63 : UINT32_MAX;
    uint64_t share = next < end ? (end - next) / MAX(windows, 1) : 0;
    objects->window = MIN(share & -(uint64_t)GAP, UINT64_C(1) << 33);
    if (!objects->window)
        fail(p, NULL, "the variables and resources whose addresses are taken do not fit in %u bits",
             integer_width(objects->address_type));
    EACH (object, objects->all) {
        if (object->is_placed && object->descriptors) {
            object->address = next;
            next += object->descriptors * objects->window;
        }
    }
}

Value address_of_root(struct pass *p, const struct objects *objects, Value root)
{
    const struct object *object = object_of(objects, root);
    Value address = integer(objects->address_type, object ? (int64_t)object->address : 0);
    if (!object || !object->descriptors)
        return address;
    if (object->descriptors > 1) {
        Value descriptor =
            resize(p, operand(operand(root, 0), BINDING_INDEX), objects->address_type);
        address = add(p, address, with_constant(p, LLVMMul, descriptor, (int64_t)objects->window));
    }
    return add(p, offset_of_element(p, root, objects->address_type), address);
}

static Value start_of_resource(struct pass *p, Value model, Value descriptor)
{
    Value handle = copy_instruction(p, operand(model, 0));
    LLVMSetOperand(handle, BINDING_INDEX, descriptor);
    Value root = copy_instruction(p, model);
    LLVMSetOperand(root, 0, handle);
    LLVMSetOperand(root, 1, u32(p, 0));
    return root;
}

Value pointer_into(struct pass *p, const struct objects *objects, const struct object *object,
                   Value address, uint32_t unit)
{
    Value offset = with_constant(p, LLVMSub, address, (int64_t)object->address);
    Value descriptor = u32(p, 0);
    if (object->descriptors > 1) {
        Value window = integer(objects->address_type, (int64_t)objects->window);
        descriptor = call_shader_intrinsic(p, "resource.nonuniformindex", p->i32,
                                           LIST(resize(p, udiv(p, offset, window), p->i32)));
        offset = urem(p, offset, window);
    }
    Value root =
        object->descriptors ? start_of_resource(p, object->root, descriptor) : object->root;
    Value steps = with_constant(p, LLVMLShr, resize(p, offset, p->i32), __builtin_ctz(unit));
    return ir_build_gep(p->builder, LLVMArrayType2(p->i8, unit), root, &steps, 1);
}
