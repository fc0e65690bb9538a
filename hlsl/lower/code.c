/* Functions, blocks and the small pieces of code that every part needs. */
#include "hlsl/lower/lowering.h"
#include "model/operations.h"

enum { MAX_COPIED_LEAVES = 1 << 20 };

void cannot(struct lowering *l, Token at, const char *pattern, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    append_list(l->arena, &text, pattern, arguments);
    va_end(arguments);
    if (!at || map_add(l->arena, &l->refusals, at))
        complain(l->s, at, "%s", text.at);
}

bool spend(struct lowering *l, uint64_t leaves)
{
    l->copies += leaves;
    if (l->copies > MAX_COPIED_LEAVES)
        give_up(l->s, l->at, "more than %d values would be copied one by one", MAX_COPIED_LEAVES);
    return !l->s->has_stopped;
}

static LLVMMetadataRef file_named(struct lowering *l, const char *path)
{
    return LLVMDIBuilderCreateFile(l->lines, path, strlen(path), ".", 1);
}

void locate(struct lowering *l, Token at)
{
    l->at = at;
    if (!l->lines || !at || !outside_macros(at)->source)
        return;
    struct position place = spelled_position(outside_macros(at));
    LLVMMetadataRef scope = l->now.subprogram;
    if (place.path != l->now.path)
        scope = LLVMDIBuilderCreateLexicalBlockFile(l->lines, scope, file_named(l, place.path), 0);
    LLVMSetCurrentDebugLocation2(
        l->p->builder,
        LLVMDIBuilderCreateDebugLocation(l->p->context, place.line, place.column, scope, NULL));
}

void begin_function(struct lowering *l, Value function, Token at)
{
    l->now = (struct activation){
        function, .variables = LLVMAppendBasicBlockInContext(l->p->context, function, "")};
    add_attribute(function, "convergent", 0);
    add_attribute(function, "nounwind", 0);
    enter_block(l, new_block(l));
    if (l->lines) {
        struct position place = spelled_position(outside_macros(at));
        LLVMMetadataRef file = file_named(l, l->now.path = place.path);
        LLVMMetadataRef type =
            LLVMDIBuilderCreateSubroutineType(l->lines, file, NULL, 0, LLVMDIFlagZero);
        l->now.subprogram = LLVMDIBuilderCreateFunction(
            l->lines, file, name_of(function), strlen(name_of(function)), "", 0, file, place.line,
            type, true, true, place.line, LLVMDIFlagZero, false);
        LLVMSetSubprogram(function, l->now.subprogram);
    }
    locate(l, at);
}

/* As in DXC, floats may be reordered, but may be infinite or no number. A choice keeps its bits. */
static void allow_fast_math(Value function)
{
    EACH_IN_FUNCTION (instruction, function)
        if (LLVMCanValueUseFastMathFlags(instruction) && !LLVMIsASelectInst(instruction) &&
            !LLVMIsAPHINode(instruction) &&
            (!LLVMIsACallInst(instruction) || LLVMIsAIntrinsicInst(instruction)))
            LLVMSetFastMathFlags(instruction,
                                 LLVMFastMathAll & ~(LLVMFastMathNoNaNs | LLVMFastMathNoInfs));
}

void return_no_value(struct lowering *l)
{
    Type result = LLVMGetReturnType(LLVMGlobalGetValueType(l->now.function));
    if (is_void(result))
        LLVMBuildRetVoid(l->p->builder);
    else
        LLVMBuildRet(l->p->builder, LLVMGetUndef(result));
}

void end_function(struct lowering *l)
{
    return_no_value(l);
    LLVMPositionBuilderAtEnd(l->p->builder, l->now.variables);
    LLVMBuildBr(l->p->builder, LLVMGetNextBasicBlock(l->now.variables));
    if (!l->s->options->is_precise)
        allow_fast_math(l->now.function);
}

Block new_block(struct lowering *l)
{
    return LLVMAppendBasicBlockInContext(l->p->context, l->now.function, "");
}

/* Blocks end up in the order of the source, which tells the passes what a loop holds. */
void enter_block(struct lowering *l, Block block)
{
    Block last = LLVMGetLastBasicBlock(l->now.function);
    if (last != block)
        LLVMMoveBasicBlockAfter(block, last);
    LLVMPositionBuilderAtEnd(l->p->builder, block);
}

void jump(struct lowering *l, Block target)
{
    LLVMBuildBr(l->p->builder, target);
    enter_block(l, new_block(l));
}

void fall_into(struct lowering *l, Block target)
{
    LLVMBuildBr(l->p->builder, target);
    enter_block(l, target);
}

Value branch(struct lowering *l, Value condition, Block if_true, Block if_false)
{
    return LLVMBuildCondBr(l->p->builder, condition, if_true, if_false);
}

struct counted_loop begin_loop(struct lowering *l)
{
    Block before = LLVMGetInsertBlock(l->p->builder);
    struct counted_loop loop = {new_block(l), .exit = new_block(l)};
    fall_into(l, loop.body);
    loop.counter = LLVMBuildPhi(l->p->builder, l->p->i32, "");
    add_incoming(loop.counter, u32(l->p, 0), before);
    return loop;
}

void end_loop(struct lowering *l, struct counted_loop loop, Value count)
{
    Value next = add(l->p, loop.counter, u32(l->p, 1));
    add_incoming(loop.counter, next, LLVMGetInsertBlock(l->p->builder));
    branch(l, compare(l->p, LLVMIntULT, next, count), loop.body, loop.exit);
    enter_block(l, loop.exit);
}

/* The name is one of model/operations.def, or that of another of LLVM's intrinsics. */
Value operate_with(struct lowering *l, const char *name, Type result, const Value *arguments,
                   size_t count)
{
    const struct operation *row = operation_named(name);
    if (row && row->origin == RESERVED)
        return call_reserved(l->p, name, result, arguments, count);
    const char *full = after_prefix(name, "llvm.")
                           ? name
                           : format(l->arena, "llvm.%s.%s", l->p->plugin->dialect, name);
    Value call = ir_call_intrinsic(l->p->builder, full, result, arguments, count);
    if (!call) {
        cannot(l, l->at, "this is not supported for %s", l->s->is_for_vulkan ? "Vulkan" : "DXIL");
        return LLVMGetPoison(is_void(result) ? l->p->i1 : result);
    }
    Value constant = count && LLVMIsAConstant(arguments[0]) && full == name ? ir_fold(call) : NULL;
    if (!constant || LLVMIsUndef(constant))
        return call;
    LLVMInstructionEraseFromParent(call);
    return constant;
}

static Value shuffle_two(struct lowering *l, Value a, Value b, const uint8_t *lanes, unsigned count)
{
    Value mask[2 * MAX_LANES];
    for (unsigned i = 0; i < count; i++)
        mask[i] = u32(l->p, lanes[i]);
    return LLVMBuildShuffleVector(l->p->builder, a, b, LLVMConstVector(mask, count), "");
}

Value shuffled(struct lowering *l, Value value, const uint8_t *lanes, unsigned count)
{
    Type type = LLVMTypeOf(value);
    bool is_same = count == lane_count(type);
    for (unsigned i = 0; i < count; i++)
        is_same &= lanes[i] == i;
    if (is_same || count == 1)
        return is_same ? value : lane(l->p, value, lanes[0]);
    if (!is_vector(type))
        return LLVMIsAConstant(value)
                   ? splat(l->p, LLVMVectorType(type, count), value)
                   : shuffle_two(l,
                                 LLVMBuildInsertElement(l->p->builder,
                                                        LLVMGetPoison(LLVMVectorType(type, count)),
                                                        value, u32(l->p, 0), ""),
                                 LLVMGetPoison(LLVMVectorType(type, count)), lanes, count);
    return shuffle_two(l, value, LLVMGetPoison(type), lanes, count);
}

Value joined(struct lowering *l, const Value *parts, unsigned count)
{
    static const uint8_t in_order[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Type type = LLVMTypeOf(parts[0]);
    unsigned each = lane_count(type);
    if (each == 1 || count == 1)
        return count == 1 ? parts[0] : from_lanes(l->p, LLVMVectorType(type, count), parts);
    Value first = shuffle_two(l, parts[0], parts[1], in_order, 2 * each);
    if (count == 2)
        return first;
    Value second = shuffle_two(l, parts[2], parts[count - 1], in_order, 2 * each);
    return shuffle_two(l, first, second, in_order, count * each);
}

Value resized(struct lowering *l, Value value, unsigned count)
{
    Type type = LLVMTypeOf(value);
    Value lanes[4];
    if (count <= lane_count(type))
        return shuffled(l, value, (const uint8_t[]){0, 1, 2, 3}, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = i < lane_count(type) ? lane(l->p, value, i) : LLVMConstNull(scalar_of(type));
    return from_lanes(l->p, LLVMVectorType(scalar_of(type), count), lanes);
}
