#include "common/pointers/addresses.h"

#include "common/base/webs.h"
#include "common/pointers/casts.h"

static Value stepped(struct pass *p, Value derived, Value start)
{
    return opcode_of(derived) == LLVMGetElementPtr ? add_gep_offset(p, start, derived) : start;
}

static Value build_address(struct pass *p, const struct objects *objects, const struct map *known,
                           Value pointer)
{
    if (LLVMIsAPHINode(pointer))
        return LLVMBuildPhi(p->builder, objects->address_type, "");
    if (LLVMIsASelectInst(pointer))
        return choose(p, operand(pointer, 0), map_get(known, operand(pointer, 1)),
                      map_get(known, operand(pointer, 2)));
    /* The number's own instruction may yet be replaced, so the map needs another. */
    if (LLVMIsAIntToPtrInst(pointer))
        return LLVMBuildFreeze(p->builder, resize(p, operand(pointer, 0), objects->address_type),
                               "");
    if (derived_from(pointer))
        return stepped(p, pointer, map_get(known, derived_from(pointer)));
    return address_of_root(p, objects, pointer);
}

/* Those that no instruction computes have constant addresses; the others stand for themselves. */
static struct map with_sources(struct pass *p, const struct objects *objects, Values pointers)
{
    struct map addresses = {0};
    Values work = {0};
    EACH (pointer, pointers)
        PUSH(p->arena, work, *pointer);
    while (work.count) {
        Value pointer = work.at[--work.count];
        if (map_get(&addresses, pointer))
            continue;
        map_put(p->arena, &addresses, pointer,
                LLVMIsAInstruction(pointer) ? pointer : address_of_root(p, objects, pointer));
        if (derived_from(pointer))
            PUSH(p->arena, work, derived_from(pointer));
        for (unsigned i = first_option(pointer); is_choice(pointer) && i < operand_count(pointer);
             i++)
            PUSH(p->arena, work, operand(pointer, i));
    }
    return addresses;
}

struct map build_addresses(struct pass *p, const struct objects *objects, Values pointers)
{
    struct map addresses = with_sources(p, objects, pointers);
    Values phis = {0};
    EACH_FUNCTION (function, p->module) {
        BlockInfos blocks =
            LLVMIsDeclaration(function) ? (BlockInfos){0} : describe_blocks(p->arena, function);
        EACH (info, blocks) {
            EACH_IN_BLOCK (pointer, info->block) {
                if (!map_get(&addresses, pointer))
                    continue;
                build_before(p, pointer);
                map_put(p->arena, &addresses, pointer,
                        build_address(p, objects, &addresses, pointer));
                if (LLVMIsAPHINode(pointer))
                    PUSH(p->arena, phis, pointer);
            }
        }
    }
    EACH (phi, phis)
        for (unsigned i = 0; i < LLVMCountIncoming(*phi); i++)
            add_incoming(map_get(&addresses, *phi), map_get(&addresses, operand(*phi, i)),
                         LLVMGetIncomingBlock(*phi, i));
    return addresses;
}

static Value in_numbers(struct pass *, const struct objects *, Value constant);

/* The builder folds each of these, and so inserts nothing. */
static Value evaluate(struct pass *p, const struct objects *objects, Value expression, Type type)
{
    Value first = in_numbers(p, objects, operand(expression, 0));
    if (derived_from(expression))
        return resize(p, stepped(p, expression, first), type);
    if (opcode_of(expression) == LLVMBitCast)
        return bitcast(p, first, type);
    if (operand_count(expression) == 1)
        return resize(p, first, type);
    return binary(p, opcode_of(expression), first, in_numbers(p, objects, operand(expression, 1)));
}

static bool can_evaluate(Value expression)
{
    LLVMOpcode opcode = opcode_of(expression);
    return !is_vector(LLVMTypeOf(expression)) &&
           (derived_from(expression) || operand_count(expression) == 1 || opcode == LLVMAdd ||
            opcode == LLVMSub || opcode == LLVMXor);
}

static Value in_numbers(struct pass *p, const struct objects *objects, Value constant)
{
    Type type = without_pointers(p->arena, p->module, LLVMTypeOf(constant));
    if (LLVMIsNull(constant) || LLVMIsUndef(constant))
        return LLVMConstNull(type);
    if (object_of(objects, constant))
        return resize(p, address_of_root(p, objects, constant), type);
    if (LLVMIsAConstantExpr(constant) && can_evaluate(constant))
        return evaluate(p, objects, constant, type);
    if (LLVMIsAConstantExpr(constant) || !is_compound_constant(constant)) {
        if (type == LLVMTypeOf(constant))
            return constant;
        fail(p, NULL, "an initializer holds a pointer to no variable");
        return LLVMConstNull(type);
    }
    Values parts = operands_of(p->arena, constant);
    EACH (part, parts)
        *part = in_numbers(p, objects, *part);
    if (is_vector(type))
        return LLVMConstVector(parts.at, (unsigned)parts.count);
    if (is_array(type))
        return LLVMConstArray2(member_type(type, 0), parts.at, parts.count);
    return LLVMConstStructInContext(p->context, parts.at, (unsigned)parts.count,
                                    LLVMIsPackedStruct(type));
}

static void replace_global(struct pass *p, Value old, Value initializer)
{
    Value global = LLVMAddGlobalInAddressSpace(p->module, LLVMTypeOf(initializer), "",
                                               LLVMGetPointerAddressSpace(LLVMTypeOf(old)));
    LLVMSetInitializer(global, initializer);
    LLVMSetGlobalConstant(global, LLVMIsGlobalConstant(old));
    LLVMSetLinkage(global, LLVMInternalLinkage);
    LLVMSetAlignment(global, LLVMGetAlignment(old));
    ir_take_name(global, old);
    LLVMReplaceAllUsesWith(old, global);
    LLVMDeleteGlobal(old);
}

void write_addresses_in_initializers(struct pass *p, const struct objects *objects)
{
    Values globals = {0};
    Values initializers = {0};
    /* All come first, since they name the old globals. */
    EACH_GLOBAL (global, p->module) {
        if (is_initialized_with_addresses(p, global)) {
            PUSH(p->arena, globals, global);
            PUSH(p->arena, initializers, in_numbers(p, objects, LLVMGetInitializer(global)));
        }
    }
    for (size_t i = 0; i < globals.count && !p->stopped; i++)
        replace_global(p, globals.at[i], initializers.at[i]);
}
