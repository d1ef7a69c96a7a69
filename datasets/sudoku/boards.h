/* Sudoku inputs: boards of 81 characters, '1' to '9' or '.', one after the other. */
#ifndef DATASETS_SUDOKU_BOARDS_H
#define DATASETS_SUDOKU_BOARDS_H

#include "boardbench_dataset.h"

enum { SUDOKU_CELLS = 81, SUDOKU_MAX_BOARDS = 10000000 };

enum sudoku_conflict { SUDOKU_ROW, SUDOKU_COLUMN, SUDOKU_BOX, SUDOKU_ANY };

struct sudoku_recipe {
    size_t boards;
    size_t clues;
    double invalid; /* the share of boards with a conflict, rounded to whole boards */
    enum sudoku_conflict conflict;
};

/*
 * Appends boards that all differ and have exactly that many clues. An invalid one has conflicts of
 * one kind only, and a single one unless it is nearly full. Fails if there are no such boards.
 */
bool sudoku_generate(struct sudoku_recipe recipe, struct bb_random *random,
                     struct bb_buffer *boards, struct bb_failure *failure);

/* Relabels the digits and reorders the bands, stacks, rows and columns. Validity is kept. */
void sudoku_permute(char board[SUDOKU_CELLS], struct bb_random *random);

/* Appends the boards of lines, grids, spreadsheets and JSON. What could be one is never skipped. */
bool sudoku_read(const struct bb_text *text, struct bb_buffer *boards, struct bb_failure *failure);

void sudoku_write(FILE *out, struct bb_bytes boards);

#endif
