/* A board is a solved grid, spoiled if it is to be invalid, with all but its clues blanked. */
#include "sudoku/boards.h"

#include <xxhash.h>

/* This many repeats in a row mean that the recipe has run out of different boards. */
enum { MAX_REPEATS = 20000 };

static void solved_grid(char grid[SUDOKU_CELLS], struct bb_random *random)
{
    for (size_t row = 0; row < 9; row++)
        for (size_t col = 0; col < 9; col++)
            grid[9 * row + col] = (char)('1' + (3 * row + row / 3 + col) % 9);
    sudoku_permute(grid, random);
}

static void swap(char grid[SUDOKU_CELLS], size_t a, size_t b)
{
    const char kept = grid[a];

    grid[a] = grid[b];
    grid[b] = kept;
}

/* Each swap leaves two kinds of unit with the digits that they had, and breaks the third. */
static void spoil(char grid[SUDOKU_CELLS], enum sudoku_conflict kind, struct bb_random *random)
{
    const size_t line = bb_random_below(random, 9);
    const size_t across = bb_random_below(random, 9);
    const size_t step = 1 + bb_random_below(random, 2);
    const size_t same_band = line - line % 3 + (line + step) % 3;
    const size_t other_band = (line + 3 * step) % 9;

    if (kind == SUDOKU_ROW)
        swap(grid, 9 * line + across, 9 * same_band + across);
    else if (kind == SUDOKU_COLUMN)
        swap(grid, 9 * across + line, 9 * across + same_band);
    else
        for (size_t col = 0; col < 9; col++)
            swap(grid, 9 * line + col, 9 * other_band + col);
}

static bool share_a_unit(size_t a, size_t b)
{
    return a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
}

/* Pairs up the cells that conflict. A cell without a conflict is its own rival. */
static void find_rivals(const char grid[SUDOKU_CELLS], size_t rivals[SUDOKU_CELLS])
{
    size_t places[9][9];
    size_t found[9] = {0};

    for (size_t cell = 0; cell < SUDOKU_CELLS; cell++) {
        const size_t digit = (size_t)(grid[cell] - '1');
        rivals[cell] = cell;
        for (size_t i = 0; i < found[digit]; i++) {
            if (share_a_unit(cell, places[digit][i])) {
                rivals[cell] = places[digit][i];
                rivals[places[digit][i]] = cell;
            }
        }
        places[digit][found[digit]++] = cell;
    }
}

/* Shows one conflict if the grid has any, then cells that add no other, then the rest. */
static void reveal(const char grid[SUDOKU_CELLS], size_t clues, struct bb_random *random,
                   char board[SUDOKU_CELLS])
{
    size_t order[SUDOKU_CELLS];
    size_t rivals[SUDOKU_CELLS];
    size_t shown = 0;

    bb_random_order(random, order, SUDOKU_CELLS);
    find_rivals(grid, rivals);
    memset(board, '.', SUDOKU_CELLS);
    for (size_t i = 0; i < SUDOKU_CELLS && shown == 0; i++) {
        if (rivals[order[i]] != order[i]) {
            board[order[i]] = board[rivals[order[i]]] = grid[order[i]];
            shown = 2;
        }
    }
    /* A new order, or the cells that the search passed over would be the likeliest clues. */
    bb_random_order(random, order, SUDOKU_CELLS);
    for (size_t i = 0; shown < clues; i++) {
        const size_t cell = order[i % SUDOKU_CELLS];
        if (board[cell] == '.' && (board[rivals[cell]] == '.' || i >= SUDOKU_CELLS)) {
            board[cell] = grid[cell];
            shown++;
        }
    }
}

static void make_board(struct sudoku_recipe recipe, bool invalid, struct bb_random *random,
                       char board[SUDOKU_CELLS])
{
    char grid[SUDOKU_CELLS];

    solved_grid(grid, random);
    if (invalid && recipe.conflict == SUDOKU_ANY)
        spoil(grid, (enum sudoku_conflict)bb_random_below(random, SUDOKU_ANY), random);
    else if (invalid)
        spoil(grid, recipe.conflict, random);
    reveal(grid, recipe.clues, random, board);
}

/* Adds the board's hash to an open-addressed set, and tells whether it was new. */
static bool remember(uint64_t *set, size_t slots, const char board[SUDOKU_CELLS])
{
    const uint64_t hash = XXH64(board, SUDOKU_CELLS, 0) | 1;
    size_t slot = (hash >> 1) % slots;

    while (set[slot] != 0 && set[slot] != hash)
        slot = (slot + 1) % slots;
    const bool is_new = set[slot] == 0;
    set[slot] = hash;
    return is_new;
}

bool sudoku_generate(struct sudoku_recipe recipe, struct bb_random *random,
                     struct bb_buffer *boards, struct bb_failure *failure)
{
    size_t invalid_left = ((size_t)(2 * recipe.invalid * (double)recipe.boards) + 1) / 2;

    if (invalid_left > 0 && recipe.clues < 2)
        return bb_fail(failure, "an invalid board needs clues=2 or more");

    const size_t slots = 2 * recipe.boards;
    uint64_t *seen = bb_must(calloc(slots, sizeof *seen));
    char *board = bb_append(boards, recipe.boards * SUDOKU_CELLS);
    for (size_t made = 0; made < recipe.boards; made++, board += SUDOKU_CELLS) {
        const bool invalid = bb_random_below(random, recipe.boards - made) < invalid_left;
        size_t repeats = 0;
        do
            make_board(recipe, invalid, random, board);
        while (!remember(seen, slots, board) && ++repeats < MAX_REPEATS);
        if (repeats == MAX_REPEATS) {
            free(seen);
            return bb_fail(failure,
                           "found only %zu different boards with clues=%zu; ask for fewer boards "
                           "or more clues",
                           made, recipe.clues);
        }
        invalid_left -= invalid;
    }
    free(seen);
    return true;
}
