/* hlslc: compiles HLSL to DXIL or SPIR-V, with DXC's command line. See docs/hlslc.md. */
#include "job.h"

#include <shader-passes/shader-passes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* It lives until the program ends. */
struct plan {
    struct job *jobs;
    size_t count, capacity;
    size_t bad_lines;
};

static void *resized(void *items, size_t count, size_t size)
{
    items = reallocarray(items, count + 1, size);
    if (!items)
        abort();
    return items;
}

static struct sp_arguments *expand(const char *const *words, size_t count, bool marks_lines)
{
    struct sp_arguments *arguments;
    struct sp_error *error = sp_expand_arguments(words, count, marks_lines, &arguments);
    /* A response file that is not there stays as a word. */
    for (size_t i = 0; !error && i < arguments->count; i++) {
        if (arguments->words[i] && *arguments->words[i] == '@') {
            fprintf(stderr, "hlslc: error: cannot read '%s'\n", arguments->words[i] + 1);
            exit(1);
        }
    }
    if (!error)
        return arguments;
    fprintf(stderr, "hlslc: error: %s\n", error->message);
    exit(1);
}

static void add_jobs(struct plan *plan, const struct options *options)
{
    if (plan->count + options->inputs.count > plan->capacity)
        plan->jobs = resized(plan->jobs, plan->capacity = 2 * plan->count + options->inputs.count,
                             sizeof *plan->jobs);
    for (const char **input = options->inputs.at; *input; input++)
        plan->jobs[plan->count++] = plan_job(options, *input);
}

static void add_line(struct plan *plan, const struct options *common, const char *const *own,
                     size_t count, size_t line)
{
    const char **words = (const char **)resized(NULL, common->word_count + count, sizeof *words);
    size_t total = 0;
    for (size_t i = 0; i < common->word_count; i++) {
        if (strncmp(common->words[i], "--batch", strlen("--batch")) != 0 &&
            common->words[i] != common->batch)
            words[total++] = common->words[i];
    }
    memcpy((void *)(words + total), (const void *)own, count * sizeof *own);
    struct options *options = resized(NULL, 0, sizeof *options);
    if (parse_options(words, total + count, options) && check_options(options)) {
        add_jobs(plan, options);
        return;
    }
    fprintf(stderr, "%s:%zu: error: %s\n", common->batch, line, options->problem);
    plan->bad_lines++;
}

static void add_batch(struct plan *plan, const struct options *common)
{
    const struct sp_arguments *all =
        expand((const char *[]){new_text("@%s", common->batch)}, 1, true);
    for (size_t first = 0, line = 1, end; first < all->count; first = end + 1, line++) {
        for (end = first; end < all->count && all->words[end];)
            end++;
        if (end > first && *all->words[first] != '#')
            add_line(plan, common, all->words + first, end - first, line);
    }
}

int main(int argc, char **argv)
{
    const struct sp_arguments *arguments =
        expand((const char *const *)argv + 1, (size_t)argc - 1, false);
    struct options options;
    if (!parse_options(arguments->words, arguments->count, &options) ||
        (!options.action && !options.batch && !check_options(&options))) {
        fprintf(stderr, "hlslc: error: %s\n", options.problem);
        return 1;
    }
    if (options.action) {
        *options.action == 'h' ? print_help(stdout) : (void)printf("hlslc %s\n", sp_version());
        return fflush(stdout) != 0;
    }

    struct plan plan = {0};
    (options.batch ? add_batch : add_jobs)(&plan, &options);
    if (!check_paths(plan.jobs, plan.count))
        return 1;
    size_t workers =
        options.jobs ? strtoul(options.jobs, NULL, 10) : (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    size_t failed = plan.bad_lines + run_jobs(plan.jobs, plan.count, workers);
    if (failed && plan.count + plan.bad_lines > 1)
        fprintf(stderr, "hlslc: %zu of %zu shaders failed\n", failed, plan.count + plan.bad_lines);
    /* Tearing LLVM down would take longer than a small shader does. */
    _exit(failed > 0);
}
