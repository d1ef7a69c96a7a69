/* A Life board as inputs and answers hold it: a bit per cell, in one block without pointers. */
#ifndef DATASETS_LIFE_BOARD_H
#define DATASETS_LIFE_BOARD_H

#include "boardbench_dataset.h"

enum { LIFE_MAX_SIDE = 65536 };

/* Column c is bit c % 64 of word c / 64 in its row. Bits past the width are 0. */
struct life_board {
    size_t height;
    size_t width;
    uint32_t generations; /* still to be run */
    uint32_t converts;    /* 1 if a call starts and ends with an int matrix, whatever the layout */
    uint64_t words[];
};

/* Fills the empty `buffer` with a dead board. */
struct life_board *life_board_new(struct bb_buffer *buffer, size_t height, size_t width);

/* Brings `count` cells to life, from (row, col) eastwards. They must be on the board. */
void life_set_run(struct life_board *board, size_t row, size_t col, size_t count);

/* The same for the set bits of `cells`, the lowest at (row, col). */
void life_set_word(struct life_board *board, size_t row, size_t col, uint64_t cells);

/* Fails unless the budget has room for a board of this size. */
bool life_afford(struct bb_budget *budget, const struct life_board *shape,
                 struct bb_failure *failure);

static inline size_t life_row_words(const struct life_board *board)
{
    return (board->width + 63) / 64;
}

static inline size_t life_board_bytes(const struct life_board *board)
{
    return sizeof *board + board->height * life_row_words(board) * sizeof(uint64_t);
}

/* The bits of a row's last word that are on the board. */
static inline uint64_t life_last_word_mask(size_t width)
{
    return UINT64_MAX >> (63 - (width - 1) % 64);
}

static inline bool life_cell(const struct life_board *board, size_t row, size_t col)
{
    return board->words[row * life_row_words(board) + col / 64] >> col % 64 & 1;
}

#endif
