/* Errors, warnings and notes, in clang's format. */
#include "hlsl/base/session.h"

enum { MAX_ERRORS = 20, MAX_WARNINGS = 1000, MAX_NOTES = 8, MAX_SHOWN_COLUMNS = 200 };

static const struct {
    const char *name;
    enum severity severity;
} warnings[] = {
#define WARNING(id, name, severity) {name, severity},
#include "hlsl/base/warnings.def"
#undef WARNING
};

struct label {
    const char *word, *color;
};

static const struct label error_label = {"error", "1;31"};
static const struct label warning_label = {"warning", "1;35"};
static const struct label note_label = {"note", "1;36"};

#define PUT(s, ...) append((s)->arena, &(s)->messages, __VA_ARGS__)

static void put_colored(struct session *s, const char *color, const char *text)
{
    if (s->options->has_colors)
        PUT(s, "\033[%sm%s\033[0m", color, text);
    else
        PUT(s, "%s", text);
}

/* Gives the number of columns. Whatever is no printable character is shown as a space or a '?'. */
static int put_source_text(struct session *s, const char *text, int length)
{
    int columns = 0;
    for (int at = 0; at < length; columns++) {
        int size = (uint8_t)text[at] < ' ' ? 0 : (int)character_size(text + at);
        append_bytes(s->arena, &s->messages, size ? text + at : &"? "[text[at] == '\t'],
                     MAX(size, 1));
        at += MAX(size, 1);
    }
    return columns;
}

static void put_excerpt(struct session *s, struct position place, int token_length)
{
    int before = MIN((int)place.column - 1, place.line_length);
    int first = MAX(before - MAX_SHOWN_COLUMNS / 2, 0);
    int after = MIN(place.line_length - before, MAX_SHOWN_COLUMNS - (before - first));
    PUT(s, "%5u | ", place.line);
    int indent = put_source_text(s, place.line_text + first, before - first);
    put_source_text(s, place.line_text + before, after);
    PUT(s, "\n      | %*s", indent, "");
    int width = MAX(MIN(token_length, after), 1);
    char *mark = memset(NEW(s->arena, char, width + 1), '~', width);
    *mark = '^';
    put_colored(s, "1;32", mark);
    PUT(s, "\n");
}

static void put_line(struct session *s, Token at, struct label label, const char *text)
{
    bool is_placed = at && at->source;
    struct position place = is_placed ? spelled_position(at) : (struct position){0};
    put_colored(s, "1",
                is_placed ? format(s->arena, "%s:%u:%u: ", place.path, place.line, place.column)
                          : format(s->arena, "%s: ", s->options->path));
    put_colored(s, label.color, format(s->arena, "%s: ", label.word));
    PUT(s, "%s\n", text);
    if (is_placed)
        put_excerpt(s, place, (int)at->length);
}

static void put_includers(struct session *s, Token at, unsigned left)
{
    Token includer = at && at->source ? at->source->included_at : NULL;
    if (!includer || !left)
        return;
    put_includers(s, includer, left - 1);
    struct position place = spelled_position(includer);
    PUT(s, "In file included from %s:%u:\n", place.path, place.line);
}

/* Outermost first, and only the innermost few. */
static void put_macros(struct session *s, Token at, unsigned left)
{
    if (!at || !at->macro || !left)
        return;
    put_macros(s, at->macro, left - 1);
    if (at->source)
        put_line(s, at, note_label,
                 format(s->arena, "expanded from macro '%s'", at->macro->name->text));
}

static void put_message(struct session *s, Token at, struct label label, const char *text)
{
    Token outer = at ? outside_macros(at) : NULL;
    put_includers(s, outer, 2 * MAX_NOTES);
    put_line(s, outer, label, text);
    put_macros(s, at, MAX_NOTES);
    const struct circumstance *c = s->circumstance;
    for (unsigned i = 0; c; c = c->outer, i++)
        if (i < MAX_NOTES || !c->outer)
            put_line(s, outside_macros(c->at), note_label,
                     format(s->arena, "in %s '%.200s'", c->what, c->subject));
}

static void put_error(struct session *s, Token at, const char *text)
{
    s->drops_notes = s->has_stopped || s->trials;
    s->trial_errors += s->trials > 0;
    if (s->drops_notes)
        return;
    put_message(s, at, error_label, text);
    if (++s->errors < MAX_ERRORS)
        return;
    put_line(s, NULL, error_label, "too many errors; stopping");
    s->has_stopped = s->drops_notes = true;
}

#define FORMATTED(text, s, pattern)                                                                \
    Text text = {0};                                                                               \
    va_list arguments;                                                                             \
    va_start(arguments, pattern);                                                                  \
    append_list((s)->arena, &text, pattern, arguments);                                            \
    va_end(arguments)

void complain(struct session *s, Token at, const char *pattern, ...)
{
    FORMATTED(text, s, pattern);
    put_error(s, at, text.at);
}

void give_up(struct session *s, Token at, const char *pattern, ...)
{
    FORMATTED(text, s, pattern);
    unsigned trials = s->trials;
    s->trials = 0;
    put_error(s, at, text.at);
    s->trials = trials;
    s->has_stopped = true;
}

void caution(struct session *s, enum warning warning, Token at, const char *pattern, ...)
{
    enum severity severity = s->warning_states.at[at ? at->warning_state : 0].severities[warning];
    bool is_error =
        severity == FAILS || (severity == WARNS && s->has_fatal_warnings && !s->has_no_warnings);
    s->drops_notes = !severity || s->has_stopped || s->trials ||
                     (!is_error && (s->has_no_warnings || s->warnings++ >= MAX_WARNINGS));
    if (s->drops_notes)
        return;
    FORMATTED(text, s, pattern);
    append(s->arena, &text, " [%s-W%s]",
           is_error && warnings[warning].severity != FAILS ? "-Werror," : "",
           warnings[warning].name);
    if (is_error)
        put_error(s, at, text.at);
    else
        put_message(s, at, warning_label, text.at);
}

void explain(struct session *s, Token at, const char *pattern, ...)
{
    if (s->drops_notes)
        return;
    FORMATTED(text, s, pattern);
    put_line(s, at ? outside_macros(at) : NULL, note_label, text.at);
}

void set_severity(struct warning_state *state, const char *name, enum severity severity)
{
    /* In DXC these belong to the group of conversions. */
    bool is_group = same_text(name, "conversion");
    for (enum warning i = 0; i < WARNING_COUNT; i++)
        if (same_text(warnings[i].name, name) || (same_text(name, "everything") && !severity) ||
            (same_text(name, "unused-value") && i == WARN_UNUSED_COMPARISON) ||
            (is_group && (i == WARN_TRUNCATION || i == WARN_LITERAL_CONVERSION ||
                          i == WARN_CONSTANT_CONVERSION)))
            state->severities[i] = severity;
}

void read_warning_flags(struct session *s)
{
    static const struct {
        const char *prefix;
        enum severity severity;
    } forms[] = {
        {"-Wno-error=", WARNS_ONLY}, {"-Werror=", FAILS}, {"-Wno-", IS_SILENT}, {"-W", WARNS}};
    struct warning_state state;
    for (enum warning i = 0; i < WARNING_COUNT; i++)
        state.severities[i] = warnings[i].severity;
    for (const char *const *flag = s->options->warning_flags; flag && *flag; flag++) {
        s->has_no_warnings |= same_text(*flag, "-w");
        if (same_text(*flag, "-Werror") || same_text(*flag, "-Wno-error"))
            s->has_fatal_warnings = same_text(*flag, "-Werror");
        EACH_ROW (form, forms) {
            if (after_prefix(*flag, form->prefix)) {
                set_severity(&state, after_prefix(*flag, form->prefix), form->severity);
                break;
            }
        }
    }
    PUSH(s->arena, s->warning_states, state);
}
