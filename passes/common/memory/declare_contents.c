#include "common/memory/declare_contents.h"

#include "model/dxc_layout.h"

struct zipper {
    struct pass *pass;
    Words words; /* Those that are left. */
};

static const char *peek_word(const struct zipper *z)
{
    return z->words.count ? *z->words.at : "";
}

static const char *take_word(struct zipper *z)
{
    const char *word = peek_word(z);
    if (z->words.count)
        z->words = (Words){z->words.at + 1, z->words.count - 1, 0};
    return word;
}

/* An integer of an odd width holds bit-fields of a word. */
static const struct contents *numbers(struct pass *p, Type scalar, unsigned lanes, const char *word)
{
    unsigned bits = scalar_bits(scalar);
    if (!bits || lanes > 4)
        return NULL;
    if (bits != 16 && bits != 32 && bits != 64)
        scalar = bits < 32 ? p->i32 : p->i64;
    return new_contents(p->arena,
                        (struct contents){HOLDS_NUMBERS, .type = sequence_of(scalar, lanes),
                                          .is_signed = *word == 'i' && !is_float(scalar),
                                          .has_minimum_precision = strchr(word, 'm')});
}

/* As in DXC, only floats make matrices, and one of a single row or column is a vector. */
static const struct contents *zip_matrix(struct pass *p, const struct layout *layout,
                                         const char *word)
{
    const char *cross = strchr(word, 'x');
    unsigned rows = cross[-1] - '0';
    unsigned cells = rows * (cross[1] - '0');
    Type scalar = scalar_of(layout->element->type);
    if (!cells || cells > 16)
        return NULL;
    if (layout->is_packed_as_vector)
        return numbers(p, scalar, cells, word);
    unsigned count = layout->matrix_rows ? (unsigned)layout->count : cells / rows;
    uint64_t stride = layout->matrix_rows ? layout->stride : layout->stride * rows;
    bool is_matrix = is_float(scalar) && count > 1 && cells > count;
    const struct contents *vector = numbers(p, scalar, cells / count, word);
    return vector ? new_contents(p->arena, (struct contents){is_matrix ? HOLDS_MATRIX : HOLDS_ARRAY,
                                                             .is_row_major = layout->is_row_major,
                                                             .element = vector, .count = count,
                                                             .stride = (uint32_t)stride})
                  : NULL;
}

static const struct contents *zip(struct zipper *, const struct layout *);

static bool holds_numbers(const struct layout *layout)
{
    EACH (field, layout->fields)
        if (holds_numbers(field->layout))
            return true;
    if (layout->element)
        return !is_filler(layout) && layout->count && holds_numbers(layout->element);
    return scalar_bits(layout->type);
}

static bool is_empty_struct(const struct zipper *z)
{
    return *peek_word(z) == '{' && z->words.count > 1 && same_text(z->words.at[1], "}");
}

/* Whatever holds no numbers may or may not have a field of its own. */
static const struct contents *zip_struct(struct zipper *z, const struct layout *layout,
                                         const char *name)
{
    struct contents c = {HOLDS_STRUCT, .name = name};
    size_t next = 0;
    uint64_t end = 0;
    while (z->words.count && !same_text(peek_word(z), "}")) {
        struct member own = {.name = take_word(z), .offset = (uint32_t)end};
        own.name += *own.name == '.';
        if (is_empty_struct(z)) {
            own.contents = zip_struct(z, &(struct layout){0}, take_word(z) + 1);
        } else {
            while (next < layout->fields.count && !holds_numbers(layout->fields.at[next].layout))
                next++;
            const struct field *field =
                next < layout->fields.count ? &layout->fields.at[next++] : NULL;
            own.contents = field ? zip(z, field->layout) : NULL;
            own.offset = field ? (uint32_t)field->offset : 0;
            end = field ? field->offset + field->layout->size : 0;
        }
        if (!own.contents)
            return NULL;
        PUSH(z->pass->arena, c.members, own);
    }
    for (; next < layout->fields.count; next++)
        if (holds_numbers(layout->fields.at[next].layout))
            return NULL;
    return *take_word(z) ? new_contents(z->pass->arena, c) : NULL;
}

static const struct contents *zip(struct zipper *z, const struct layout *layout)
{
    const char *word = take_word(z);
    if (*word == '{')
        return layout->element || scalar_bits(layout->type) ? NULL
                                                            : zip_struct(z, layout, word + 1);
    if (*word == '^')
        return layout->fields.count ? zip(z, layout->fields.at[0].layout) : NULL;
    if (*word == '[') {
        const struct contents *element = layout->element ? zip(z, layout->element) : NULL;
        return element ? new_contents(z->pass->arena,
                                      (struct contents){HOLDS_ARRAY, .element = element,
                                                        .count = (uint32_t)layout->count,
                                                        .stride = (uint32_t)layout->stride})
                       : NULL;
    }
    if (*word && strchr(word + 1, 'x'))
        return layout->element ? zip_matrix(z->pass, layout, word) : NULL;
    return numbers(z->pass, scalar_of(layout->type), lane_count(layout->type), word);
}

const struct contents *contents_in_words(struct pass *p, const struct layout *layout, Words words,
                                         bool is_element)
{
    struct zipper z = {p, words};
    const char *name = take_word(&z);
    const struct contents *c = zip(&z, layout);
    if (!c || z.words.count || (is_element ? !layout->size : c->kind != HOLDS_STRUCT))
        return NULL;
    struct contents block = *c;
    if (is_element)
        block = (struct contents){HOLDS_ARRAY, .element = c, .stride = (uint32_t)layout->size};
    block.name = name;
    return new_contents(p->arena, block);
}
