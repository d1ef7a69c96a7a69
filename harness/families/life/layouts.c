#include "layouts.h"

#include "int_rows.h"
#include "weaving.h"

enum { LINE_WORDS = 8, SPARE_ROWS = 2 };

/* Eight cells as the bytes of a word, and back. Both supported machines are little-endian. */
static const uint64_t LOW_BITS = UINT64_C(0x0101010101010101);

static void spread_word(uint64_t word, uint8_t cells[64])
{
    for (size_t col = 0; col < 64; col += 8) {
        const uint64_t own_bit = (word >> col & 0xFF) * LOW_BITS & UINT64_C(0x8040201008040201);
        const uint64_t eight = (own_bit + 0x7F * LOW_BITS) >> 7 & LOW_BITS;
        memcpy(cells + col, &eight, sizeof eight);
    }
}

static uint64_t gather_word(const uint8_t cells[64])
{
    uint64_t word = 0;

    for (size_t col = 0; col < 64; col += 8) {
        uint64_t eight = 0;
        memcpy(&eight, cells + col, sizeof eight);
        word |= (eight & LOW_BITS) * UINT64_C(0x0102040810204080) >> 56 << col;
    }
    return word;
}

static size_t cells_in_word(size_t width, size_t word)
{
    return width - word * 64 < 64 ? width - word * 64 : 64;
}

static size_t measure_ints(const struct life_kernel *kernel, const struct life_board *board,
                           union grid *grid)
{
    (void)kernel;
    grid->ints = (struct int_grid){NULL, board->height, board->width};
    return board->height * (sizeof(int *) + board->width * sizeof(int));
}

/* The cells come last, so that a kernel that runs past them is caught. */
static void fill_ints(const struct life_kernel *kernel, const struct life_board *board,
                      void *memory, union grid *grid)
{
    int **rows = grid->ints.cells = memory;
    int *cells = (int *)(rows + board->height);

    (void)kernel;
    for (size_t row = 0; row < board->height; row++) {
        rows[row] = cells + row * board->width;
        life_unpack_row(board->words + row * life_row_words(board), board->width, rows[row]);
    }
}

static void read_ints(const struct life_kernel *kernel, const union grid *grid,
                      struct life_board *board)
{
    (void)kernel;
    for (size_t row = 0; row < board->height; row++)
        life_pack_row(grid->ints.cells[row], board->width,
                      board->words + row * life_row_words(board));
}

static size_t measure_bytes(const struct life_kernel *kernel, const struct life_board *board,
                            union grid *grid)
{
    (void)kernel;
    grid->bytes = (struct byte_grid){NULL, board->height, board->width, board->width + 2};
    return (board->height + 2) * grid->bytes.stride;
}

static void fill_bytes(const struct life_kernel *kernel, const struct life_board *board,
                       void *memory, union grid *grid)
{
    const uint64_t *words = board->words;
    uint8_t cells[64];

    memset(memory, 0, measure_bytes(kernel, board, grid));
    grid->bytes.cells = (uint8_t *)memory + grid->bytes.stride + 1;
    for (size_t row = 0; row < board->height; row++) {
        for (size_t word = 0; word < life_row_words(board); word++) {
            spread_word(*words++, cells);
            memcpy(grid->bytes.cells + row * grid->bytes.stride + word * 64, cells,
                   cells_in_word(board->width, word));
        }
    }
}

static void read_bytes(const struct life_kernel *kernel, const union grid *grid,
                       struct life_board *board)
{
    uint64_t *words = board->words;

    (void)kernel;
    for (size_t row = 0; row < board->height; row++) {
        for (size_t word = 0; word < life_row_words(board); word++) {
            uint8_t cells[64] = {0};
            memcpy(cells, grid->bytes.cells + row * grid->bytes.stride + word * 64,
                   cells_in_word(board->width, word));
            *words++ = gather_word(cells);
        }
    }
}

static size_t measure_bits(const struct life_kernel *kernel, const struct life_board *board,
                           union grid *grid)
{
    const size_t stride = (life_row_words(board) / LINE_WORDS + 1) * LINE_WORDS;

    (void)kernel;
    grid->bits = (struct bit_grid){NULL, board->height, board->width, stride};
    return (SPARE_ROWS + board->height + SPARE_ROWS) * stride * sizeof(uint64_t);
}

static void fill_bits(const struct life_kernel *kernel, const struct life_board *board,
                      void *memory, union grid *grid)
{
    const size_t row_words = life_row_words(board);

    memset(memory, 0, measure_bits(kernel, board, grid));
    grid->bits.words = (uint64_t *)memory + SPARE_ROWS * grid->bits.stride;
    for (size_t row = 0; row < board->height; row++)
        memcpy(grid->bits.words + row * grid->bits.stride, board->words + row * row_words,
               row_words * sizeof(uint64_t));
}

static void read_bits(const struct life_kernel *kernel, const union grid *grid,
                      struct life_board *board)
{
    const size_t row_words = life_row_words(board);

    (void)kernel;
    for (size_t row = 0; row < board->height; row++) {
        uint64_t *words = board->words + row * row_words;
        memcpy(words, grid->bits.words + row * grid->bits.stride, row_words * sizeof *words);
        words[row_words - 1] &= life_last_word_mask(board->width);
    }
}

/* Whole cache lines, to keep the words aligned. */
static size_t spare_words(const struct life_kernel *kernel)
{
    return (kernel->bands + LINE_WORDS - 1) / LINE_WORDS * LINE_WORDS;
}

static size_t woven_words(const struct life_kernel *kernel, const struct woven_grid *grid)
{
    return grid->lines * grid->length * kernel->bands;
}

static size_t measure_woven(const struct life_kernel *kernel, const struct life_board *board,
                            union grid *grid)
{
    grid->woven = (struct woven_grid){.height = board->height,
                                      .width = board->width,
                                      .lines = ((board->height - 1) / (2 * kernel->bands) + 1) * 2,
                                      .length = life_row_words(board)};
    return (woven_words(kernel, &grid->woven) + 2 * spare_words(kernel)) * sizeof(uint64_t);
}

void life_place_woven(const struct life_kernel *kernel, void *memory, union grid *grid)
{
    const size_t spare_bytes = spare_words(kernel) * sizeof(uint64_t);

    grid->woven.words = (uint64_t *)memset(memory, 0, spare_bytes) + spare_words(kernel);
    memset(grid->woven.words + woven_words(kernel, &grid->woven), 0, spare_bytes);
}

static void fill_woven(const struct life_kernel *kernel, const struct life_board *board,
                       void *memory, union grid *grid)
{
    life_place_woven(kernel, memory, grid);
    life_weave(board, &grid->woven, kernel->bands);
}

static void read_woven(const struct life_kernel *kernel, const union grid *grid,
                       struct life_board *board)
{
    life_unweave(&grid->woven, kernel->bands, board);
}

const struct board_layout INT_LAYOUT = {sizeof(int), measure_ints, fill_ints, read_ints};
const struct board_layout BYTE_LAYOUT = {1, measure_bytes, fill_bytes, read_bytes};
const struct board_layout BIT_LAYOUT = {1.0 / 8, measure_bits, fill_bits, read_bits};
const struct board_layout WOVEN_LAYOUT = {1.0 / 8, measure_woven, fill_woven, read_woven};

const struct board_layout *life_layout(const struct life_kernel *kernel)
{
    if (kernel->woven_advance)
        return &WOVEN_LAYOUT;
    if (kernel->bit_advance)
        return &BIT_LAYOUT;
    return kernel->byte_advance ? &BYTE_LAYOUT : &INT_LAYOUT;
}
