/* Statements. */
#include "hlsl/lower/lowering.h"

static void lower_block(struct lowering *l, Statement s)
{
    EACH (inner, s->statements)
        lower_statement(l, *inner);
}

static void lower_effect(struct lowering *l, Statement s)
{
    lower_place(l, s->value);
}

static void lower_declaration(struct lowering *l, Statement s)
{
    declare_local(l, s->variable);
}

/* The numbers are DXIL's. */
static void hint_branch(struct lowering *l, Value terminator, Annotations annotations)
{
    static const struct {
        enum attribute_kind kind;
        unsigned number;
    } hints[] = {{A_BRANCH, 1}, {A_FLATTEN, 2}, {A_FORCECASE, 5}};
    EACH_ROW (hint, hints)
        if (annotation_of(annotations, hint->kind))
            attach_metadata(terminator, "hlsl.controlflow.hint",
                            node_of(l->p, LIST(string_node(l->p, "hlsl.controlflow.hint"),
                                               u32(l->p, hint->number))));
}

static void hint_loop(struct lowering *l, Value latch, Annotations annotations)
{
    const struct annotation *unroll = annotation_of(annotations, A_UNROLL);
    Value property = NULL;
    if (annotation_of(annotations, A_LOOP) ||
        (annotation_of(annotations, A_FASTOPT) && l->s->is_for_vulkan))
        property = node_of(l->p, LIST(string_node(l->p, "llvm.loop.unroll.disable")));
    else if (unroll)
        property = node_of(l->p, LIST(string_node(l->p, "llvm.loop.unroll.enable")));
    if (property)
        attach_metadata(latch, LOOP_METADATA, self_referring_node(l->p, &property, 1));
}

static void lower_if(struct lowering *l, Statement s)
{
    Block body = new_block(l);
    Block end = new_block(l);
    Block otherwise = s->otherwise ? new_block(l) : end;
    hint_branch(l, branch(l, lower_value(l, s->value), body, otherwise), s->annotations);
    enter_block(l, body);
    lower_statement(l, s->body);
    if (s->otherwise) {
        LLVMBuildBr(l->p->builder, end);
        enter_block(l, otherwise);
        lower_statement(l, s->otherwise);
    }
    fall_into(l, end);
}

/* In DXIL, as in DXC, `[unroll(n)]` ends the loop after n rounds. */
static Value count_round(struct lowering *l, Statement s, struct place rounds)
{
    Value done = add(l->p, read_place(l, rounds), u32(l->p, 1));
    write_place(l, rounds, done);
    return compare_to(l->p, LLVMIntULT, done, annotation_of(s->annotations, A_UNROLL)->numbers[0]);
}

static void lower_loop(struct lowering *l, Statement s)
{
    const struct annotation *unroll = annotation_of(s->annotations, A_UNROLL);
    struct jump_targets outer = l->now.targets;
    struct place rounds = {0};
    if (s->first)
        lower_statement(l, s->first);
    if (unroll && unroll->numbers[0] && !l->s->is_for_vulkan)
        write_place(l, rounds = new_temporary(l, scalar_type(l->types, S_UINT)), u32(l->p, 0));
    Block header = new_block(l);
    struct jump_targets own = l->now.targets =
        (struct jump_targets){new_block(l), .next = new_block(l)};
    fall_into(l, header);
    if (s->kind == DO_FOR && s->value && !(s->value->value && s->value->value->bits)) {
        Block body = new_block(l);
        branch(l, lower_value(l, s->value), body, own.exit);
        enter_block(l, body);
    }
    lower_statement(l, s->body);
    fall_into(l, own.next);
    if (s->step)
        lower_place(l, s->step);
    Value repeats = s->kind == DO_WHILE ? lower_value(l, s->value) : NULL;
    if (rounds.base)
        repeats =
            repeats ? bit_and(l->p, repeats, count_round(l, s, rounds)) : count_round(l, s, rounds);
    if (repeats && LLVMIsNull(repeats))
        LLVMBuildBr(l->p->builder, own.exit);
    else
        hint_loop(
            l, repeats ? branch(l, repeats, header, own.exit) : LLVMBuildBr(l->p->builder, header),
            s->annotations);
    enter_block(l, own.exit);
    l->now.targets = outer;
}

static void lower_switch(struct lowering *l, Statement s)
{
    struct jump_targets outer = l->now.targets;
    Block exit = new_block(l);
    Value selection = LLVMBuildSwitch(l->p->builder, lower_value(l, s->value), exit,
                                      (unsigned)s->statements.count);
    hint_branch(l, selection, s->annotations);
    l->now.targets = (struct jump_targets){exit, outer.next, selection};
    enter_block(l, new_block(l));
    lower_statement(l, s->body);
    fall_into(l, exit);
    l->now.targets = outer;
}

static void lower_label(struct lowering *l, Statement s)
{
    Block block = LLVMGetInsertBlock(l->p->builder);
    if (LLVMGetFirstInstruction(block))
        fall_into(l, block = new_block(l));
    if (s->value)
        LLVMAddCase(l->now.targets.selection, lower_value(l, s->value), block);
    else
        LLVMSetSuccessor(l->now.targets.selection, 0, block);
}

static void lower_jump(struct lowering *l, Statement s)
{
    jump(l, s->kind == DO_BREAK ? l->now.targets.exit : l->now.targets.next);
}

static void lower_return(struct lowering *l, Statement s)
{
    const struct label *result = &l->now.source->result;
    Value value = NULL;
    if (s->value && is_returned_in_memory(result->type))
        copy_place(l, l->now.result, lower_place(l, s->value));
    else if (s->value)
        value = lower_value(l, s->value);
    if (value && result->modifiers & IS_PRECISE && has_lanes(result->type)) {
        struct place marked = new_temporary(l, result->type);
        marked.is_precise = true;
        write_place(l, marked, value);
        value = read_place(l, marked);
    }
    if (value && result->type->kind != TYPE_VOID)
        LLVMBuildRet(l->p->builder, value);
    else
        LLVMBuildRetVoid(l->p->builder);
    enter_block(l, new_block(l));
}

static void lower_discard(struct lowering *l, Statement s)
{
    (void)s;
    operate_with(l, "discard", l->p->void_type, (Value[]){LLVMConstAllOnes(l->p->i1)},
                 !l->s->is_for_vulkan);
}

void lower_statement(struct lowering *l, Statement s)
{
    static void (*const rules[])(struct lowering *, Statement) = {
        [DO_EXPRESSION] = lower_effect, [DO_DECLARE] = lower_declaration,
        [DO_BLOCK] = lower_block,       [DO_IF] = lower_if,
        [DO_SWITCH] = lower_switch,     [DO_CASE] = lower_label,
        [DO_FOR] = lower_loop,          [DO_WHILE] = lower_loop,
        [DO_BREAK] = lower_jump,        [DO_CONTINUE] = lower_jump,
        [DO_RETURN] = lower_return,     [DO_DISCARD] = lower_discard};
    locate(l, s->at);
    if (s->variable && s->kind != DO_DECLARE)
        declare_local(l, s->variable);
    if (rules[s->kind] && !l->s->has_stopped)
        rules[s->kind](l, s);
}
