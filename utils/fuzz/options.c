/* Fuzzes hlslc's command line. An input has one word on each line. */
#include "../hlslc/job.h"
#include "fuzz.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The build renames these two, so that no real file is looked at. */
int access(const char *path, int mode)
{
    return mode == F_OK && strstr(path, "there") ? 0 : -1;
}

int stat(const char *path, struct stat *facts)
{
    *facts = (struct stat){.st_mode = strstr(path, "folder") ? S_IFDIR : S_IFREG};
    return access(path, F_OK);
}

static void check_list(struct list list, size_t word_count)
{
    REQUIRE(list.count <= word_count && !list.at[list.count]);
    for (size_t i = 0; i < list.count; i++)
        REQUIRE(list.at[i]);
}

static void check_plan(const struct options *o, const char *input)
{
    struct job job = plan_job(o, input);
    size_t outputs = 0;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        REQUIRE(!job.paths[i] || *job.paths[i]);
        outputs += job.paths[i] != NULL;
    }
    REQUIRE(outputs);
    dispose_job(&job);
}

static void check_words(const char *const *words, size_t count)
{
    struct options o;
    if (parse_options(words, count, &o) && check_options(&o)) {
        const struct list lists[] = {o.inputs, o.defines, o.include_folders, o.warnings, o.shifts};
        for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
            check_list(lists[i], count);
        REQUIRE(o.inputs.count && o.shifts.count % 3 == 0 && !*o.problem);
        for (const char **input = o.inputs.at; *input; input++)
            check_plan(&o, *input);
    } else {
        REQUIRE(*o.problem);
    }
    dispose_options(&o);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* Each word is a block of its own, so that a sanitizer sees a read beyond its end. */
    char **words = (char **)calloc(size + 1, sizeof *words);
    size_t count = 0;
    for (size_t at = 0, end; at < size; at = end + 1) {
        for (end = at; end < size && bytes[end] != '\n';)
            end++;
        words[count++] = strndup((const char *)bytes + at, end - at);
    }
    check_words((const char *const *)words, count);
    while (count)
        free(words[--count]);
    free((void *)words);
    return 0;
}
