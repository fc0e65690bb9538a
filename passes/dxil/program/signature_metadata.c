/* Signatures to and from the metadata of an entry point. */
#include "dxil/program/signature.h"
#include "model/source.h"
#include "support/build.h"

enum {
    ID,
    NAME,
    COMPONENT,
    SEMANTIC,
    INDICES,
    INTERPOLATION,
    ROWS,
    LANES,
    ROW,
    COLUMN,
    TAGS,
    FIELD_COUNT
};
enum { TAG_USED_LANES = 3 };

static unsigned lanes_used(Value access)
{
    bool stores = is_void(LLVMTypeOf(access));
    unsigned all = (1U << lane_count(LLVMTypeOf(stores ? operand(access, 2) : access))) - 1;
    unsigned used = stores ? all : 0;
    EACH_USE (use, access) {
        Value user = LLVMGetUser(use);
        used |= LLVMIsAExtractElementInst(user) && is_constant_int(operand(user, 1))
                    ? 1U << constant_u32(operand(user, 1)) % 4
                    : all;
    }
    return used & all;
}

static Value element_node(struct pass *p, const struct packed_element *packed, size_t id)
{
    const struct element *e = &packed->element;
    Value *indices = NEW(p->arena, Value, e->rows);
    for (unsigned i = 0; i < e->rows; i++)
        indices[i] = u32(p, index_of_row(e, i));
    /* The validator wants a system value's own type, where HLSL allows others. */
    bool is_count =
        system_value(e->semantic)->type.scalar != ANY_SCALAR && e->component < COMPONENT_F16;
    enum component_type component = is_count ? COMPONENT_U32 : e->component;
    if (e->is_min16 && module_option(p->arena, p->module, MINIMUM_PRECISION))
        component =
            component == COMPONENT_F32 ? COMPONENT_F16 : component - COMPONENT_I32 + COMPONENT_I16;
    const Value fields[FIELD_COUNT] = {
        u32(p, (uint32_t)id),
        string_node(p, e->name),
        integer(p->i8, component),
        integer(p->i8, e->semantic),
        node_of(p, indices, e->rows),
        integer(p->i8, e->interpolation),
        u32(p, e->rows),
        integer(p->i8, e->lanes),
        integer(p->i32, packed->row),
        integer(p->i8, packed->column),
        packed->used_lanes ? node_of(p, LIST(u32(p, TAG_USED_LANES), u32(p, packed->used_lanes)))
                           : NULL,
    };
    return node_of(p, fields, FIELD_COUNT);
}

Value signatures_node(struct pass *p, const struct signature *signature)
{
    PackedElements sides[] = {pack_signature(p, signature->inputs),
                              pack_signature(p, signature->outputs)};
    if (!sides[0].count && !sides[1].count)
        return NULL;
    EACH_INSTRUCTION (call, p->module) {
        const struct element *e = is_stage_access(call) ? element_accessed(signature, call) : NULL;
        bool stores = is_void(LLVMTypeOf(call));
        if (e && !reader_of(e))
            sides[stores].at[packed_position(signature, e)].used_lanes |= lanes_used(call);
    }
    Value lists[3] = {0};
    for (size_t side = 0; side < COUNT(sides); side++) {
        Value *nodes = NEW(p->arena, Value, sides[side].count);
        for (size_t i = 0; i < sides[side].count; i++)
            nodes[i] = element_node(p, &sides[side].at[i], i);
        lists[side] = sides[side].count ? node_of(p, nodes, sides[side].count) : NULL;
    }
    return node_of(p, lists, COUNT(lists));
}

PackedElements read_packed_elements(struct arena *arena, Value signatures, bool of_outputs)
{
    PackedElements elements = {0};
    Values lists = metadata_operands(arena, signatures);
    Values nodes = metadata_operands(arena, lists.count > of_outputs ? lists.at[of_outputs] : NULL);
    EACH (node, nodes) {
        Values fields = metadata_operands(arena, *node);
        if (fields.count != FIELD_COUNT)
            continue;
        struct element e = {metadata_text(arena, fields.at[NAME]),
                            metadata_number(fields, SEMANTIC) % SEMANTIC_COUNT,
                            metadata_number(metadata_operands(arena, fields.at[INDICES]), 0),
                            metadata_number(fields, ROWS) % 64,
                            metadata_number(fields, LANES) % 8,
                            .component = metadata_number(fields, COMPONENT),
                            metadata_number(fields, INTERPOLATION),
                            .location = -1};
        Values indices = metadata_operands(arena, fields.at[INDICES]);
        for (size_t i = 1; i < MIN(indices.count, e.rows); i++)
            PUSH(arena, e.last_indices, (unsigned)metadata_number(indices, i));
        PUSH(arena, elements,
             (struct packed_element){
                 e, (int8_t)metadata_number(fields, ROW), (int8_t)metadata_number(fields, COLUMN),
                 metadata_number(metadata_operands(arena, fields.at[TAGS]), 1)});
    }
    return elements;
}

bool has_semantic(PackedElements elements, enum semantic first, enum semantic last)
{
    EACH (packed, elements)
        if (packed->element.semantic >= first && packed->element.semantic <= last)
            return true;
    return false;
}
