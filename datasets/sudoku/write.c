#include "sudoku/boards.h"

void sudoku_write(FILE *out, struct bb_bytes boards)
{
    for (size_t at = 0; at < boards.size; at += SUDOKU_CELLS) {
        fwrite((const char *)boards.data + at, 1, SUDOKU_CELLS, out);
        fputc('\n', out);
    }
}
