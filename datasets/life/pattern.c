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
    if (col < live->left)
        live->left = col;
    grow(&live->bottom, row + 1);
    grow(&live->right, col + count);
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
    if (row >= LIFE_MAX_SIDE || col + count > LIFE_MAX_SIDE)
        return scan_fail(failure, pattern->text, at, "the pattern grows past the limit of %dx%d",
                         LIFE_MAX_SIDE, LIFE_MAX_SIDE);
    grow(&pattern->height, row + 1);
    grow(&pattern->width, col + count);
    if (alive)
        measure_live(&pattern->live, row, col, count);
    return true;
}
