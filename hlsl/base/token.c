#include "hlsl/base/token.h"

struct position spelled_position(Token token)
{
    const struct file *file = token->source->file;
    size_t offset = (size_t)(token->text - file->text);
    size_t line = 0;
    for (size_t end = file->line_starts.count; line + 1 < end;) {
        size_t middle = (line + end) / 2;
        *(file->line_starts.at[middle] <= offset ? &line : &end) = middle;
    }
    size_t start = file->line_starts.at[line];
    size_t end = line + 1 < file->line_starts.count ? file->line_starts.at[line + 1] : file->size;
    end -= end > start && file->text[end - 1] == '\n';
    return (struct position){
        token->source->path, (unsigned)((int64_t)line + 1 + token->source->line_shift),
        (unsigned)(offset - start + 1), file->text + start, (int)(end - start)};
}

Token outside_macros(Token token)
{
    while (token->macro)
        token = token->macro;
    return token;
}

int binary_precedence(unsigned kind)
{
    // clang-format off
    static const uint8_t precedences[256] = {
        [TOKEN_OR] = 1, [TOKEN_AND] = 2, ['|'] = 3, ['^'] = 4, ['&'] = 5,
        [TOKEN_EQUAL] = 6, [TOKEN_UNEQUAL] = 6,
        ['<'] = 7, ['>'] = 7, [TOKEN_AT_MOST] = 7, [TOKEN_AT_LEAST] = 7,
        [TOKEN_SHIFT_LEFT] = 8, [TOKEN_SHIFT_RIGHT] = 8,
        ['+'] = 9, ['-'] = 9, ['*'] = 10, ['/'] = 10, ['%'] = 10};
    // clang-format on
    return precedences[kind];
}
