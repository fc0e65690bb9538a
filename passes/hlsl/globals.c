/* Respells or drops whole declarations that stand outside all functions and types. */
#include "hlsl/rewriter.h"

static size_t after_attributes(const struct rewriter *r, size_t at)
{
    while (is_at(r, at, "["))
        at = end_of_group(r, at);
    return at;
}

/* The name in `ConstantBuffer<T> name`, if that is a variable; else 0. */
static size_t constant_buffer_name(const struct rewriter *r, size_t at)
{
    size_t name = is_at(r, at, "ConstantBuffer") ? end_of_arguments(r, at + 1) : at;
    bool is_variable = name > at + 1 && is_at(r, name - 1, ">") && token_at(r, name).is_word &&
                       !is_at(r, name + 1, "(");
    return is_variable ? name : 0;
}

bool passes_constant_buffers(const struct rewriter *r)
{
    size_t declared = 0;
    for (size_t at = 0; at < r->count; at++) {
        if (r->is_global[at])
            declared = after_attributes(r, at);
        if (!r->tokens[at].is_library && is_at(r, at, "ConstantBuffer") &&
            (at != declared || !constant_buffer_name(r, at)))
            return true;
    }
    return false;
}

/* The library's ConstantBuffer holds a copy of its contents, which a varying index keeps alive, and
 * it cannot be a push constant. So unless it is needed as a type, its struct is declared instead.
 */
static size_t unwrap_constant_buffer(struct rewriter *r, size_t at)
{
    size_t type = after_attributes(r, at);
    size_t name = constant_buffer_name(r, type);
    if (!name)
        return 0;
    size_t end = is_at(r, name + 2, "register") ? end_of_group(r, name + 3) : name + 1;
    bool is_pushed = r->is_vulkan && is_at(r, type - 3, "push_constant");
    if (!is_at(r, end, ";") || (!is_pushed && r->passes_constant_buffers))
        return 0;
    r->is_global[at] = false;
    rewrite_range(r, at, r->is_vulkan ? type : at);
    if (!is_pushed) {
        emit(r, type, "cbuffer");
        rewrite_range(r, name, end);
        emit(r, name, "{");
    }
    rewrite_range(r, type + 2, name - 1);
    emit(r, name, NULL);
    emit(r, end, is_pushed ? "" : "; }");
    return end - at;
}

/* A file may hold the shaders of stages that we lack beside the one that is compiled. */
static size_t drop_other_stage(struct rewriter *r, size_t at)
{
    static const char *const types[] = {"PointStream", "LineStream",  "TriangleStream",
                                        "InputPatch",  "OutputPatch", NULL};
    size_t open = after_attributes(r, at);
    while (token_at(r, open).is_word)
        open++;
    size_t close = is_at(r, open, "(") ? end_of_group(r, open) : open;
    size_t body = is_at(r, close, ":") ? close + 2 : close;
    for (size_t next = open; next < close && is_at(r, body, "{"); next++)
        if (is_at(r, next + 1, "<") && is_one_of(r->tokens[next].text, types))
            return r->is_library_profile ? 0 : end_of_group(r, body) - at;
    return 0;
}

/* DXC lets the definition of a static member repeat that word. */
static size_t drop_repeated_static(struct rewriter *r, size_t at)
{
    size_t next = at + 1;
    while (token_at(r, next).is_word)
        next++;
    return is_at(r, at, "static") && is_at(r, next, "::") && !token_at(r, next + 2).is_word &&
           !is_at(r, next + 2, "::") && !is_at(r, next + 2, "<");
}

/* Clang crashes on an array of buffers with counters that has `vk::binding` but no register. */
static size_t add_empty_register(struct rewriter *r, size_t at)
{
    size_t end = after_attributes(r, at);
    bool is_bound = false;
    for (size_t next = at; next < end; next++)
        is_bound |= r->is_vulkan && is_at(r, next, "binding");
    while (is_bound && (token_at(r, end).is_word || is_at(r, end, "::")))
        end = is_at(r, end + 1, "<") ? end_of_arguments(r, end + 1) : end + 1;
    size_t sizes = end;
    end = after_attributes(r, sizes);
    if (!is_bound || end == sizes || !is_at(r, end, ";"))
        return 0;
    r->is_global[at] = false;
    rewrite_range(r, at, end);
    emit(r, end, ": register(space0)");
    return end - at;
}

size_t rewrite_global(struct rewriter *r, size_t at)
{
    static token_rule *const rules[] = {unwrap_constant_buffer, drop_other_stage,
                                        drop_repeated_static,   rewrite_global_struct,
                                        add_empty_register,     NULL};
    return apply_first(r, at, rules);
}
