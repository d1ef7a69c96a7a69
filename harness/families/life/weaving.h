/* Between a board and the woven layout that life.h describes. */
#ifndef FAMILIES_LIFE_WEAVING_H
#define FAMILIES_LIFE_WEAVING_H

#include "life/board.h"
#include "life/life.h"

/* Sets every word of the grid. */
void life_weave(const struct life_board *board, const struct woven_grid *grid, size_t bands);

/* Sets every word of the board. */
void life_unweave(const struct woven_grid *grid, size_t bands, struct life_board *board);

#endif
