/* The layouts in which Life kernels take their boards. */
#ifndef FAMILIES_LIFE_LAYOUTS_H
#define FAMILIES_LIFE_LAYOUTS_H

#include "life/board.h"
#include "life/life.h"

union grid {
    struct int_grid ints;
    struct byte_grid bytes;
    struct bit_grid bits;
    struct woven_grid woven;
};

/* No branch in these depends on a cell, so staging teaches the branch predictor nothing. */
struct board_layout {
    double cell_bytes;
    /* Sets all but the pointers, and returns the bytes that the grid takes. */
    size_t (*measure)(const struct life_kernel *kernel, const struct life_board *board,
                      union grid *grid);
    /* Puts the board into that much memory, and points the grid at it. */
    void (*fill)(const struct life_kernel *kernel, const struct life_board *board, void *memory,
                 union grid *grid);
    /* Sets every word of the board. A cell counts as alive by its lowest bit. */
    void (*read)(const struct life_kernel *kernel, const union grid *grid,
                 struct life_board *board);
};

extern const struct board_layout INT_LAYOUT;
extern const struct board_layout BYTE_LAYOUT;
extern const struct board_layout BIT_LAYOUT;
extern const struct board_layout WOVEN_LAYOUT;

const struct board_layout *life_layout(const struct life_kernel *kernel);

/* What `fill` does for a woven grid, short of setting the board's words. */
void life_place_woven(const struct life_kernel *kernel, void *memory, union grid *grid);

#endif
