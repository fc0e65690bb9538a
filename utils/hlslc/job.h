/* One shader, and the files to make of it. */
#pragma once

#include "options.h"

#include <shader-passes/frontend.h>

enum output {
    OBJECT,
    LISTING,
    HEADER,
    REFLECTION,
    ROOT_SIGNATURE,
    PREPROCESSED,
    DEPENDENCIES,
    OUTPUT_COUNT
};

struct job {
    const struct options *options;
    const char *input;
    char *paths[OUTPUT_COUNT]; /* Null if not wanted; "-" is standard output. */
};

struct job plan_job(const struct options *, const char *input);
void dispose_job(struct job *);

/* Reports, and returns false, if an output would replace an input or another output. */
bool check_paths(const struct job *, size_t count);

/* The same for the files that the shader turns out to include. */
bool spares_files(const struct job *, const char *const *files, FILE *log);

/* The options of the front end. The caller frees `shifts` and `bindings` of their `for_vulkan`. */
struct sp_hlsl_options source_options(const struct job *);
bool needs_code(const struct job *);

/* Writes warnings and errors to `log`. No file is touched unless the shader compiles. */
bool run_job(const struct job *, FILE *log, bool has_colors);

/* Runs each in a process that may crash without harm to the others. Returns how many failed. */
size_t run_jobs(const struct job *, size_t count, size_t workers);

/* Like `asprintf`, but it ends the program if memory runs out. */
__attribute__((format(printf, 1, 2))) char *new_text(const char *pattern, ...);
