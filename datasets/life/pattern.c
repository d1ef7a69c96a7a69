#include "life/pattern.h"

static void grow(size_t *extent, size_t needed)
{
    if (needed > *extent)
        *extent = needed;
}

static void measure_live(struct box *live, size_t row, size_t col, size_t count)
{
    if (live->bottom == 0)
        *live = (struct box){.top = row, .left = col};
    if (row < live->top)
        live->top = row;
    if (col < live->left)
        live->left = col;
    grow(&live->bottom, row + 1);
    grow(&live->right, col + count);
}

static bool measure(struct pattern *pattern, const char *at, size_t row, size_t right,
                    struct bb_failure *failure)
{
    if (row >= LIFE_MAX_SIDE || right > LIFE_MAX_SIDE)
        return scan_fail(failure, pattern->text, at, "the pattern grows past the limit of %dx%d",
                         LIFE_MAX_SIDE, LIFE_MAX_SIDE);
    grow(&pattern->height, row + 1);
    grow(&pattern->width, right);
    return true;
}

bool pattern_add(struct pattern *pattern, const char *at, size_t row, size_t col, size_t count,
                 bool alive, struct bb_failure *failure)
{
    if (pattern->board) {
        if (alive)
            life_set_run(pattern->board, row - pattern->kept.top + pattern->board_top,
                         col - pattern->kept.left + pattern->board_left, count);
        return true;
    }
    if (alive)
        measure_live(&pattern->live, row, col, count);
    return measure(pattern, at, row, col + count, failure);
}

bool pattern_add_word(struct pattern *pattern, const char *at, size_t row, size_t col, size_t count,
                      uint64_t cells, struct bb_failure *failure)
{
    if (!pattern->board && !measure(pattern, at, row, col + count, failure))
        return false;
    if (cells == 0)
        return true;

    /* Dead cells at either end may be off the board. */
    const size_t west = (size_t)__builtin_ctzll(cells);
    const size_t east = 64 - (size_t)__builtin_clzll(cells);
    if (pattern->board)
        life_set_word(pattern->board, row - pattern->kept.top + pattern->board_top,
                      col + west - pattern->kept.left + pattern->board_left, cells >> west);
    else
        measure_live(&pattern->live, row, col + west, east - west);
    return true;
}

bool pattern_end_row(struct pattern *pattern, const char *at, size_t row, size_t cells,
                     struct bb_failure *failure)
{
    if (row == 0)
        pattern->plane_width = cells;
    pattern->plane_height = row + 1;
    pattern->is_matrix = true;
    return cells == pattern->plane_width ||
           scan_fail(failure, pattern->text, at,
                     "row %zu has %zu cells, but row 1 has %zu; make all rows equally long",
                     row + 1, cells, pattern->plane_width);
}
