#include "job.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WAVE_SIZE = 32, DEFAULT_STEP_LIMIT = 10000000, COUNTER_BYTES = 4 };

static const char usage[] =
    "usage: dxrun SHADER [--groups X Y Z] [--wave LANES] [--steps LIMIT] [--bind REGISTER FILE "
    "[--counter FILE] [--format KIND BITS CHANNELS] [--shape W H D SLICES LEVELS SAMPLES]]... "
    "[--sampler REGISTER MIN MAG MIP ADDRESS COMPARISON MIN_LOD MAX_LOD BIAS]...";

bool is_wave_size(uint32_t lanes)
{
    return lanes >= MIN_WAVE_SIZE && lanes <= MAX_WAVE_SIZE && !(lanes & (lanes - 1));
}

/* The number that `text` starts with, which must end the text or be followed by `separator`. */
static uint32_t number_before(const char *text, char separator)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || (*end && *end != separator) || value > UINT32_MAX)
        quit(BAD_INPUT, "expected a number, not '%s'", text);
    return value;
}

static uint32_t number(const char *text)
{
    return number_before(text, 0);
}

static uint32_t number_between(const char *text, uint32_t least, uint32_t most)
{
    uint32_t value = number(text);
    if (value < least || value > most)
        quit(BAD_INPUT, "expected %u to %u, not %s", least, most, text);
    return value;
}

static double real_number(const char *text)
{
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end)
        quit(BAD_INPUT, "expected a number, not '%s'", text);
    return value;
}

static View *last_view(const Job *job)
{
    if (!job->view_count)
        quit(BAD_INPUT, "--counter, --format and --shape must follow a --bind");
    return &job->views[job->view_count - 1];
}

static void set_groups(Job *job, char **words)
{
    for (size_t i = 0; i < COUNT(job->groups); i++)
        job->groups[i] = number(words[i]);
}

static void set_wave_size(Job *job, char **words)
{
    job->wave_size = number(words[0]);
    if (!is_wave_size(job->wave_size))
        quit(BAD_INPUT, "a wave has 4, 8, 16, 32, 64 or 128 lanes, not %s", words[0]);
}

static void set_step_limit(Job *job, char **words)
{
    job->step_limit = number(words[0]);
}

static View view_at(const char *place, const char *letters)
{
    const char *classes = REGISTER_LETTERS, *space = strchr(place, ':');
    if (!*place || !strchr(letters, *place))
        quit(BAD_INPUT, "expected a register such as %c0, or %c2:1 in space 1, not '%s'", *letters,
             *letters, place);
    if (place[1] == '@')
        return (View){strchr(classes, *place) - classes, .number = number(place + 2),
                      .is_in_heap = true};
    return (View){.class = strchr(classes, *place) - classes,
                  .number = number_before(place + 1, ':'),
                  .space = space ? number(space + 1) : 0};
}

static void add_view(Job *job, char **words)
{
    View view = view_at(words[0], "utb");
    view.contents = (File){words[1], read_file(words[1])};
    APPEND(job->views, job->view_count, view);
}

static void add_sampler(Job *job, char **words)
{
    enum { ALWAYS = 7 };
    View view = view_at(words[0], "s");
    view.sampler = (Sampler){.minifies_linearly = number_between(words[1], 0, 1),
                             .magnifies_linearly = number_between(words[2], 0, 1),
                             .blends_levels = number_between(words[3], 0, 1),
                             .address = number_between(words[4], 0, ADDRESS_MIRROR_ONCE),
                             .comparison = number_between(words[5], 0, ALWAYS),
                             .min_level = real_number(words[6]),
                             .max_level = real_number(words[7]),
                             .bias = real_number(words[8])};
    APPEND(job->views, job->view_count, view);
}

static void set_counter(Job *job, char **words)
{
    View *view = last_view(job);
    view->counter = (File){words[0], read_file(words[0])};
    if (view->counter.data.size != COUNTER_BYTES)
        quit(BAD_INPUT, "the counter %s must have %d bytes", words[0], COUNTER_BYTES);
}

static void set_format(Job *job, char **words)
{
    static const char *const kinds[] = {"uint", "sint", "float", "unorm"};
    Format format = {.width = number(words[1]), .channels = number(words[2])};
    while (format.kind < COUNT(kinds) && strcmp(kinds[format.kind], words[0]) != 0)
        format.kind++;
    bool has_width = format.width == 32 || format.width == 16 ||
                     (format.width == 8 && format.kind != NUMBER_FLOAT);
    if (format.kind == COUNT(kinds) || !has_width || format.channels < 1 || format.channels > 4)
        quit(BAD_INPUT, "there is no format %s %s %s", words[0], words[1], words[2]);
    last_view(job)->format = format;
}

static void set_shape(Job *job, char **words)
{
    enum { MAX_EXTENT = 16384, MAX_LEVELS = 15, MAX_SAMPLES = 32 };
    Shape *shape = &last_view(job)->shape;
    for (size_t i = 0; i < COUNT(shape->extent); i++)
        shape->extent[i] = number_between(words[i], 1, MAX_EXTENT);
    shape->slices = number_between(words[3], 1, MAX_EXTENT);
    shape->levels = number_between(words[4], 1, MAX_LEVELS);
    shape->samples = number_between(words[5], 1, MAX_SAMPLES);
}

static const struct option {
    const char *name;
    unsigned words;
    void (*apply)(Job *job, char **words);
} options[] = {
    {"--groups", 3, set_groups}, {"--wave", 1, set_wave_size},  {"--steps", 1, set_step_limit},
    {"--bind", 2, add_view},     {"--counter", 1, set_counter}, {"--format", 3, set_format},
    {"--shape", 6, set_shape},   {"--sampler", 9, add_sampler},
};

/* Returns the arguments that follow the option. */
static char **apply_option(Job *job, char **arguments)
{
    for (const struct option *option = options; option < options + COUNT(options); option++) {
        if (strcmp(option->name, arguments[0]) != 0)
            continue;
        for (unsigned i = 1; i <= option->words; i++)
            if (!arguments[i])
                quit(BAD_INPUT, "%s needs %u arguments", option->name, option->words);
        option->apply(job, arguments + 1);
        return arguments + 1 + option->words;
    }
    quit(BAD_INPUT, "%s", usage);
}

Job read_job(char **arguments)
{
    Job job = {.shader = arguments[0],
               .groups = {1, 1, 1},
               .wave_size = DEFAULT_WAVE_SIZE,
               .step_limit = DEFAULT_STEP_LIMIT};
    if (!job.shader || *job.shader == '-')
        quit(BAD_INPUT, "%s", usage);
    for (arguments++; *arguments;)
        arguments = apply_option(&job, arguments);
    return job;
}

void write_results(const Job *job)
{
    for (const View *view = job->views; view < job->views + job->view_count; view++) {
        if (view->class == CLASS_UAV)
            write_file(view->contents.path, view->contents.data);
        if (view->counter.path)
            write_file(view->counter.path, view->counter.data);
    }
}
