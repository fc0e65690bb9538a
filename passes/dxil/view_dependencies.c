/* Writes `!dx.viewIdState`: for each scalar of the outputs, whether SV_ViewID and which scalars of
 * the inputs can reach it, through operands, branches, variables or writable resources.
 * Needs the final instructions and the shader flags. A library has no such tables. */
#include "common/base/address.h"
#include "dxil/passes.h"
#include "dxil/post_dominators.h"
#include "dxil/program/element_access.h"
#include "dxil/program/view_state.h"

/* A set of the inputs' scalars, then the patch constants', then the view. */
enum { FIRST_PATCH_CONSTANT = SIGNATURE_SCALARS, THE_VIEW = 2 * SIGNATURE_SCALARS };
struct sources {
    uint64_t words[THE_VIEW / 64 + 1];
};

struct step {
    Value instruction;
    const struct dx_op *op;
    struct sources *result;
    const struct sources *control; /* What decides whether, and how often, it runs. */
    Block rejoins;                 /* Where the ways of a branch meet again; or null. */
};

struct flow {
    struct arena *arena;
    const struct program *program;
    VEC(struct step) steps;
    struct map sources;     /* Of each instruction, and of each block's running. */
    struct map contents;    /* Of each variable. */
    struct map next_block;  /* The post-dominators. */
    struct sources effects; /* Of all that operations have written, but for outputs. */
    struct sources outputs[MAX_STREAMS][SIGNATURE_SCALARS], patch_or_primitive[SIGNATURE_SCALARS];
    bool has_grown;
};

static struct sources *set_in(struct flow *f, struct map *sets, const void *key)
{
    if (!map_get(sets, key))
        map_put(f->arena, sets, key, NEW(f->arena, struct sources, 1));
    return map_get(sets, key);
}

static void join(struct flow *f, struct sources *into, const struct sources *from)
{
    for (size_t i = 0; from && i < COUNT(into->words); i++) {
        f->has_grown |= (from->words[i] & ~into->words[i]) != 0;
        into->words[i] |= from->words[i];
    }
}

static void add_source(struct flow *f, struct sources *into, unsigned source)
{
    struct sources one = {0};
    one.words[source / 64] = 1ULL << source % 64;
    join(f, into, &one);
}

static bool has_source(const struct sources *set, unsigned source)
{
    return set->words[source / 64] >> source % 64 & 1;
}

static struct sources *targets_of(struct flow *f, enum side side, unsigned stream)
{
    return side == OUTPUT_SIDE ? f->outputs[stream] : f->patch_or_primitive;
}

static void follow_element(struct flow *f, struct sources *result, const struct element_access *a)
{
    if (element_access_problem(a) || a->packed->row == NO_REGISTER)
        return;
    const struct element *e = &a->packed->element;
    bool is_own =
        a->side == OUTPUT_SIDE || (a->side != INPUT_SIDE && point_row(e->point)->is_output);
    for (unsigned row = 0; row < e->rows; row++) {
        unsigned scalar = scalar_position(a->packed, row, constant_u32(a->column));
        if (scalar >= SIGNATURE_SCALARS || (is_constant_int(a->row) && constant_u32(a->row) != row))
            continue;
        if (a->stores)
            join(f, &targets_of(f, a->side, e->stream)[scalar], result);
        else if (is_own)
            join(f, result, &targets_of(f, a->side, e->stream)[scalar]);
        else
            add_source(f, result, scalar + (a->side == INPUT_SIDE ? 0 : FIRST_PATCH_CONSTANT));
    }
}

/* Whether a vertex is emitted decides which of the stored values are seen. */
static void follow_emission(struct flow *f, const struct step *step)
{
    Value stream = operand(step->instruction, 1);
    if (!is_constant_int(stream) || constant_u32(stream) >= MAX_STREAMS)
        return;
    EACH (packed, f->program->entries.at[0].sides[OUTPUT_SIDE])
        for (unsigned lane = 0; lane < packed->element.lanes; lane++)
            if (packed->element.stream == constant_u32(stream))
                follow_element(
                    f, step->result,
                    &(struct element_access){OUTPUT_SIDE, packed, LLVMGetUndef(LLVMTypeOf(stream)),
                                             integer(LLVMTypeOf(stream), lane), .stores = true});
}

static bool sees_effects(const struct flow *f, const struct step *step)
{
    if (step->op->traits & PURE || *step->op->types == T_DX_HANDLE || *step->op->types == T_POINTER)
        return false;
    const struct record *record = step->op->types[1] == T_DX_HANDLE
                                      ? record_of_handle(f->program, operand(step->instruction, 1))
                                      : NULL;
    return !record || record->class == CLASS_UAV;
}

static void follow_operation(struct flow *f, const struct step *step)
{
    struct element_access access;
    enum dx_opcode opcode = step->op->opcode;
    bool is_of_primitives =
        opcode == OP_CUT_STREAM || opcode == OP_SET_MESH_COUNTS || opcode == OP_EMIT_INDICES;
    if (read_element_access(f->program->entries.at, step->op, step->instruction, &access))
        follow_element(f, step->result, &access);
    else if (opcode == OP_VIEW_ID)
        add_source(f, step->result, THE_VIEW);
    else if (opcode == OP_EMIT_STREAM || opcode == OP_EMIT_THEN_CUT_STREAM)
        follow_emission(f, step);
    else if (!is_of_primitives && sees_effects(f, step)) {
        join(f, step->result, &f->effects);
        if (!(step->op->traits & (READS | WAVE)))
            join(f, &f->effects, step->result);
    }
}

static void follow_branch(struct flow *f, const struct step *step)
{
    for (unsigned i = 0; i < LLVMGetNumSuccessors(step->instruction); i++)
        for (Block block = LLVMGetSuccessor(step->instruction, i); block && block != step->rejoins;
             block = map_get(&f->next_block, block))
            join(f, set_in(f, &f->sources, block), step->result);
}

static void follow(struct flow *f, const struct step *step)
{
    Value instruction = step->instruction;
    join(f, step->result, step->control);
    for (unsigned i = 0, count = operand_count(instruction); i < count; i++)
        if (LLVMIsAInstruction(operand(instruction, i)))
            join(f, step->result, map_get(&f->sources, operand(instruction, i)));
    if (step->op) {
        follow_operation(f, step);
    } else if (LLVMIsAPHINode(instruction)) {
        for (unsigned i = 0; i < LLVMCountIncoming(instruction); i++)
            join(f, step->result,
                 map_get(&f->sources,
                         LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(instruction, i))));
    } else if (accessed_pointer(instruction)) {
        struct sources *contents = set_in(f, &f->contents, root_of(accessed_pointer(instruction)));
        join(f, step->result, contents);
        if (!LLVMIsALoadInst(instruction))
            join(f, contents, step->result);
    } else if (LLVMIsATerminatorInst(instruction)) {
        follow_branch(f, step);
    }
}

static void add_steps(struct flow *f, Value function)
{
    const struct map next_block = post_dominators(f->arena, function);
    EACH_BLOCK (block, function) {
        Block next = map_get(&next_block, block);
        const struct sources *control = set_in(f, &f->sources, block);
        if (next)
            map_put(f->arena, &f->next_block, block, next);
        EACH_IN_BLOCK (instruction, block)
            PUSH(f->arena, f->steps,
                 (struct step){instruction, dx_op_called(instruction),
                               set_in(f, &f->sources, instruction), control, next});
    }
}

static void fill_table(struct flow *f, const struct dependency_table *table, uint32_t *words)
{
    unsigned first = table->from == INPUT_SIDE ? 0 : FIRST_PATCH_CONSTANT;
    for (unsigned target = 0; target < MIN(table->targets, SIGNATURE_SCALARS); target++) {
        const struct sources *set = &targets_of(f, table->to, table->stream)[target];
        uint32_t *word = words + target / 32;
        uint32_t bit = 1U << target % 32;
        if (table->has_view_mask && has_source(set, THE_VIEW))
            word[table->view_mask] |= bit;
        for (unsigned source = 0; source < MIN(table->sources, SIGNATURE_SCALARS); source++)
            if (has_source(set, first + source))
                word[table->source_masks + (size_t)source * table->mask_words] |= bit;
    }
}

static void fill_tables(struct pass *p, const struct program *program, struct view_state *state)
{
    struct flow *f = NEW(p->arena, struct flow, 1);
    f->arena = p->arena;
    f->program = program;
    EACH_FUNCTION (function, p->module)
        add_steps(f, function);
    do {
        f->has_grown = false;
        EACH (step, f->steps)
            follow(f, step);
    } while (f->has_grown);
    EACH (table, state->tables)
        fill_table(f, table, state->words.at);
}

void record_view_dependencies(struct pass *p)
{
    struct program program;
    if (!read_program(p, &program))
        return;
    struct view_state state = empty_view_state(p->arena, program.entries.at);
    ir_erase_named_metadata(p->module, VIEW_STATE);
    if (!state.tables.count)
        return;
    fill_tables(p, &program, &state);
    Values words = {0};
    EACH (word, state.words)
        PUSH(p->arena, words, u32(p, *word));
    Value array = LLVMConstArray2(p->i32, words.at, words.count);
    if (!LLVMIsNull(array))
        LLVMAddNamedMetadataOperand(p->module, VIEW_STATE, node_of(p, LIST(array)));
}
