/*
 * bitslice64's idea on the widest vectors, and on a board woven so that next to nothing needs
 * shifting: woven.h draws the layout, and circuit.h has the gates.
 *
 * A generation is one sweep down the lines, in place.
 *
 * Extra memory: two lines.
 */
#include "woven.h"

VECTOR_CODE static void advance(const struct woven_grid *grid, size_t generations, void *scratch)
{
    const struct weave weave = weave_of(grid);
    vector *saved = scratch;
    vector *below_the_last = saved + weave.length;

    for (size_t generation = 0; generation < generations; generation++) {
        copy_line(weave, -1, saved);
        copy_line(weave, weave.lines, below_the_last);
        for (ptrdiff_t line = 0; line < weave.lines; line += 2) {
            vector *upper = weave.cells + line * weave.length;
            vector *lower = upper + weave.length;
            const vector *below = line + 2 < weave.lines ? lower + weave.length : below_the_last;
            step_lines(weave, line, (struct window){saved, upper, lower, below});
        }
    }
}

static size_t two_lines(const struct woven_grid *grid)
{
    return 2 * grid->length * sizeof(vector);
}

LIFE_KERNEL(.summary = "an adder network on vectors, woven to need no shifts",
            .woven_advance = advance, .bands = VECTOR_WORDS, .woven_scratch_bytes = two_lines,
            .needs = VECTOR_NEEDS);
