#include "dxil/container/parts.h"

#include "dxil/container/digest.h"
#include "dxil/program/flags.h"

void add_words(struct arena *arena, Text *text, const uint32_t *words, size_t count)
{
    append_bytes(arena, text, words, count * sizeof *words);
}

void write_features(const struct shader *s, Text *out)
{
    uint64_t features = feature_bits(s->program->entries.at[0].flags);
    append_bytes(s->arena, out, &features, sizeof features);
}

/* A flag that would say that the source is hashed too, then the hash. */
void write_hash(const struct shader *s, Text *out)
{
    uint32_t words[1 + DIGEST_WORDS] = {0};
    md5(s->bitcode, s->bitcode_words, words + 1);
    add_words(s->arena, out, words, COUNT(words));
}

void write_program(const struct shader *s, Text *out)
{
    enum { HEADER_WORDS = PROGRAM_HEADER_BYTES / 4, BITCODE_OFFSET = 16 };
    const struct shader_model *model = &s->program->model;
    uint32_t words = (uint32_t)s->bitcode_words;
    ADD_WORDS(s->arena, out, model->stage << 16 | 6 << 4 | model->minor, HEADER_WORDS + words,
              FOUR_CC("DXIL"), 1 << 8 | model->minor, BITCODE_OFFSET, 4 * words);
    add_words(s->arena, out, s->bitcode, words);
}
