#include "dxil/program/view_state.h"

#include "dxil/program/flags.h"

/* Each table is headed by the size of the side that no earlier word gives. */
static void add_table(struct arena *arena, struct view_state *state,
                      const struct entry_point *entry, struct dependency_table table)
{
    table.sources = scalars_spanned(entry->sides[table.from], 0);
    table.targets = scalars_spanned(entry->sides[table.to], table.stream);
    table.mask_words = ROUND_UP(table.targets, 32) / 32;
    table.has_view_mask = table.from == INPUT_SIDE && entry->flags >> VIEW_ID & 1;
    PUSH(arena, state->words, table.from == INPUT_SIDE ? table.targets : table.sources);
    table.view_mask = state->words.count;
    table.source_masks = table.view_mask + (table.has_view_mask ? table.mask_words : 0);
    while (state->words.count < table.source_masks + (size_t)table.sources * table.mask_words)
        PUSH(arena, state->words, 0);
    PUSH(arena, state->tables, table);
}

struct view_state empty_view_state(struct arena *arena, const struct entry_point *entry)
{
    const struct dependency_table patches_in = {PATCH_OR_PRIMITIVE_SIDE, .to = OUTPUT_SIDE};
    const struct dependency_table patches_out = {INPUT_SIDE, .to = PATCH_OR_PRIMITIVE_SIDE};
    struct view_state state = {0};
    if (!stage_row(entry->stage)->outputs)
        return state;
    PUSH(arena, state.words, scalars_spanned(entry->sides[INPUT_SIDE], 0));
    for (unsigned stream = 0; stream < (entry->stage == STAGE_GEOMETRY ? MAX_STREAMS : 1); stream++)
        add_table(arena, &state, entry,
                  (struct dependency_table){INPUT_SIDE, OUTPUT_SIDE, .stream = stream});
    if (stage_row(entry->stage)->patches_or_primitives)
        add_table(arena, &state, entry, entry->stage == STAGE_DOMAIN ? patches_in : patches_out);
    return state;
}

bool read_view_state(struct arena *arena, Module module, const struct entry_point *entry,
                     struct view_state *out)
{
    *out = empty_view_state(arena, entry);
    Values nodes = named_metadata(arena, module, VIEW_STATE);
    if (!nodes.count)
        return true;
    Values operands = metadata_operands(arena, nodes.at[0]);
    Value array = operands.count == 1 ? LLVMIsAConstantDataArray(operands.at[0]) : NULL;
    if (!array || member_count(LLVMTypeOf(array)) != out->words.count ||
        integer_width(member_type(LLVMTypeOf(array), 0)) != 32)
        return false;
    bool fits = true;
    for (unsigned i = 0; i < out->words.count; i++) {
        uint32_t word = constant_u32(LLVMGetAggregateElement(array, i));
        fits &= !out->words.at[i] || out->words.at[i] == word;
        out->words.at[i] = word;
    }
    return fits;
}
