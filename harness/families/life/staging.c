/* No branch here depends on a cell, so staging teaches the branch predictor nothing. */
#include "staging.h"

#include "life/life.h"

enum { LINE_WORDS = 8, SPARE_ROWS = 2 };

struct staged_board {
    size_t generations;
    void *scratch;
    struct int_grid ints;
    struct bit_grid bits;
};

static struct int_grid stage_ints(const struct life_board *board, struct bb_workspace *workspace)
{
    const size_t width = board->width;
    int *cells = workspace->take(workspace, board->height * width * sizeof *cells);
    int **rows = workspace->take(workspace, board->height * sizeof *rows);

    for (size_t row = 0; row < board->height; row++) {
        const uint64_t *words = board->words + row * life_row_words(board);
        rows[row] = cells + row * width;
        for (size_t col = 0; col < width; col++)
            cells[row * width + col] = (int)(words[col / 64] >> col % 64 & 1);
    }
    return (struct int_grid){rows, board->height, width};
}

static void collect_ints(const struct int_grid *grid, struct bb_buffer *answer)
{
    struct life_board *board = answer->data;
    const size_t width = grid->width;
    struct stray_cell stray = {0};

    for (size_t row = 0; row < grid->height; row++) {
        const int *cells = grid->cells[row];
        uint64_t *words = board->words + row * life_row_words(board);
        for (size_t start = 0; start < width; start += 64) {
            uint64_t word = 0;
            for (size_t col = start; col < width && col < start + 64; col++) {
                word |= (uint64_t)(cells[col] == 1) << col % 64;
                if ((cells[col] & ~1) != 0 && stray.value == 0)
                    stray = (struct stray_cell){row, col, cells[col]};
            }
            words[start / 64] = word;
        }
    }
    if (stray.value != 0)
        memcpy(bb_append(answer, sizeof stray), &stray, sizeof stray);
}

static size_t bit_stride(const struct life_board *board)
{
    return (life_row_words(board) / LINE_WORDS + 1) * LINE_WORDS;
}

static size_t bit_bytes(const struct life_board *board)
{
    return (SPARE_ROWS + board->height + SPARE_ROWS) * bit_stride(board) * sizeof(uint64_t);
}

static struct bit_grid stage_bits(const struct life_board *board, struct bb_workspace *workspace)
{
    const size_t row_words = life_row_words(board);
    const size_t stride = bit_stride(board);
    const size_t bytes = bit_bytes(board);
    uint64_t *words = memset(workspace->take(workspace, bytes), 0, bytes);

    words += SPARE_ROWS * stride;
    for (size_t row = 0; row < board->height; row++)
        memcpy(words + row * stride, board->words + row * row_words, row_words * sizeof *words);
    return (struct bit_grid){words, board->height, board->width, stride};
}

static void collect_bits(const struct bit_grid *grid, struct life_board *board)
{
    const size_t row_words = life_row_words(board);

    for (size_t row = 0; row < grid->height; row++) {
        uint64_t *words = board->words + row * row_words;
        memcpy(words, grid->words + row * grid->stride, row_words * sizeof *words);
        words[row_words - 1] &= life_last_word_mask(grid->width);
    }
}

void *life_stage(const void *kernel, struct bb_bytes input, struct bb_workspace *workspace)
{
    const struct life_kernel *life = kernel;
    const struct life_board *board = input.data;
    const size_t scratch_bytes =
        life->scratch_bytes ? life->scratch_bytes(board->height, board->width) : 0;
    const size_t int_bytes = board->height * (board->width * sizeof(int) + sizeof(int *));

    workspace->expect(workspace,
                      scratch_bytes + (life->bit_advance ? bit_bytes(board) : int_bytes));
    struct staged_board *staged = workspace->take(workspace, sizeof *staged);
    *staged = (struct staged_board){.generations = board->generations};
    if (life->scratch_bytes)
        staged->scratch = workspace->scratch(workspace, scratch_bytes);
    if (life->bit_advance)
        staged->bits = stage_bits(board, workspace);
    else
        staged->ints = stage_ints(board, workspace);
    return staged;
}

void life_run(const void *kernel, void *staged)
{
    const struct life_kernel *life = kernel;
    const struct staged_board *board = staged;

    if (life->bit_advance)
        life->bit_advance(&board->bits, board->generations, board->scratch);
    else
        for (size_t generation = 0; generation < board->generations; generation++)
            life->int_step(&board->ints, board->scratch);
}

void life_collect(const void *kernel, const void *staged, struct bb_buffer *answer)
{
    const struct life_kernel *life = kernel;
    const struct staged_board *board = staged;

    if (life->bit_advance) {
        collect_bits(&board->bits, life_board_new(answer, board->bits.height, board->bits.width));
    } else {
        life_board_new(answer, board->ints.height, board->ints.width);
        collect_ints(&board->ints, answer);
    }
}
