/* Pragmas. Those that DXC ignores are ignored. */
#include "hlsl/base/literals.h"
#include "hlsl/preprocess/preprocessor.h"

enum { MAX_WARNING_STATES = 1 << 11 };

static const char *string_among(struct preprocessor *p, Tokens tokens)
{
    Text text = {0};
    append_text(p->arena, &text, "");
    EACH (token, tokens)
        if (token->kind == TOKEN_STRING)
            append_string(p->s, &text, token);
    return text.at;
}

static void read_once(struct preprocessor *p, Tokens words)
{
    (void)words;
    ((struct file *)p->files.at[p->files.count - 1].source->file)->is_read_once = true;
}

static void pack_matrices(struct preprocessor *p, Tokens words)
{
    words = expand_all(p, words);
    if (words.count >= 4 && is_word(&words.at[2], "row_major"))
        p->orientation = ROW_MAJOR;
    else if (words.count >= 4 && is_word(&words.at[2], "column_major"))
        p->orientation = COLUMN_MAJOR;
    else if (words.count)
        caution(p->s, WARN_IGNORED_ATTRIBUTE, words.at,
                "this is ignored; pack_matrix takes (row_major) or (column_major)");
}

static void show_message(struct preprocessor *p, Tokens words)
{
    caution(p->s, WARN_MESSAGE, words.at, "%s", string_among(p, expand_all(p, words)));
}

static void push_macro(struct preprocessor *p, Tokens words)
{
    Name name = name_for(p->s, string_among(p, words));
    PUSH(p->arena, p->saved_macros, (struct saved_macro){name, name->macro});
}

static void pop_macro(struct preprocessor *p, Tokens words)
{
    Name name = name_for(p->s, string_among(p, words));
    for (size_t i = p->saved_macros.count; i-- && count_work(p, words.at, 1);) {
        if (p->saved_macros.at[i].name == name) {
            name->macro = p->saved_macros.at[i].macro;
            p->saved_macros.at[i].name = NULL;
            break;
        }
    }
    while (p->saved_macros.count && !p->saved_macros.at[p->saved_macros.count - 1].name)
        p->saved_macros.count--;
}

static void change_warning(struct preprocessor *p, Tokens words, enum severity severity)
{
    struct session *s = p->s;
    struct warning_state state = s->warning_states.at[p->warning_state];
    const char *name = after_prefix(string_among(p, words), "-W");
    set_severity(&state, name ? name : "", severity);
    size_t known = 0;
    while (known < s->warning_states.count &&
           memcmp(&s->warning_states.at[known], &state, sizeof state) != 0)
        known++;
    if (known == MAX_WARNING_STATES) {
        give_up(s, words.at, "pragmas make more than %d sets of warnings", MAX_WARNING_STATES);
        return;
    }
    if (known == s->warning_states.count)
        PUSH(p->arena, s->warning_states, state);
    p->warning_state = (unsigned)known;
}

static void set_diagnostic(struct preprocessor *p, Tokens words)
{
    static const struct {
        const char *word;
        enum severity severity;
    } changes[] = {
        {"ignored", IS_SILENT}, {"warning", WARNS_ONLY}, {"error", FAILS}, {"fatal", FAILS}};
    if (words.count < 3 || !is_word(&words.at[1], "diagnostic"))
        return;
    if (is_word(&words.at[2], "push"))
        PUSH(p->arena, p->saved_warnings, p->warning_state);
    if (is_word(&words.at[2], "pop") && p->saved_warnings.count)
        p->warning_state = p->saved_warnings.at[--p->saved_warnings.count];
    EACH_ROW (change, changes)
        if (is_word(&words.at[2], change->word))
            change_warning(p, words, change->severity);
}

void run_pragma(struct preprocessor *p, Token directive, Tokens words)
{
    static const struct {
        const char *name;
        void (*run)(struct preprocessor *, Tokens);
        bool is_used_up; /* Else the preprocessed text still needs it. */
    } pragmas[] = {{"once", read_once, true},      {"push_macro", push_macro, true},
                   {"pop_macro", pop_macro, true}, {"message", show_message, true},
                   {"dxc", set_diagnostic, false}, {"clang", set_diagnostic, false},
                   {"GCC", set_diagnostic, false}, {"pack_matrix", pack_matrices, false}};
    bool is_kept = p->s->options->only_preprocesses;
    EACH_ROW (row, pragmas) {
        if (words.count && is_word(words.at, row->name)) {
            row->run(p, words);
            is_kept &= !row->is_used_up;
        }
    }
    if (!is_kept)
        return;
    struct token line = {TOKEN_PRAGMA,
                         .text = format(p->arena, "#pragma %s", spell_tokens(p, words))};
    line.length = (uint32_t)strlen(line.text);
    line.macro = memcpy(NEW(p->arena, struct token, 1), directive, sizeof *directive);
    PUSH(p->arena, p->output, line);
}
