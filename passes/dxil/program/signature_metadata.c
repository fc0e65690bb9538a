/* Signatures to and from the metadata of an entry point. */
#include "dxil/program/program.h"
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
enum { TAG_STREAM, TAG_INDEXED_LANES = 2, TAG_USED_LANES };

static unsigned lanes_used(const struct stage_access *access, Value call)
{
    unsigned all = (1U << lane_count(access->type)) - 1;
    unsigned used = access->stored ? all : 0;
    EACH_USE (use, call) {
        Value user = LLVMGetUser(use);
        used |= LLVMIsAExtractElementInst(user) && is_constant_int(operand(user, 1))
                    ? 1U << constant_u32(operand(user, 1)) % 4
                    : all;
    }
    return (used & all) << access->first_lane;
}

static Value element_tags(struct pass *p, const struct packed_element *packed)
{
    const unsigned numbers[] = {[TAG_STREAM] = packed->element.stream,
                                [TAG_INDEXED_LANES] = packed->indexed_lanes,
                                [TAG_USED_LANES] = packed->used_lanes};
    Values tags = {0};
    for (unsigned tag = 0; tag < COUNT(numbers); tag++)
        if (numbers[tag])
            add_tag(p, &tags, tag, u32(p, numbers[tag]));
    return tags_node(p, tags);
}

static Value element_node(struct pass *p, const struct packed_element *packed, size_t id)
{
    const struct element *e = &packed->element;
    Value *indices = NEW(p->arena, Value, e->rows);
    for (unsigned i = 0; i < e->rows; i++)
        indices[i] = u32(p, index_of_row(e, i));
    /* The validator wants a system value's own type, where HLSL allows others. */
    bool is_count = system_value(e->semantic)->type.scalar != ANY_SCALAR &&
                    e->component < COMPONENT_F16 && e->component != COMPONENT_U16;
    enum component_type component = is_count ? COMPONENT_U32 : e->component;
    if (e->semantic == SV_CULL_PRIMITIVE)
        component = COMPONENT_BOOL;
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
        element_tags(p, packed),
    };
    return node_of(p, fields, FIELD_COUNT);
}

static void note_accesses(const struct signature *signature, PackedElements *sides, Value function)
{
    const Elements lists[] = {signature->inputs, signature->outputs, signature->patch_or_primitive};
    EACH_IN_FUNCTION (call, function) {
        const struct stage_access access =
            is_stage_access(call) ? stage_access(signature, call) : (struct stage_access){0};
        const struct element *e = access.element;
        if (!e || interpretation_of(e) >= AS_SHADOW)
            continue;
        enum side side = INPUT_SIDE;
        while (list_at(signature, e->point)->at != lists[side].at)
            side++;
        struct packed_element *packed = &sides[side].at[packed_position(signature, e)];
        packed->used_lanes |= lanes_used(&access, call);
        if (!is_constant_int(access.row) && (access.stored || side != OUTPUT_SIDE))
            packed->indexed_lanes |= lanes_used(&access, call);
    }
}

Value signatures_node(struct pass *p, Value entry)
{
    const struct signature signature =
        entry ? signature_of(p->faults, entry) : read_signature(p->faults, p->module);
    PackedElements sides[SIDE_COUNT] = {pack_signature(p, entry, signature.inputs),
                                        pack_signature(p, entry, signature.outputs),
                                        pack_signature(p, entry, signature.patch_or_primitive)};
    if (!sides[0].count && !sides[1].count && !sides[2].count)
        return NULL;
    EACH_FUNCTION (function, p->module)
        if (module_stage(p->module) != STAGE_LIBRARY || entry_point_of(function) == entry)
            note_accesses(&signature, sides, function);
    Value lists[SIDE_COUNT] = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Value *nodes = NEW(p->arena, Value, sides[side].count);
        for (size_t i = 0; i < sides[side].count; i++)
            nodes[i] = element_node(p, &sides[side].at[i], i);
        lists[side] = sides[side].count ? node_of(p, nodes, sides[side].count) : NULL;
    }
    return node_of(p, lists, SIDE_COUNT);
}

static struct packed_element read_element(struct arena *arena, Values fields,
                                          enum signature_point point)
{
    Values indices = metadata_operands(arena, fields.at[INDICES]);
    Values tags = metadata_operands(arena, fields.at[TAGS]);
    struct element e = {metadata_text(arena, fields.at[NAME]),
                        metadata_number(fields, SEMANTIC) % SEMANTIC_COUNT,
                        metadata_number(indices, 0),
                        metadata_number(fields, ROWS) % 64,
                        metadata_number(fields, LANES) % 8,
                        .component = metadata_number(fields, COMPONENT),
                        metadata_number(fields, INTERPOLATION),
                        .location = -1,
                        .point = point,
                        .stream = tagged_number(tags, TAG_STREAM) % MAX_STREAMS};
    for (size_t i = 1; i < MIN(indices.count, e.rows); i++)
        PUSH(arena, e.last_indices, (unsigned)metadata_number(indices, i));
    return (struct packed_element){
        e, (int8_t)metadata_number(fields, ROW), (int8_t)metadata_number(fields, COLUMN),
        tagged_number(tags, TAG_USED_LANES), tagged_number(tags, TAG_INDEXED_LANES)};
}

PackedElements read_packed_elements(struct arena *arena, Value signatures, enum stage stage,
                                    enum side side)
{
    const struct stage_row *row = stage_row(stage);
    const enum signature_point points[] = {row->inputs, row->outputs, row->patches_or_primitives};
    PackedElements elements = {0};
    Values lists = metadata_operands(arena, signatures);
    Values nodes = metadata_operands(arena, lists.count > side ? lists.at[side] : NULL);
    EACH (node, nodes) {
        Values fields = metadata_operands(arena, *node);
        if (fields.count == FIELD_COUNT)
            PUSH(arena, elements, read_element(arena, fields, points[side]));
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
