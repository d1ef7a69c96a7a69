/*
 * Stepping the lines of a woven grid (see life.h). With four vectors to a line, the columns lie so:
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

/* Two lines to step in place. `saved` has the old line above them, and gets the old lower one. */
struct window {
    vector *saved;
    vector *upper;
    vector *lower;
    const vector *below;
};

/* One vector of each of the two lines. Their triples have two cells, and so two gates, in common.
 */
struct column {
    struct triple upper;
    struct triple lower;
};

VECTOR_INLINE struct column read_column(struct window window, ptrdiff_t i)
{
    const vector upper = window.upper[i];
    const vector lower = window.lower[i];

    return (struct column){sum_triple(lower, upper, window.saved[i]),
                           sum_triple(upper, lower, window.below[i])};
}

/* The cells are read afresh, since 16 registers cannot hold them beside the sums. */
VECTOR_INLINE void step_column(struct window window, ptrdiff_t i, struct column side,
                               struct column here, struct column partner)
{
    here.upper.middle = window.upper[i];
    window.upper[i] = next_state(side.upper.sum, here.upper, partner.upper);
    here.lower.middle = window.lower[i];
    window.saved[i] = here.lower.middle;
    window.lower[i] = next_state(side.lower.sum, here.lower, partner.lower);
}

/* A column's sums, as the other end of the line sees them. */
#define WRAPPED(from, shift)                                                                  \
    ((struct column){{.sum = {(from).upper.sum.ones shift 1, (from).upper.sum.twos shift 1}}, \
                     {.sum = {(from).lower.sum.ones shift 1, (from).lower.sum.twos shift 1}}})

/* `line` is the number of the upper one. The loop takes 66 gates for a square of four vectors. */
VECTOR_INLINE void step_lines(struct weave weave, ptrdiff_t line, struct window window)
{
    const ptrdiff_t last = weave.length - 1;
    const struct column end = read_column(window, last);
    struct column before = WRAPPED(end, <<);
    struct column left = read_column(window, 0);
    const struct column past_the_end = WRAPPED(left, >>);
    ptrdiff_t i = 0;

    for (; i + 1 < last; i += 2) {
        const struct column right = read_column(window, i + 1);
        step_column(window, i, before, left, right);
        const struct column after = read_column(window, i + 2);
        step_column(window, i + 1, after, right, left);
        before = right;
        left = after;
    }
    if (i == last) {
        step_column(window, i, before, left, past_the_end);
    } else {
        step_column(window, i, before, left, end);
        step_column(window, last, past_the_end, end, left);
    }
    trim_line(weave, line, window.upper);
    trim_line(weave, line + 1, window.lower);
}

#endif
