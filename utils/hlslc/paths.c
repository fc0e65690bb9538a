/* Where each output goes. */
#include "job.h"

#include <libgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *new_text(const char *pattern, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, pattern);
    if (vasprintf(&text, pattern, arguments) < 0)
        abort();
    va_end(arguments);
    return text;
}

static const char *file_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static int length_without_extension(const char *path)
{
    const char *dot = strrchr(file_name(path), '.');
    return (int)(dot ? (size_t)(dot - path) : strlen(path));
}

static char *output_path(const char *given, const char *input, const char *extension)
{
    struct stat facts;
    if (!given)
        return NULL;
    if (*file_name(given) && (stat(given, &facts) != 0 || !S_ISDIR(facts.st_mode)))
        return new_text("%s", given);
    return new_text("%s%s%.*s%s", given, *file_name(given) ? "/" : "",
                    length_without_extension(file_name(input)), file_name(input), extension);
}

struct job plan_job(const struct options *o, const char *input)
{
    struct job job = {o, input, {0}};
    bool only_lists = o->dependencies && !strcmp(o->dependencies, "print");
    const char *list = only_lists && !o->dependency_file ? "-" : o->dependency_file;
    job.paths[DEPENDENCIES] = output_path(list, input, ".d");
    if (only_lists)
        return job;
    job.paths[OBJECT] = output_path(o->object, input, o->spirv ? ".spv" : ".dxo");
    job.paths[HEADER] = output_path(o->header, input, ".h");
    job.paths[REFLECTION] = output_path(o->reflection, input, ".json");
    job.paths[ROOT_SIGNATURE] = output_path(o->root_signature, input, ".rts");
    bool has_output = o->object || o->root_signature || o->header || o->reflection ||
                      o->preprocesses || o->dependencies || o->dependency_file;
    job.paths[LISTING] = output_path(o->listing || has_output ? o->listing : "-", input,
                                     o->spirv ? ".spvasm" : ".ll");
    if (o->preprocesses)
        job.paths[PREPROCESSED] = o->preprocessed
                                      ? output_path(o->preprocessed, input, ".i")
                                      : new_text("%.*s.i", length_without_extension(input), input);
    const char *target = job.paths[OBJECT] ? job.paths[OBJECT] : job.paths[HEADER];
    target = target ? target : input;
    if (o->dependencies && !o->dependency_file)
        job.paths[DEPENDENCIES] = new_text("%.*s.d", length_without_extension(target), target);
    return job;
}

void dispose_job(struct job *job)
{
    for (int i = 0; i < OUTPUT_COUNT; i++)
        free(job->paths[i]);
}

struct claim {
    char *place; /* The same for all spellings of a path. */
    const char *path;
    bool is_output;
};

static struct claim claim(const char *path, bool is_output)
{
    char *place = realpath(path, NULL);
    if (!place) {
        char *copy = new_text("%s", path);
        char *folder = realpath(dirname(copy), NULL);
        place = folder ? new_text("%s/%s", folder, file_name(path)) : new_text("%s", path);
        free(folder);
        free(copy);
    }
    return (struct claim){place, path, is_output};
}

static int compare_claims(const void *left, const void *right)
{
    const struct claim *a = left;
    const struct claim *b = right;
    int order = strcmp(a->place, b->place);
    return order ? order : a->is_output - b->is_output;
}

static bool is_stream(const char *path)
{
    return !strcmp(path, "-") || !strncmp(path, "/dev/", 5);
}

bool check_paths(const struct job *jobs, size_t job_count)
{
    struct claim *claims = calloc(job_count * (1 + OUTPUT_COUNT) + 1, sizeof *claims);
    size_t count = 0;
    for (const struct job *job = jobs; claims && job < jobs + job_count; job++) {
        claims[count++] = claim(job->input, false);
        for (int i = 0; i < OUTPUT_COUNT; i++)
            if (job->paths[i] && !is_stream(job->paths[i]))
                claims[count++] = claim(job->paths[i], true);
    }
    bool is_fine = claims;
    if (claims)
        qsort(claims, count, sizeof *claims, compare_claims);
    for (size_t i = 1; is_fine && i < count; i++) {
        is_fine = !claims[i].is_output || strcmp(claims[i].place, claims[i - 1].place) != 0;
        if (!is_fine)
            fprintf(stderr, "hlslc: error: '%s' %s\n", claims[i].path,
                    claims[i - 1].is_output
                        ? "would be written twice; with several inputs, name a folder"
                        : "is an input, and would be overwritten");
    }
    for (size_t i = 0; i < count; i++)
        free(claims[i].place);
    free(claims);
    return is_fine;
}

bool spares_files(const struct job *job, const char *const *files, FILE *log)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        struct stat output;
        struct stat input;
        if (!job->paths[i] || is_stream(job->paths[i]) || stat(job->paths[i], &output) != 0)
            continue;
        for (const char *const *file = files; *file; file++) {
            if (stat(*file, &input) != 0 || input.st_dev != output.st_dev ||
                input.st_ino != output.st_ino)
                continue;
            fprintf(log, "hlslc: error: '%s' is included, and would be overwritten\n",
                    job->paths[i]);
            return false;
        }
    }
    return true;
}
