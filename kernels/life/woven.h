/*
 * Stepping one line of a woven grid (see life.h). With four vectors to a line, the columns lie so:
 *
 *                  bit 0   1   2  ...
 *     vector 0         0   4   8
 *     vector 1         1   5   9
 *     vector 2         2   6  10
 *     vector 3         3   7  11
 *
 * West and east are the vectors before and after. Only where the line wraps round, from vector 3
 * to vector 0, is there anything to shift.
 */
#ifndef LIFE_WOVEN_H
#define LIFE_WOVEN_H

#include "circuit.h"
#include "life.h"

/* What stepping needs to know of a grid, worked out once. */
struct weave {
    vector *cells;
    ptrdiff_t lines;
    ptrdiff_t length;
    ptrdiff_t height;
    ptrdiff_t full_lines; /* those that are on the board in every band */
    ptrdiff_t edge;       /* the vector with the first column past the board, if any, */
    uint64_t edge_bit;    /* and its bit */
};

static inline struct weave weave_of(const struct woven_grid *grid)
{
    const size_t bit = grid->width / grid->length;

    return (struct weave){
        .cells = (vector *)grid->words,
        .lines = (ptrdiff_t)grid->lines,
        .length = (ptrdiff_t)grid->length,
        .height = (ptrdiff_t)grid->height,
        .full_lines = (ptrdiff_t)grid->height - (VECTOR_WORDS - 1) * (ptrdiff_t)grid->lines,
        .edge = (ptrdiff_t)(grid->width % grid->length),
        .edge_bit = bit < 64 ? UINT64_C(1) << bit : 0,
    };
}

/* All ones for the bands in which that line is on the board. */
VECTOR_INLINE vector bands_on_board(struct weave weave, ptrdiff_t line)
{
    vector mask = {0};

    for (ptrdiff_t band = 0; band < VECTOR_WORDS; band++) {
        const ptrdiff_t row = band * weave.lines + line;
        mask[band] = row >= 0 && row < weave.height ? UINT64_MAX : 0;
    }
    return mask;
}

/*
 * Copies any line from -lines to 2 * lines - 1. Above line 0 come the last lines of the band
 * before, which lie one word to the side; and likewise below the last line.
 */
VECTOR_INLINE void copy_line(struct weave weave, ptrdiff_t line, vector *copy)
{
    const ptrdiff_t side = (line >= weave.lines) - (line < 0);
    const vector *source = weave.cells + (line - side * weave.lines) * weave.length;
    const vector on_board = bands_on_board(weave, line);

    for (ptrdiff_t i = 0; i < weave.length; i++)
        copy[i] = load((const uint64_t *)&source[i] + side) & on_board;
}

/* Kills what a step has brought to life just outside the board. */
VECTOR_INLINE void trim_line(struct weave weave, ptrdiff_t line, vector *cells)
{
    if (weave.edge_bit)
        cells[weave.edge] &= ~weave.edge_bit;
    if (line < 0 || line >= weave.full_lines) {
        const vector on_board = bands_on_board(weave, line);
        for (ptrdiff_t i = 0; i < weave.length; i++)
            cells[i] &= on_board;
    }
}

/* Steps `cells` in place. `saved` has the old line above, and gets the old state of this one. */
VECTOR_INLINE void step_line(struct weave weave, ptrdiff_t line, vector *saved, vector *cells,
                             const vector *below)
{
    const ptrdiff_t last = weave.length - 1;
    const struct sum end = sum_triple(saved[last], cells[last], below[last]).all;
    struct triple here = sum_triple(saved[0], cells[0], below[0]);
    struct sum west = {end.ones << 1, end.twos << 1};
    const struct sum past_the_end = {here.all.ones >> 1, here.all.twos >> 1};

#pragma GCC unroll 2
    for (ptrdiff_t i = 0; i < last; i++) {
        const struct triple east = sum_triple(saved[i + 1], cells[i + 1], below[i + 1]);
        saved[i] = here.middle;
        cells[i] = next_state(west, here, east.all);
        west = here.all;
        here = east;
    }
    saved[last] = here.middle;
    cells[last] = next_state(west, here, past_the_end);
    trim_line(weave, line, cells);
}

#endif
