#include "dxil/container/container.h"

#include "dxil/container/bitcode.h"
#include "dxil/container/digest.h"
#include "dxil/container/library.h"

/* Positions in the header, in words. */
enum { DIGEST = 1, VERSION = DIGEST + DIGEST_WORDS, FILE_SIZE, PART_COUNT, PART_OFFSETS };

static uint32_t *word_at(Text *file, size_t index)
{
    return (uint32_t *)file->at + index;
}

static Text assemble(struct arena *arena, const struct part *parts, size_t count)
{
    uint32_t *header = NEW(arena, uint32_t, PART_OFFSETS + count);
    Text file = {0};
    header[0] = FOUR_CC("DXBC");
    header[VERSION] = 1;
    header[PART_COUNT] = (uint32_t)count;
    add_words(arena, &file, header, PART_OFFSETS + count);
    for (size_t i = 0; i < count; i++) {
        *word_at(&file, PART_OFFSETS + i) = (uint32_t)file.count;
        ADD_WORDS(arena, &file, FOUR_CC(parts[i].name), (uint32_t)parts[i].bytes.count);
        append_bytes(arena, &file, parts[i].bytes.at, parts[i].bytes.count);
    }
    *word_at(&file, FILE_SIZE) = (uint32_t)file.count;
    container_digest(word_at(&file, VERSION), file.count / 4 - VERSION, word_at(&file, DIGEST));
    return file;
}

static struct bits library_bitcode(struct pass *p, const struct program *program)
{
    struct pass aside = *p;
    aside.module = LLVMCloneModule(p->module);
    bind_through_symbols(&aside, program);
    struct bits bitcode = write_bitcode(&aside);
    LLVMDisposeModule(aside.module);
    p->stopped = aside.stopped;
    return bitcode;
}

Parts container_parts(struct pass *p, const struct program *program)
{
    bool is_library = program->model.stage == STAGE_LIBRARY;
    const struct {
        const char *name;
        void (*write)(const struct shader *, Text *);
        bool is_present;
    } rows[] = {{"SFI0", write_features, true},
                {"ISG1", write_inputs, !is_library},
                {"OSG1", write_outputs, !is_library},
                {"PSG1", write_patches_or_primitives,
                 program->entries.at[0].sides[PATCH_OR_PRIMITIVE_SIDE].count},
                {"PSV0", write_pipeline_state, !is_library},
                {"RTS0", write_root_signature, program->root_signature.version},
                {"RDAT", write_runtime_data, is_library},
                {"HASH", write_hash, true},
                {"DXIL", write_program, true}};
    struct bits bitcode = is_library ? library_bitcode(p, program) : write_bitcode(p);
    const struct shader shader = {p->arena, program, bitcode.words.at, bitcode.words.count, p};
    Parts parts = {0};
    EACH_ROW (row, rows) {
        if (!row->is_present || p->stopped)
            continue;
        struct part part = {.name = row->name};
        row->write(&shader, &part.bytes);
        PUSH(p->arena, parts, part);
    }
    return parts;
}

Text signed_container(struct arena *arena, Parts parts)
{
    return parts.count ? assemble(arena, parts.at, parts.count) : (Text){0};
}

Text root_signature_part(struct arena *arena, const struct root_signature *signature)
{
    const struct program program = {.root_signature = *signature};
    Text bytes = {0};
    write_root_signature(&(struct shader){arena, .program = &program}, &bytes);
    return bytes;
}

Text root_signature_container(struct arena *arena, const struct root_signature *signature)
{
    return assemble(arena, &(struct part){"RTS0", root_signature_part(arena, signature)}, 1);
}
