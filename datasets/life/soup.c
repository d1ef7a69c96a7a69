#include "life/generate.h"

enum { DENSITY_BITS = 24 };

/*
 * 64 cells at once. OR with a fair coin takes a probability p to (1 + p) / 2, and AND takes it to
 * p / 2, so the binary digits of `odds`, lowest first, build up odds / 2^DENSITY_BITS.
 */
static uint64_t random_cells(uint32_t odds, struct bb_random *random)
{
    uint64_t cells = 0;

    if (odds == 0 || odds >> DENSITY_BITS)
        return odds ? UINT64_MAX : 0;
    for (int32_t digit = __builtin_ctz(odds); digit < DENSITY_BITS; digit++) {
        const uint64_t coins = bb_random_bits(random);
        cells = odds >> digit & 1 ? cells | coins : cells & coins;
    }
    return cells;
}

void life_soup(struct life_board *board, double density, struct bb_random *random)
{
    const uint32_t odds = ((uint32_t)(density * (2 << DENSITY_BITS)) + 1) / 2;
    const size_t row_words = life_row_words(board);

    for (size_t row = 0; row < board->height; row++) {
        uint64_t *words = board->words + row * row_words;
        for (size_t i = 0; i < row_words; i++)
            words[i] = random_cells(odds, random);
        words[row_words - 1] &= life_last_word_mask(board->width);
    }
}
