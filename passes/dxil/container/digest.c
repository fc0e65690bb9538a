/* LLVM's MD5 always pads in the standard way, so the rounds of RFC 1321 are written out here. */
#include "dxil/container/digest.h"

#include <math.h>
#include <string.h>

enum { BLOCK_WORDS = 16, ROUNDS = 64, END_MARK = 0x80 };

struct hash {
    uint32_t state[DIGEST_WORDS];
    uint32_t sines[ROUNDS];
};

static void absorb(struct hash *hash, const uint32_t block[BLOCK_WORDS])
{
    static const unsigned char turns[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t a = hash->state[0];
    uint32_t b = hash->state[1];
    uint32_t c = hash->state[2];
    uint32_t d = hash->state[3];
#pragma GCC unroll 64
    for (unsigned i = 0; i < ROUNDS; i++) {
        const uint32_t mixes[] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        const unsigned words[] = {i, 5 * i + 1, 3 * i + 5, 7 * i};
        uint32_t sum = a + mixes[i / 16] + hash->sines[i] + block[words[i / 16] % BLOCK_WORDS];
        unsigned turn = turns[i / 16][i % 4];
        a = d;
        d = c;
        c = b;
        b += sum << turn | sum >> (32 - turn);
    }
    hash->state[0] += a;
    hash->state[1] += b;
    hash->state[2] += c;
    hash->state[3] += d;
}

/* Absorbs all but the last block, which it leaves in `last`, with two words to spare.
 * The rest of the data starts there at `first`, unless it needed a block of its own. */
static struct hash absorb_data(const uint32_t *words, size_t count, uint32_t last[BLOCK_WORDS],
                               size_t first)
{
    struct hash hash = {.state = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476}};
    for (unsigned i = 0; i < ROUNDS; i++)
        hash.sines[i] = (uint32_t)ldexp(fabs(sin(i + 1)), 32);
    for (; count >= BLOCK_WORDS; count -= BLOCK_WORDS, words += BLOCK_WORDS)
        absorb(&hash, words);
    uint32_t own[BLOCK_WORDS] = {0};
    uint32_t *rest = count + 3 > BLOCK_WORDS ? own : last + first;
    memcpy(rest, words, count * sizeof *words);
    rest[count] = END_MARK;
    if (rest == own)
        absorb(&hash, own);
    return hash;
}

void md5(const uint32_t *words, size_t count, uint32_t out[DIGEST_WORDS])
{
    uint64_t bits = 32ULL * count;
    uint32_t last[BLOCK_WORDS] = {[14] = (uint32_t)bits, (uint32_t)(bits >> 32)};
    struct hash hash = absorb_data(words, count, last, 0);
    absorb(&hash, last);
    memcpy(out, hash.state, sizeof hash.state);
}

void container_digest(const uint32_t *words, size_t count, uint32_t out[DIGEST_WORDS])
{
    uint32_t last[BLOCK_WORDS] = {(uint32_t)(32 * count), [15] = (uint32_t)(8 * count) | 1};
    struct hash hash = absorb_data(words, count, last, 1);
    absorb(&hash, last);
    memcpy(out, hash.state, sizeof hash.state);
}
