#include "reference.h"

enum { MIN_BAND_ROWS = 256, WINDOW_SIDE = 128, FIXED_WINDOWS = 9, RANDOM_WINDOWS = 7 };

/* Rows or columns from `start` up to `end`. */
struct span {
    size_t start;
    size_t end;
};

/* Part of a board, a byte per cell, inside a frame of dead cells. */
struct patch {
    struct span rows;
    struct span cols;
    size_t stride;
    uint8_t *cells;
};

static uint8_t *patch_cell(const struct patch *patch, size_t row, size_t col)
{
    return &patch->cells[(row - patch->rows.start + 1) * patch->stride + col - patch->cols.start +
                         1];
}

static void step(const uint8_t *restrict now, uint8_t *restrict next, size_t height, size_t width)
{
    const size_t stride = width + 2;

    for (size_t row = 1; row <= height; row++) {
        const uint8_t *above = now + (row - 1) * stride;
        const uint8_t *here = above + stride;
        const uint8_t *below = here + stride;
        for (size_t col = 1; col <= width; col++) {
            const uint8_t neighbours =
                (uint8_t)(above[col - 1] + above[col] + above[col + 1] + here[col - 1] +
                          here[col + 1] + below[col - 1] + below[col] + below[col + 1]);
            next[row * stride + col] =
                (uint8_t)((neighbours == 3) | ((neighbours == 2) & here[col]));
        }
    }
}

/* Runs part of the board as if the rest were dead. The caller frees the cells. */
static struct patch evolve(const struct life_board *board, struct span rows, struct span cols)
{
    const size_t height = rows.end - rows.start;
    const size_t width = cols.end - cols.start;
    struct patch patch = {rows, cols, width + 2, bb_must(calloc(height + 2, width + 2))};
    uint8_t *spare = bb_must(calloc(height + 2, width + 2));

    for (size_t row = rows.start; row < rows.end; row++)
        for (size_t col = cols.start; col < cols.end; col++)
            *patch_cell(&patch, row, col) = life_cell(board, row, col);
    for (size_t generation = 0; generation < board->generations; generation++) {
        uint8_t *next = spare;
        step(patch.cells, next, height, width);
        spare = patch.cells;
        patch.cells = next;
    }
    free(spare);
    return patch;
}

/* All that can reach a span, at one cell per generation. */
static struct span reach(struct span span, size_t generations, size_t side)
{
    return (struct span){span.start > generations ? span.start - generations : 0,
                         span.end + generations < side ? span.end + generations : side};
}

static void solve_band(const struct life_board *board, struct span rows, struct life_board *result)
{
    const struct patch patch = evolve(board, reach(rows, board->generations, board->height),
                                      (struct span){0, board->width});

    for (size_t row = rows.start; row < rows.end; row++) {
        uint64_t *words = result->words + row * life_row_words(result);
        const uint8_t *cells = patch_cell(&patch, row, 0);
        for (size_t col = 0; col < board->width; col++)
            words[col / 64] |= (uint64_t)cells[col] << col % 64;
    }
    free(patch.cells);
}

/* A tall board goes in bands, or its bytes would take sixteen times the memory of its bits. */
void life_reference(struct bb_bytes input, struct bb_buffer *answer)
{
    const struct life_board *board = input.data;
    struct life_board *result = life_board_new(answer, board->height, board->width);
    const size_t band = MIN_BAND_ROWS + 8 * (size_t)board->generations;

    for (size_t top = 0; top < board->height; top += band)
        solve_band(board,
                   (struct span){top, top + band < board->height ? top + band : board->height},
                   result);
}

bool life_reference_is_slow(struct bb_bytes input)
{
    const struct life_board *board = input.data;
    const uint64_t cells = board->height * board->width;

    return cells > UINT64_C(1) << 31 || cells * board->generations > UINT64_C(1) << 37;
}

/* Position 0, 1 and 2 are the start, middle and end of the side. Any other is at random. */
static struct span window(size_t side, size_t position, struct bb_random *random)
{
    const size_t length = side < WINDOW_SIDE ? side : WINDOW_SIDE;
    const size_t slack = side - length;
    const size_t start = position < 3 ? slack * position / 2 : bb_random_below(random, slack + 1);

    return (struct span){start, start + length};
}

static bool window_agrees(const struct life_board *board, const struct life_board *answer,
                          struct span rows, struct span cols)
{
    const struct patch patch = evolve(board, reach(rows, board->generations, board->height),
                                      reach(cols, board->generations, board->width));
    size_t differences = 0;

    for (size_t row = rows.start; row < rows.end; row++)
        for (size_t col = cols.start; col < cols.end; col++)
            differences += *patch_cell(&patch, row, col) != life_cell(answer, row, col);
    free(patch.cells);
    return differences == 0;
}

bool life_spot_check(struct bb_bytes input, struct bb_bytes answer, struct bb_random *random)
{
    const struct life_board *board = input.data;
    const size_t windows = FIXED_WINDOWS + RANDOM_WINDOWS;
    const size_t side = WINDOW_SIDE + 2 * (size_t)board->generations;

    if (answer.size != input.size || windows * side * side >= board->height * board->width)
        return false;
    for (size_t i = 0; i < windows; i++) {
        const struct span rows = window(board->height, i / 3, random);
        const struct span cols = window(board->width, i < FIXED_WINDOWS ? i % 3 : i, random);
        if (!window_agrees(board, answer.data, rows, cols))
            return false;
    }
    return true;
}
