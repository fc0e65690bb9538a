/* Fuzzes the HLSL front end as far as LAST_STAGE. The first byte chooses the options. What follows
 * a form feed is the file that any #include finds. */
#include "fuzz.h"
#include "hlsl/compile.h"
#include "mutate.h"

#include <ctype.h>
#include <llvm-c/Analysis.h>

static bool read_file(void *reader, const char *path, struct sp_buffer *out)
{
    const struct sp_buffer *input = reader;
    const char *feed = memchr(input->data, '\f', input->size);
    size_t first = feed ? (size_t)(feed - input->data) : input->size;
    *out = same_text(path, "source") ? (struct sp_buffer){input->data, first}
                                     : (struct sp_buffer){input->data + first, input->size - first};
    return true;
}

static struct sp_hlsl_options options_for(unsigned choice)
{
    static const char *const profiles[] = {"cs_6_8", "ps_6_8", "vs_6_8", "lib_6_8"};
    static const char *const versions[] = {"2021", "2018", "202x", "2016"};
    return (struct sp_hlsl_options){.path = "source",
                                    .profile = profiles[choice & 3],
                                    .vulkan = choice & 4 ? "vulkan1.3" : NULL,
                                    .version = versions[choice >> 3 & 3],
                                    .has_16_bit_types = choice & 32,
                                    .has_source_lines = choice & 64,
                                    .has_legacy_macros = choice & 128,
                                    .has_legacy_globals = choice & 128,
                                    .only_preprocesses = LAST_STAGE == PREPROCESSING && choice & 64,
                                    .for_vulkan.layout = choice & 64 ? "vulkan" : NULL,
                                    .read_file = read_file};
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!size)
        return UNFIT;
    struct sp_hlsl_options options = options_for(*bytes);
    struct sp_hlsl_result result = {0};
    struct arena *arena = arena_create();
    LLVMContextRef context = LLVMContextCreate();
    options.reader = &(struct sp_buffer){(const char *)bytes + 1, size - 1};
    const char *errors = compile_hlsl(arena, context, &options, LAST_STAGE, &result);
    REQUIRE(errors ? *errors && !result.module : result.module || LAST_STAGE != LOWERING_TO_IR);
    REQUIRE(!result.module || !LLVMVerifyModule(result.module, LLVMPrintMessageAction, NULL));
    LLVMContextDispose(context);
    arena_dispose(arena);
    return 0;
}

static bool is_in_word(char c)
{
    return isalnum((uint8_t)c) || c == '_';
}

/* The word, or the run of signs, around a random place. */
static struct sp_buffer any_word(struct mutator *m, const char *text)
{
    const char *start = text + BELOW(m, strlen(text));
    while (start > text && is_in_word(*start) && is_in_word(start[-1]))
        start--;
    size_t size = 1;
    while (is_in_word(*start) && is_in_word(start[size]))
        size++;
    return (struct sp_buffer){start, size};
}

static const char *other_word(struct mutator *m, const char *text, struct sp_buffer old)
{
    // clang-format off
    static const char *const words[] = {
#define SCALAR(id, name, ...) name,
#include "hlsl/builtins/scalars.def"
#define OBJECT(name, ...) name,
#include "hlsl/builtins/objects.def"
#define HARD(id, name, ...) name,
#define SOFT HARD
#include "hlsl/parse/keywords.def"
#define FUNCTION(name, ...) name,
#define CARRIER(cargo, name, ...) name,
#define FOLDED FUNCTION
#define METHOD(families, ...) FUNCTION(__VA_ARGS__)
#include "hlsl/builtins/intrinsics.def"
    };
    static const char *const types[] = {"bool", "int", "uint3", "float", "float1", "float4", "half2", "double2", "int64_t",
        "float1x1", "float2x3", "bool3x1", "int4x4", "min16float", "void", "auto"};
    static const char *const numbers[] = {"0", "1", "2", "-1", "5", "33", "1.5", "1e40", "2u", "65536", "0xffffffff", "1ull", "true"};
    // clang-format on
    struct sp_buffer own = any_word(m, text);
    for (int tries = 0; tries < 8 && is_in_word(*own.data) != is_in_word(*old.data); tries++)
        own = any_word(m, text);
    uint64_t choice = BELOW(m, 8);
    if (isdigit((uint8_t)*old.data) && choice > 1)
        return ANY_OF(m, numbers);
    if (is_in_word(*old.data) && choice < 4)
        return choice < 2 ? ANY_OF(m, words) : ANY_OF(m, types);
    return arena_copy_text(m->arena, own.data, own.size);
}

/* Most changes of bytes stop in the parser, so later stages mostly get changes of words. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    if (size < 2 || !bytes[1] || seed % (LAST_STAGE > PARSING ? 5 : 2) == 0)
        return LLVMFuzzerMutate(bytes, size, capacity);
    struct mutator m = {arena_create(), seed};
    const char *text = arena_copy_text(m.arena, (const char *)bytes + 1, size - 1);
    struct sp_buffer old = any_word(&m, text);
    for (int tries = 0; tries < 2 && !is_in_word(*old.data); tries++)
        old = any_word(&m, text);
    text = format(m.arena, "%.*s%s%s", (int)(old.data - text), text, other_word(&m, text, old),
                  old.data + old.size);
    size = 1 + replace_input(bytes + 1, size - 1, capacity - 1, text);
    arena_dispose(m.arena);
    return size;
}
