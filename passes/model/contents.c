#include "model/contents.h"

#include "model/dxc_layout.h"

enum { MAX_DEPTH = 200, MAX_NODES = 1 << 20 };

struct reader {
    struct arena *arena;
    LLVMContextRef context;
    unsigned nodes_left;
};

struct contents *new_contents(struct arena *arena, struct contents value)
{
    struct contents *contents = NEW(arena, struct contents, 1);
    *contents = value;
    contents->name = value.name ? value.name : "";
    return contents;
}

static const char *text_at(const struct reader *r, Values words, size_t index)
{
    return metadata_text(r->arena, index < words.count ? words.at[index] : NULL);
}

static Type scalar_named(LLVMContextRef context, const char *name)
{
    const Type floats[] = {LLVMHalfTypeInContext(context), LLVMFloatTypeInContext(context),
                           LLVMDoubleTypeInContext(context)};
    for (enum component_type type = COMPONENT_I16; type <= COMPONENT_F64; type++)
        if (same_text(component_name(type), name))
            return type >= COMPONENT_F16
                       ? floats[type - COMPONENT_F16]
                       : LLVMIntTypeInContext(context, 16U << (type - COMPONENT_I16) / 2);
    return NULL;
}

static const struct contents *read_node(struct reader *, Value node, unsigned depth);

static const struct contents *read_numbers(struct reader *r, Values words)
{
    const char *name = text_at(r, words, 0);
    Type scalar = scalar_named(r->context, name);
    uint64_t lanes = metadata_number(words, 1);
    if (!scalar || lanes < 1 || lanes > 4)
        return NULL;
    return new_contents(
        r->arena,
        (struct contents){HOLDS_NUMBERS, .type = sequence_of(scalar, (unsigned)lanes),
                          .is_signed = *name == 'i',
                          .has_minimum_precision = same_text(text_at(r, words, 2), "min16")});
}

static bool is_column(const struct contents *c)
{
    return c->kind == HOLDS_NUMBERS && is_vector(c->type) && is_float(c->type);
}

static const struct contents *read_sequence(struct reader *r, Value node, Values words,
                                            unsigned depth)
{
    const char *kind = text_at(r, words, 0);
    struct contents c = {same_text(kind, "array") ? HOLDS_ARRAY : HOLDS_MATRIX,
                         text_at(r, words, 4),
                         .is_row_major = same_text(kind, "row_major"),
                         .element = words.count >= 4 ? read_node(r, words.at[1], depth + 1) : NULL,
                         .count = (uint32_t)metadata_number(words, 2),
                         .stride = (uint32_t)metadata_number(words, 3),
                         .node = node};
    if (!c.element || !c.stride || (!c.count && depth))
        return NULL;
    if (c.kind == HOLDS_MATRIX && (!is_column(c.element) || c.count < 2 || c.count > 4))
        return NULL;
    return new_contents(r->arena, c);
}

static const struct contents *read_struct(struct reader *r, Value node, Values words,
                                          unsigned depth)
{
    struct contents c = {HOLDS_STRUCT, .name = text_at(r, words, 1), .node = node};
    for (size_t i = 2; i + 2 < words.count; i += 3) {
        struct member member = {text_at(r, words, i), (uint32_t)metadata_number(words, i + 1),
                                read_node(r, words.at[i + 2], depth + 1)};
        if (!member.contents)
            return NULL;
        PUSH(r->arena, c.members, member);
    }
    return words.count % 3 == 2 ? new_contents(r->arena, c) : NULL;
}

static const struct contents *read_address(struct reader *r, Values words, unsigned depth)
{
    struct contents c = {HOLDS_NUMBERS,
                         .type = LLVMVectorType(LLVMInt32TypeInContext(r->context), 2),
                         .pointee = words.count == 2 ? read_node(r, words.at[1], depth + 1) : NULL};
    bool is_valid = c.pointee && c.pointee->kind != HOLDS_MATRIX &&
                    obeys_block_rules(r->arena, c.pointee, SCALAR_BLOCKS, false);
    return is_valid ? new_contents(r->arena, c) : NULL;
}

static const struct contents *read_node(struct reader *r, Value node, unsigned depth)
{
    if (depth > MAX_DEPTH || !r->nodes_left)
        return NULL;
    r->nodes_left--;
    Values words = metadata_operands(r->arena, node);
    const char *kind = text_at(r, words, 0);
    if (same_text(kind, "struct"))
        return read_struct(r, node, words, depth);
    if (same_text(kind, "pointer"))
        return read_address(r, words, depth);
    if (same_text(kind, "array") || same_text(kind, "row_major") || same_text(kind, "column_major"))
        return read_sequence(r, node, words, depth);
    return read_numbers(r, words);
}

const struct contents *read_contents(struct arena *arena, Value node)
{
    return read_node(&(struct reader){arena, LLVMGetValueContext(node), MAX_NODES}, node, 0);
}

const struct contents *declared_contents(struct faults *faults, Value global)
{
    Value node = LLVMIsAGlobalVariable(global) ? global_metadata(global, CONTENTS_METADATA) : NULL;
    if (!node)
        return NULL;
    const struct contents *c = read_contents(faults->arena, node);
    bool is_block = c && (c->kind == HOLDS_STRUCT || (c->kind == HOLDS_ARRAY && !c->count));
    if (is_block && obeys_block_rules(faults->arena, c, SCALAR_BLOCKS, false))
        return c;
    fault(faults, global,
          "its !" CONTENTS_METADATA " must be a struct, or an array of length 0, whose members are "
          "aligned and do not overlap; see docs/frontends.md");
    return NULL;
}

static bool is_gap(const struct layout *layout)
{
    return !layout->size || is_filler(layout);
}

static const struct contents *from_layout(struct arena *arena, const struct layout *layout)
{
    struct contents c = {HOLDS_STRUCT, .name = ""};
    unsigned bits = scalar_bits(layout->type);
    if (layout->size > INT32_MAX)
        return NULL;
    if (bits) {
        bool is_plain =
            (bits == 16 || bits == 32 || bits == 64) && lane_count(layout->type) <= 4 &&
            layout->type == sequence_of(scalar_of(layout->type), lane_count(layout->type)) &&
            type_letter(scalar_of(layout->type)) != '?';
        return is_plain
                   ? new_contents(arena, (struct contents){HOLDS_NUMBERS, .type = layout->type})
                   : NULL;
    }
    if (layout->element) {
        c = (struct contents){HOLDS_ARRAY, .element = from_layout(arena, layout->element),
                              .count = (uint32_t)layout->count, .stride = (uint32_t)layout->stride};
        return c.element && c.stride ? new_contents(arena, c) : NULL;
    }
    EACH (field, layout->fields) {
        if (is_gap(field->layout))
            continue;
        struct member member = {"", (uint32_t)field->offset, from_layout(arena, field->layout)};
        if (!member.contents)
            return NULL;
        PUSH(arena, c.members, member);
    }
    return new_contents(arena, c);
}

const struct contents *plain_contents(struct arena *arena, Module module, Type type)
{
    return layout_problem(type) ? NULL
                                : from_layout(arena, layout_of(arena, module, type, AS_STATED));
}

const struct contents *contents_of_type(struct arena *arena, Module module, Type type,
                                        bool is_uniform)
{
    const struct contents *c = plain_contents(arena, module, type);
    if (c && c->kind != HOLDS_STRUCT && (c->kind != HOLDS_ARRAY || c->count || is_uniform)) {
        struct contents block = {HOLDS_STRUCT, .name = ""};
        PUSH(arena, block.members, (struct member){"", 0, c});
        c = c->kind == HOLDS_ARRAY && !c->count ? NULL : new_contents(arena, block);
    }
    return c && obeys_block_rules(arena, c, STANDARD_BLOCKS, is_uniform) ? c : NULL;
}

uint64_t extent_of(const struct contents *c)
{
    if (c->element)
        return (MAX(c->count, 1) - 1ULL) * c->stride + extent_of(c->element);
    uint64_t end = c->type ? scalar_bits(c->type) / 8 * lane_count(c->type) : 0;
    EACH (member, c->members) {
        uint64_t own = member->offset + extent_of(member->contents);
        end = MAX(end, own);
    }
    return end;
}

static Value numbers_node(struct pass *p, const struct contents *c)
{
    char letter = c->is_signed ? 'i' : 'u';
    const Value words[] = {string_node(p, format(p->arena, "%c%u", is_float(c->type) ? 'f' : letter,
                                                 scalar_bits(c->type))),
                           u32(p, lane_count(c->type)), string_node(p, "min16")};
    return node_of(p, words, 2 + c->has_minimum_precision);
}

Value contents_node(struct pass *p, const struct contents *c)
{
    if (c->pointee)
        return node_of(p, LIST(string_node(p, "pointer"), contents_node(p, c->pointee)));
    if (c->kind == HOLDS_NUMBERS)
        return numbers_node(p, c);
    if (c->element) {
        const char *order = c->is_row_major ? "row_major" : "column_major";
        const Value words[] = {string_node(p, c->kind == HOLDS_ARRAY ? "array" : order),
                               contents_node(p, c->element), u32(p, c->count), u32(p, c->stride),
                               string_node(p, c->name)};
        return node_of(p, words, *c->name ? 5 : 4);
    }
    Values words = {0};
    PUSH(p->arena, words, string_node(p, "struct"));
    PUSH(p->arena, words, string_node(p, c->name));
    EACH (each, c->members) {
        PUSH(p->arena, words, string_node(p, each->name));
        PUSH(p->arena, words, u32(p, each->offset));
        PUSH(p->arena, words, contents_node(p, each->contents));
    }
    return node_of(p, words.at, words.count);
}
