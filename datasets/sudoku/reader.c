#include "sudoku/reader.h"

const char SUDOKU_CELL_OF[256] = {
    ['1'] = '1', ['2'] = '2', ['3'] = '3', ['4'] = '4', ['5'] = '5', ['6'] = '6',
    ['7'] = '7', ['8'] = '8', ['9'] = '9', ['0'] = '.', ['.'] = '.', ['-'] = '.',
    ['_'] = '.', ['*'] = '.', ['x'] = '.', ['X'] = '.', ['?'] = '.',
};

bool reader_add(const struct reader *reader, const char *at, const char board[SUDOKU_CELLS])
{
    if (reader->boards->size / SUDOKU_CELLS >= SUDOKU_MAX_BOARDS)
        return scan_fail(reader->failure, reader->text, at,
                         "more boards than the limit of %d; split the file", SUDOKU_MAX_BOARDS);
    memcpy(bb_append(reader->boards, SUDOKU_CELLS), board, SUDOKU_CELLS);
    return true;
}
