/*
 * A bit per cell, and a circuit in place of a count: each logic instruction is one gate for the 64
 * cells of a word. Tom Rokicki's "Life Algorithms" surveys this family of methods.
 *
 *     west   cell   east
 *       .      .      .      row above
 *       .      o      .      this row
 *       .      .      .      row below
 *
 * Each column of three is summed once, into two bits. Shifting those sums by one bit brings a cell
 * the sums to its west and east.
 *
 * Extra memory: one saved row.
 */
#include "life.h"

#include <string.h>

/* A number from 0 to 3 in every bit position. */
struct sum {
    uint64_t ones;
    uint64_t twos;
};

static inline struct sum add_bits(uint64_t a, uint64_t b, uint64_t c)
{
    return (struct sum){.ones = a ^ b ^ c, .twos = (a & b) | ((a ^ b) & c)};
}

/* `ends` is the sum of the cells above and below. */
static inline uint64_t next_state(struct sum west, struct sum ends, struct sum east, uint64_t alive)
{
    /* Two or three neighbours make exactly one of the four twos. */
    const struct sum low = add_bits(west.ones, ends.ones, east.ones);
    const uint64_t odd_twos = low.twos ^ west.twos ^ ends.twos ^ east.twos;
    const uint64_t one_side = (low.twos | west.twos) ^ (ends.twos | east.twos);

    return odd_twos & one_side & (low.ones | alive);
}

/* `saved` has the old row above, and gets the old state of this one. */
static void step_row(uint64_t *saved, uint64_t *row, const uint64_t *below, size_t words)
{
    struct sum before = {0, 0};
    struct sum here = add_bits(saved[0], below[0], row[0]);

    for (size_t i = 0; i < words; i++) {
        const struct sum after = add_bits(saved[i + 1], below[i + 1], row[i + 1]);
        const struct sum west = {here.ones << 1 | before.ones >> 63,
                                 here.twos << 1 | before.twos >> 63};
        const struct sum east = {here.ones >> 1 | after.ones << 63,
                                 here.twos >> 1 | after.twos << 63};
        const struct sum ends = add_bits(saved[i], below[i], 0);

        saved[i] = row[i];
        row[i] = next_state(west, ends, east, saved[i]);
        before = here;
        here = after;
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
        for (size_t row = 0; row < grid->height; row++) {
            uint64_t *cells = grid->words + row * grid->stride;
            step_row(scratch, cells, cells + grid->stride, words);
            cells[words - 1] &= on_board;
        }
    }
}

LIFE_KERNEL(.summary = "64 cells per word, an adder network in plain C", .bit_advance = advance,
            .scratch_bytes = saved_row);
