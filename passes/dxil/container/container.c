#include "dxil/container/container.h"

#include "dxil/container/bitcode.h"
#include "dxil/container/digest.h"
#include "dxil/container/parts.h"

static const struct {
    const char *name;
    void (*write)(const struct shader *, Text *);
} parts[] = {
    {"SFI0", write_features},       {"ISG1", write_inputs}, {"OSG1", write_outputs},
    {"PSV0", write_pipeline_state}, {"HASH", write_hash},   {"DXIL", write_program},
};

/* Positions in the header, in words. */
enum { DIGEST = 1, VERSION = DIGEST + DIGEST_WORDS, FILE_SIZE, PART_COUNT, PART_OFFSETS };

static uint32_t *word_at(Text *file, size_t index)
{
    return (uint32_t *)file->at + index;
}

Text write_container(struct pass *p, const struct program *program)
{
    struct bits bitcode = write_bitcode(p);
    const struct shader shader = {p->arena, program, bitcode.words.at, bitcode.words.count};
    const uint32_t header[PART_OFFSETS + COUNT(parts)] = {FOUR_CC("DXBC"), [VERSION] = 1,
                                                          [PART_COUNT] = COUNT(parts)};
    Text file = {0};
    if (p->stopped)
        return file;
    add_words(p->arena, &file, header, COUNT(header));
    for (size_t i = 0; i < COUNT(parts); i++) {
        size_t start = file.count;
        *word_at(&file, PART_OFFSETS + i) = (uint32_t)start;
        ADD_WORDS(p->arena, &file, FOUR_CC(parts[i].name), 0);
        parts[i].write(&shader, &file);
        *word_at(&file, start / 4 + 1) = (uint32_t)(file.count - start - 8);
    }
    *word_at(&file, FILE_SIZE) = (uint32_t)file.count;
    container_digest(word_at(&file, VERSION), file.count / 4 - VERSION, word_at(&file, DIGEST));
    return file;
}
