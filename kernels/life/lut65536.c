/*
 * A 4x4 block is a 16-bit index into a table of the next states of its 2x2 centre:
 *
 *      0  1  2  3
 *      4  5  6  7          0 1
 *      8  9 10 11   -->    2 3
 *     12 13 14 15
 *
 * One look-up settles four cells. The board has a bit per cell, so a block is four nibbles.
 *
 * Extra memory: the table and one saved row.
 */
#include "life.h"

#include <string.h>

enum { BLOCKS = 1 << 16 };

static uint8_t table[BLOCKS];

/* The next state of the middle of the 3x3 window in the block's top left corner. */
static uint32_t next_state(uint32_t block)
{
    const uint32_t neighbours = (uint32_t)__builtin_popcount(block & 0x757);

    return (neighbours | (block >> 5 & 1)) == 3;
}

static void fill_table(void)
{
    for (uint32_t block = 0; block < BLOCKS; block++)
        table[block] = (uint8_t)(next_state(block) | next_state(block >> 1) << 1 |
                                 next_state(block >> 4) << 2 | next_state(block >> 5) << 3);
}

struct two_words {
    uint64_t upper;
    uint64_t lower;
};

/* 32 columns of the middle two rows. Bit 0 of each row is the column to the west of them. */
static struct two_words look_up(const uint64_t rows[4])
{
    struct two_words next = {0, 0};

    for (size_t col = 0; col < 32; col += 2) {
        const uint64_t centre = table[(rows[0] >> col & 15) | (rows[1] >> col & 15) << 4 |
                                      (rows[2] >> col & 15) << 8 | (rows[3] >> col & 15) << 12];
        next.upper |= (centre & 3) << col;
        next.lower |= (centre >> 2) << col;
    }
    return next;
}

/* Steps `upper` and the row under it. `saved` has the old row above them, and gets the lower one.
 */
static void step_rows(uint64_t *saved, uint64_t *upper, size_t stride, size_t words)
{
    uint64_t *lower = upper + stride;
    const uint64_t *const rows[4] = {saved, upper, lower, lower + stride};
    uint64_t west[4] = {0};

    for (size_t word = 0; word < words; word++) {
        uint64_t first_half[4];
        uint64_t second_half[4];
        for (size_t i = 0; i < 4; i++) {
            first_half[i] = rows[i][word] << 1 | west[i];
            second_half[i] = rows[i][word] >> 31 | rows[i][word + 1] << 33;
            west[i] = rows[i][word] >> 63;
        }
        const struct two_words first = look_up(first_half);
        const struct two_words second = look_up(second_half);
        saved[word] = lower[word];
        upper[word] = first.upper | second.upper << 32;
        lower[word] = first.lower | second.lower << 32;
    }
}

static size_t saved_row(size_t height, size_t width)
{
    (void)height;
    return ((width + 63) / 64 + 1) * sizeof(uint64_t);
}

static void advance(const struct bit_grid *grid, size_t generations, void *scratch)
{
    const size_t words = (grid->width + 63) / 64;
    const uint64_t on_board = UINT64_MAX >> (words * 64 - grid->width);

    for (size_t generation = 0; generation < generations; generation++) {
        memset(scratch, 0, saved_row(grid->height, grid->width));
        for (size_t row = 0; row < grid->height; row += 2) {
            uint64_t *upper = grid->words + row * grid->stride;
            step_rows(scratch, upper, grid->stride, words);
            upper[words - 1] &= on_board;
            upper[grid->stride + words - 1] &= on_board;
        }
        /* An odd height has had one row too many stepped. */
        memset(grid->words + grid->height * grid->stride, 0, words * sizeof(uint64_t));
    }
}

LIFE_KERNEL(.summary = "a 4x4 block looks up its 2x2 centre", .bit_advance = advance,
            .setup = fill_table, .extra_bytes = sizeof table, .scratch_bytes = saved_row);
