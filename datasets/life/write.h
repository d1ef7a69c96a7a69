/* Printing a Life board. The caller checks the stream for errors. */
#ifndef DATASETS_LIFE_WRITE_H
#define DATASETS_LIFE_WRITE_H

#include "life/board.h"

/* RLE whose rule names the bounded board, so that it reads back with every cell in its place. */
void life_write_rle(FILE *out, const struct life_board *board);

/* The whole board, a line of '.' and 'O' per row. */
void life_write_cells(FILE *out, const struct life_board *board);

#endif
