#include "dxil/container/bits.h"

#include <string.h>

enum { END_BLOCK, ENTER_BLOCK, UNABBREVIATED = 3 };
enum { TOP_ID_WIDTH = 2, BLOCK_ID_WIDTH = 3 };

static void emit(struct bits *bits, uint32_t value, unsigned width)
{
    bits->pending |= (uint64_t)value << bits->pending_count;
    bits->pending_count += width;
    if (bits->pending_count < 32)
        return;
    PUSH(bits->arena, bits->words, (uint32_t)bits->pending);
    bits->pending >>= 32;
    bits->pending_count -= 32;
}

/* In chunks whose top bit says that another follows. */
static void emit_variable(struct bits *bits, uint64_t value, unsigned width)
{
    uint32_t more = 1U << (width - 1);
    for (; value >= more; value >>= width - 1)
        emit(bits, ((uint32_t)value & (more - 1)) | more, width);
    emit(bits, (uint32_t)value, width);
}

static void align_to_word(struct bits *bits)
{
    if (bits->pending_count)
        emit(bits, 0, 32 - bits->pending_count);
}

struct bits start_bitstream(struct arena *arena)
{
    struct bits bits = {arena, .id_width = TOP_ID_WIDTH};
    emit(&bits, 'B' | 'C' << 8 | 0xDEC0U << 16, 32);
    return bits;
}

struct open_block enter_block(struct bits *bits, unsigned id)
{
    emit(bits, ENTER_BLOCK, bits->id_width);
    emit_variable(bits, id, 8);
    emit_variable(bits, BLOCK_ID_WIDTH, 4);
    align_to_word(bits);
    struct open_block block = {bits->words.count, bits->id_width};
    emit(bits, 0, 32);
    bits->id_width = BLOCK_ID_WIDTH;
    return block;
}

void exit_block(struct bits *bits, struct open_block block)
{
    emit(bits, END_BLOCK, bits->id_width);
    align_to_word(bits);
    bits->words.at[block.length_word] = (uint32_t)(bits->words.count - block.length_word - 1);
    bits->id_width = block.outer_id_width;
}

void put(struct bits *bits, uint64_t operand)
{
    PUSH(bits->arena, bits->record, operand);
}

/* The sign goes in the lowest bit. */
void put_signed(struct bits *bits, int64_t operand)
{
    put(bits, operand < 0 ? -(uint64_t)operand << 1 | 1 : (uint64_t)operand << 1);
}

void put_text(struct bits *bits, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        put(bits, (unsigned char)text[i]);
}

void put_string(struct bits *bits, const char *text)
{
    put_text(bits, text, strlen(text));
}

void end_record(struct bits *bits, unsigned code)
{
    emit(bits, UNABBREVIATED, bits->id_width);
    emit_variable(bits, code, 6);
    emit_variable(bits, bits->record.count, 6);
    EACH (operand, bits->record)
        emit_variable(bits, *operand, 6);
    bits->record.count = 0;
}

void end_record_with(struct bits *bits, unsigned code, const uint64_t *operands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put(bits, operands[i]);
    end_record(bits, code);
}
