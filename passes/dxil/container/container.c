#include "dxil/container/container.h"

#include "dxil/container/bitcode.h"
#include "dxil/container/digest.h"
#include "dxil/container/parts.h"

struct part {
    const char *name;
    void (*write)(const struct shader *, Text *);
};

/* Positions in the header, in words. */
enum { DIGEST = 1, VERSION = DIGEST + DIGEST_WORDS, FILE_SIZE, PART_COUNT, PART_OFFSETS };

static uint32_t *word_at(Text *file, size_t index)
{
    return (uint32_t *)file->at + index;
}

static Text assemble(const struct shader *shader, const struct part *parts, size_t count)
{
    uint32_t *header = NEW(shader->arena, uint32_t, PART_OFFSETS + count);
    Text file = {0};
    header[0] = FOUR_CC("DXBC");
    header[VERSION] = 1;
    header[PART_COUNT] = (uint32_t)count;
    add_words(shader->arena, &file, header, PART_OFFSETS + count);
    for (size_t i = 0; i < count; i++) {
        size_t start = file.count;
        *word_at(&file, PART_OFFSETS + i) = (uint32_t)start;
        ADD_WORDS(shader->arena, &file, FOUR_CC(parts[i].name), 0);
        parts[i].write(shader, &file);
        *word_at(&file, start / 4 + 1) = (uint32_t)(file.count - start - 8);
    }
    *word_at(&file, FILE_SIZE) = (uint32_t)file.count;
    container_digest(word_at(&file, VERSION), file.count / 4 - VERSION, word_at(&file, DIGEST));
    return file;
}

Text write_container(struct pass *p, const struct program *program)
{
    struct part parts[7] = {{"SFI0", write_features},
                            {"ISG1", write_inputs},
                            {"OSG1", write_outputs},
                            {"PSV0", write_pipeline_state}};
    size_t count = 4;
    if (program->root_signature.version)
        parts[count++] = (struct part){"RTS0", write_root_signature};
    parts[count++] = (struct part){"HASH", write_hash};
    parts[count++] = (struct part){"DXIL", write_program};
    struct bits bitcode = write_bitcode(p);
    const struct shader shader = {p->arena, program, bitcode.words.at, bitcode.words.count};
    return p->stopped ? (Text){0} : assemble(&shader, parts, count);
}

Text root_signature_container(struct arena *arena, const struct root_signature *signature)
{
    const struct program program = {.root_signature = *signature};
    return assemble(&(struct shader){arena, .program = &program},
                    &(struct part){"RTS0", write_root_signature}, 1);
}
