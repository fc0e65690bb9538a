/* Finds, reads and enters files. Each is read once, however often it is included. */
#include "bridge/io.h"
#include "hlsl/preprocess/preprocessor.h"

enum { MAX_FILE_SIZE = 1 << 28 };

static size_t line_end_size(const char *at, const char *end)
{
    if (at == end || (*at != '\r' && *at != '\n'))
        return 0;
    return *at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
}

/* A backslash joins two lines even if spaces follow it. */
static size_t splice_size(const char *backslash, const char *end)
{
    const char *at = backslash + 1;
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return line_end_size(at, end) ? (size_t)(at - backslash) + line_end_size(at, end) : 0;
}

static struct file *new_file(struct arena *arena, const char *at, size_t size)
{
    const char *end = at + size;
    char *text = NEW(arena, char, size + 4);
    struct file *file = NEW(arena, struct file, 1);
    size_t length = 0;
    if (size >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0)
        at += 3;
    PUSH(arena, file->line_starts, 0);
    while (at < end) {
        size_t skipped = *at == '\\' ? splice_size(at, end) : line_end_size(at, end);
        if (!skipped) {
            text[length++] = *at++;
            continue;
        }
        if (*at != '\\')
            text[length++] = '\n';
        at += skipped;
        PUSH(arena, file->line_starts, (uint32_t)length);
    }
    file->text = text;
    file->size = length;
    return file;
}

static void enter(struct preprocessor *p, const struct file *file, const char *path, Token includer)
{
    struct source *source = NEW(p->arena, struct source, 1);
    *source = (struct source){file, path, .included_at = includer};
    PUSH(p->arena, p->files,
         (struct lexer){source, file->text, file->text + file->size, true, p->conditionals.count,
                        path});
}

void enter_text(struct preprocessor *p, const char *path, const char *text)
{
    enter(p, new_file(p->arena, text, strlen(text)), path, NULL);
}

/* Null if there is no such file, or with an error if it cannot be used. */
static struct file *read_file(struct preprocessor *p, Token at, const char *path)
{
    const struct sp_hlsl_options *o = p->s->options;
    struct sp_buffer bytes = {0};
    const char *problem = NULL;
    if (o->read_file && !o->read_file(o->reader, path, &bytes))
        return NULL;
    if (!o->read_file && !(bytes.data = io_read_file(p->arena, path, !at, &bytes.size, &problem)) &&
        !problem)
        return NULL;
    if (!problem)
        problem = bytes.size > MAX_FILE_SIZE ? "it has more than 256 MB"
                                             : io_encoding_problem(bytes.data, bytes.size);
    if (!problem && bytes.size > 2 && memchr(bytes.data, 0, 2))
        problem = "it starts with a zero byte, as UTF-16 does; save it as UTF-8";
    if (problem)
        give_up(p->s, at, "cannot read %s: %s", quoted(p->arena, path), problem);
    return problem ? NULL : new_file(p->arena, bytes.data ? bytes.data : "", bytes.size);
}

static struct file *open_file(struct preprocessor *p, Token at, const char *path)
{
    Name key = name_for(p->s, path);
    struct file *file = map_get(&p->by_path, key);
    if (file || p->s->has_stopped)
        return file;
    Name identity = name_for(p->s, io_plain_path(p->arena, path, !p->s->options->read_file));
    file = map_get(&p->by_identity, identity);
    if (!file && (file = read_file(p, at, path))) {
        map_put(p->arena, &p->by_identity, identity, file);
        PUSH(p->arena, p->paths, path);
    }
    if (file)
        map_put(p->arena, &p->by_path, key, file);
    return file;
}

void enter_main_file(struct preprocessor *p)
{
    const char *path = p->s->options->path;
    const struct file *file = open_file(p, NULL, path);
    if (file)
        enter(p, file, same_text(path, "-") ? "<stdin>" : path, NULL);
    else
        give_up(p->s, NULL, "there is no such file");
}

const char *spell_tokens(struct preprocessor *p, Tokens tokens)
{
    Text text = {0};
    append_text(p->arena, &text, "");
    EACH (token, tokens) {
        if (token->follows_space && text.count)
            append_text(p->arena, &text, " ");
        append_bytes(p->arena, &text, token->text, token->length);
    }
    return text.at;
}

static char *with_slashes(char *path)
{
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

struct request {
    Token at;
    const char *name;
    bool is_angled;
    const char *path; /* Where it was found. */
};

static bool read_request(struct preprocessor *p, Token directive, Tokens operands,
                         struct request *out)
{
    if (operands.count && operands.at->kind == TOKEN_NAME)
        operands = expand_all(p, operands);
    size_t close = 0;
    bool is_angled = operands.count && operands.at->kind == '<';
    while (is_angled && close < operands.count && operands.at[close].kind != '>')
        close++;
    const char *text =
        close < operands.count ? spell_tokens(p, (Tokens){operands.at, close + 1, 0}) : "";
    if (strlen(text) < 2 || (!is_angled && operands.at->kind != TOKEN_STRING)) {
        complain(p->s, directive, "expected \"FILE\" or <FILE>");
        return false;
    }
    struct token *at = NEW(p->arena, struct token, 1);
    *at = *outside_macros(operands.at);
    *out = (struct request){at, with_slashes(arena_copy_text(p->arena, text + 1, strlen(text) - 2)),
                            .is_angled = is_angled};
    return true;
}

static struct file *try_folder(struct preprocessor *p, struct request *r, const char *folder,
                               int length)
{
    bool needs_slash = length && folder[length - 1] != '/' && folder[length - 1] != '\\';
    r->path = format(p->arena, "%.*s%s%s", length, folder, needs_slash ? "/" : "", r->name);
    return open_file(p, r->at, r->path);
}

/* As in DXC, the folders of all the includers count, the nearest first. */
static struct file *search_includers(struct preprocessor *p, struct request *r)
{
    struct file *file = NULL;
    for (size_t i = p->files.count; i-- && !file;) {
        const char *path = p->files.at[i].path;
        const char *slash = strrchr(path, '/');
        file = try_folder(p, r, path, slash ? (int)(slash - path) + 1 : 0);
    }
    return file;
}

static struct file *search_folders(struct preprocessor *p, struct request *r)
{
    struct file *file = NULL;
    for (const char *const *each = p->s->options->include_folders; each && *each && !file; each++) {
        file = try_folder(p, r, *each, (int)strlen(*each));
        if (!file && strchr(*each, '\\'))
            file =
                try_folder(p, r, with_slashes(format(p->arena, "%s", *each)), (int)strlen(*each));
    }
    return file;
}

/* These are built in, and serve only where no file has their name. Outside `vk/` that has no
 * extension. */
static struct file *search_headers(struct preprocessor *p, struct request *r)
{
    static const struct {
        const char *name, *text;
    } headers[] = {
#include "headers.inc"
    };
    const char *name = strchr(r->name, '/') ? r->name : format(p->arena, "%s.h", r->name);
    EACH_ROW (row, headers) {
        if (!same_text(row->name, name))
            continue;
        r->path = format(p->arena, "<built in>/%s", r->name);
        if (!map_get(&p->by_path, row))
            map_put(p->arena, &p->by_path, row, new_file(p->arena, row->text, strlen(row->text)));
        return map_get(&p->by_path, row);
    }
    return NULL;
}

static struct file *search(struct preprocessor *p, struct request *r)
{
    if (*r->name == '/')
        return try_folder(p, r, "", 0);
    struct file *file = r->is_angled ? search_folders(p, r) : search_includers(p, r);
    if (!file)
        file = r->is_angled ? search_includers(p, r) : search_folders(p, r);
    return file ? file : search_headers(p, r);
}

bool has_file(struct preprocessor *p, Token at, Tokens operands)
{
    struct request request;
    return read_request(p, at, operands, &request) && search(p, &request);
}

void include_file(struct preprocessor *p, Token directive, Tokens operands)
{
    struct request request;
    if (!read_request(p, directive, operands, &request))
        return;
    const struct file *file = search(p, &request);
    if (!file)
        give_up(p->s, request.at, "%s file not found", quoted(p->arena, request.name));
    else if (p->files.count > MAX_INCLUDE_DEPTH)
        give_up(p->s, request.at, "includes are nested more than %d deep", MAX_INCLUDE_DEPTH);
    else if (!file->is_read_once && count_work(p, request.at, 16 + file->size / 64))
        enter(p, file, request.path, request.at);
}
