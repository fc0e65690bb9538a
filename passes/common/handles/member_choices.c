#include "common/handles/member_choices.h"

#include "common/base/address.h"
#include "common/base/limits.h"
#include "common/base/webs.h"
#include "model/binding.h"

enum { MAX_OPTIONS = 256 };

/* What the options of a choice, and of the choices among them, have in common. */
struct survey {
    unsigned options, places;
    bool has_members, has_other_offsets;
    int64_t offset;
};

static bool has_members(Value root)
{
    if (!is_resource_pointer(root))
        return is_in_block(root);
    enum resource_kind kind = type_of_handle(operand(root, 0)).kind;
    return kind == KIND_CBUFFER || kind == KIND_STRUCTURED_BUFFER;
}

static void survey_options(struct pass *p, struct survey *survey, Value choice, int64_t offset)
{
    for (unsigned i = first_option(choice); i < operand_count(choice); i++) {
        if (++survey->options > MAX_OPTIONS)
            return;
        struct address address = advanced(address_of(p, operand(choice, i)), offset);
        survey->has_other_offsets |= address.terms.count > 0;
        if (is_choice(address.root)) {
            survey_options(p, survey, address.root, address.offset);
        } else if (!LLVMIsUndef(address.root)) {
            survey->has_members |= has_members(address.root);
            survey->has_other_offsets |= survey->places++ && survey->offset != address.offset;
            survey->offset = address.offset;
        }
    }
}

static bool chooses_member(struct pass *p, Value root)
{
    struct survey survey = {0};
    if (is_choice(root))
        survey_options(p, &survey, root, 0);
    return survey.has_members && survey.has_other_offsets && survey.options <= MAX_OPTIONS;
}

/* A phi beside `model` that has `value` where that takes `option`, and zero elsewhere. */
static Value phi_for_option(struct pass *p, Value model, Value option, Value value)
{
    Type type = LLVMTypeOf(value);
    build_before(p, model);
    Value phi = LLVMBuildPhi(p->builder, type, "");
    Value elsewhere = scalar_bits(type) ? LLVMConstNull(type) : LLVMGetPoison(type);
    for (unsigned i = 0; i < operand_count(model); i++)
        add_incoming(phi, operand(model, i) == option ? value : elsewhere,
                     LLVMGetIncomingBlock(model, i));
    return phi;
}

/* Computes before `user` what `value`, a part of `option`, was when the phi took that. */
static Value carried(struct pass *p, Value phi, Value option, Value value, Value user)
{
    if (!LLVMIsAInstruction(value) || LLVMIsAAllocaInst(value))
        return value;
    bool is_address = derived_from(value) || is_resource_pointer(value) || is_binding(value) ||
                      (LLVMIsASelectInst(value) && is_pointer(LLVMTypeOf(value)));
    if (!is_address)
        return phi_for_option(p, phi, option, value);
    Values operands = operands_of(p->arena, value);
    EACH (each, operands)
        *each = carried(p, phi, option, *each, user);
    build_before(p, user);
    Value copy = copy_instruction(p, value);
    for (unsigned i = 0; i < operands.count; i++)
        LLVMSetOperand(copy, i, operands.at[i]);
    return copy;
}

static Value as_selects(struct pass *p, Value phi)
{
    Value user = first_after_phis(LLVMGetInstructionParent(phi));
    Value result = NULL;
    struct map seen = {0};
    for (unsigned i = 0; i < operand_count(phi); i++) {
        Value option = operand(phi, i);
        if (LLVMIsUndef(option) || !map_add(p->arena, &seen, option))
            continue;
        Value is_taken = result ? phi_for_option(p, phi, option, integer(p->i1, 1)) : NULL;
        Value pointer = carried(p, phi, option, option, user);
        build_before(p, user);
        result = result ? choose(p, is_taken, pointer, result) : pointer;
    }
    return result;
}

/* The options of a select, unlike a phi's, can be used wherever it can. */
static void replace_phis(struct pass *p, Value root)
{
    if (!chooses_member(p, root))
        return;
    for (unsigned i = first_option(root); i < operand_count(root); i++)
        replace_phis(p, root_of(operand(root, i)));
    if (LLVMIsAPHINode(root))
        replace_instruction(root, as_selects(p, root));
}

/* The same steps as those of `pointer`, from another root. */
static Value from_other_root(struct pass *p, Value pointer, Value root)
{
    if (!derived_from(pointer))
        return root;
    Value base = from_other_root(p, derived_from(pointer), root);
    Value copy = copy_instruction(p, pointer);
    LLVMSetOperand(copy, 0, base);
    return copy;
}

static void split_access(struct pass *, Value access);

static void split_at_operand(struct pass *p, Value access, unsigned index)
{
    Value pointer = operand(access, index);
    Value select = root_of(pointer);
    build_before(p, access);
    Value which = resize(p, operand(select, 0), p->i32);
    Value *copies = branch_over(p, access, which, NULL, 2);
    for (unsigned is_true = 0; is_true < 2; is_true++) {
        build_before(p, copies[is_true]);
        LLVMSetOperand(copies[is_true], index,
                       from_other_root(p, pointer, operand(select, 2 - is_true)));
        split_access(p, copies[is_true]);
    }
}

static void split_access(struct pass *p, Value access)
{
    for (unsigned i = 0; i < operand_count(access); i++) {
        if (!is_pointer(LLVMTypeOf(operand(access, i))))
            continue;
        replace_phis(p, root_of(operand(access, i)));
        Value root = root_of(operand(access, i));
        if (LLVMIsASelectInst(root) && chooses_member(p, root) && may_copy(p, access, 1)) {
            split_at_operand(p, access, i);
            return;
        }
    }
}

void split_member_choices(struct pass *p)
{
    Values accesses = {0};
    EACH_INSTRUCTION (access, p->module)
        if (accessed_pointer(access) || LLVMIsAMemIntrinsic(access))
            PUSH(p->arena, accesses, access);
    /* A branch moves the rest of its block, which is short when going backwards. */
    for (size_t i = accesses.count; i--;)
        split_access(p, accesses.at[i]);
}
