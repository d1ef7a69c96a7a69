/*
 * A byte per cell, inside a dead border. With no edge to test for and no branch on a cell, the loop
 * over a row is plain arithmetic, which a compiler can turn into vector instructions.
 *
 * Extra memory: a second board of bytes.
 */
#include "life.h"

#include <string.h>

/* Clang 14 does not vectorise this if it is inlined, or if its pointers are `restrict`. */
__attribute__((noinline)) static void step_row(const uint8_t *above, const uint8_t *here,
                                               const uint8_t *below, uint8_t *next, size_t width)
{
    next[0] = next[width + 1] = 0;
    for (size_t col = 1; col <= width; col++) {
        const uint8_t neighbours =
            (uint8_t)(above[col - 1] + above[col] + above[col + 1] + here[col - 1] + here[col + 1] +
                      below[col - 1] + below[col] + below[col + 1]);
        /* Three neighbours, or two and the cell's own bit. */
        next[col] = (uint8_t)(neighbours | here[col]) == 3;
    }
}

static void advance(const struct byte_grid *grid, size_t generations, void *scratch)
{
    const size_t height = grid->height;
    const size_t width = grid->width;
    const size_t stride = grid->stride;
    uint8_t *const home = grid->cells - stride - 1;
    uint8_t *now = home;
    uint8_t *next = scratch;

    memset(next, 0, stride);
    memset(next + (height + 1) * stride, 0, stride);
    for (size_t generation = 0; generation < generations; generation++) {
        for (size_t at = stride; at <= height * stride; at += stride)
            step_row(now + at - stride, now + at, now + at + stride, next + at, width);

        uint8_t *spare = now;
        now = next;
        next = spare;
    }
    if (now != home)
        memcpy(home, now, (height + 2) * stride);
}

static size_t second_board(size_t height, size_t width)
{
    return (height + 2) * (width + 2);
}

LIFE_KERNEL(.summary = "a byte per cell, a dead border, no branches", .byte_advance = advance,
            .scratch_bytes = second_board);
