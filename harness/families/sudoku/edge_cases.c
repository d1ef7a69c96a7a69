#include "edge_cases.h"

#include "sudoku/boards.h"

static char *blank_board(struct bb_buffer *input)
{
    return memset(bb_append(input, SUDOKU_CELLS), '.', SUDOKU_CELLS);
}

/* Two equal digits in every pair of cells: each conflict there can be, and each near miss. */
static void every_pair(struct bb_buffer *input)
{
    for (size_t first = 0; first < SUDOKU_CELLS; first++) {
        for (size_t second = first + 1; second < SUDOKU_CELLS; second++) {
            char *board = blank_board(input);
            board[first] = board[second] = (char)('1' + (first + second) % 9);
        }
    }
}

/* Each digit 2 to 9 times in the last row, column or box. Parity cannot tell three from one. */
static void every_repeat(struct bb_buffer *input)
{
    static const size_t units[3][9] = {
        {80, 77, 74, 79, 76, 73, 78, 75, 72},
        {80, 53, 26, 71, 44, 17, 62, 35, 8},
        {80, 70, 60, 79, 69, 62, 78, 71, 61},
    };

    for (size_t unit = 0; unit < 3; unit++) {
        for (size_t copies = 2; copies <= 9; copies++) {
            for (size_t digit = 0; digit < 9; digit++) {
                char *board = blank_board(input);
                for (size_t i = 0; i < copies; i++)
                    board[units[unit][i]] = (char)('1' + digit);
            }
        }
    }
}

bool sudoku_edge_case(size_t index, struct bb_random *random, struct bb_buffer *input)
{
    static void (*const fixed[])(struct bb_buffer *) = {every_pair, every_repeat};
    /* Counts on both sides of a vector's lanes. */
    static const struct sudoku_recipe recipes[] = {
        {1, 0, 0, SUDOKU_ANY},      {1, 81, 0, SUDOKU_ANY},       {1, 81, 1, SUDOKU_BOX},
        {2, 17, 0.5, SUDOKU_ROW},   {15, 30, 0.5, SUDOKU_COLUMN}, {17, 45, 0.5, SUDOKU_BOX},
        {31, 60, 0.5, SUDOKU_ANY},  {32, 80, 0.5, SUDOKU_ANY},    {33, 81, 0.5, SUDOKU_ANY},
        {63, 30, 0.5, SUDOKU_ANY},  {64, 30, 0.1, SUDOKU_ANY},    {65, 30, 0.9, SUDOKU_ANY},
        {127, 30, 0.5, SUDOKU_ANY}, {128, 60, 0.5, SUDOKU_ANY},   {129, 30, 0.5, SUDOKU_ANY},
        {257, 30, 0.5, SUDOKU_ANY},
    };
    const size_t recipe_count = sizeof recipes / sizeof *recipes;
    struct bb_failure failure;

    if (index < recipe_count)
        return sudoku_generate(recipes[index], random, input, &failure);
    if (index - recipe_count >= sizeof fixed / sizeof *fixed)
        return false;
    fixed[index - recipe_count](input);
    return true;
}
