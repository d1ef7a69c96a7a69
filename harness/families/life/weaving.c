/*
 * A row is 64 runs of `length` bits, and weaving transposes them into `length` words. That is done
 * for 64 words of a band at a time, which may be part of a long row or several short ones.
 */
#include "weaving.h"

/* The words of one row that fall in a block of 64. */
struct piece {
    size_t row;
    size_t word; /* the first, in its row */
    size_t count;
    uint64_t mask; /* `count` bits */
};

/* Swaps the corners of ever smaller squares. */
static void transpose(uint64_t block[64])
{
    uint64_t mask = UINT32_MAX;

#pragma GCC unroll 6
    for (size_t side = 32; side > 0; side /= 2, mask ^= mask << side) {
        for (size_t square = 0; square < 64; square += 2 * side) {
            for (size_t i = square; i < square + side; i++) {
                const uint64_t swapped = (block[i] >> side ^ block[i + side]) & mask;
                block[i] ^= swapped << side;
                block[i + side] ^= swapped;
            }
        }
    }
}

/* From the band's `index`th word, up to `end` or to the end of its row. */
static struct piece piece_at(const struct woven_grid *grid, size_t band, size_t index, size_t end)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a board has a column or more */
    const size_t line = index / grid->length;
    const size_t word = index - line * grid->length;
    const size_t count = grid->length - word < end - index ? grid->length - word : end - index;

    return (struct piece){band * grid->lines + line, word, count, UINT64_MAX >> (64 - count)};
}

static void read_piece(const uint64_t *row, size_t length, struct piece piece, size_t shift,
                       uint64_t block[64])
{
    for (size_t run = 0, col = piece.word; run < 64; run++, col += length) {
        const uint64_t next = row[(col + piece.count - 1) / 64];
        const uint64_t bits = row[col / 64] >> col % 64 | next << 1 << (63 - col % 64);
        block[run] |= (bits & piece.mask) << shift;
    }
}

static void write_piece(uint64_t *row, size_t length, struct piece piece, size_t shift,
                        const uint64_t block[64])
{
    for (size_t run = 0, col = piece.word; run < 64; run++, col += length) {
        const uint64_t bits = block[run] >> shift & piece.mask;
        row[col / 64] |= bits << col % 64;
        row[(col + piece.count - 1) / 64] |= bits >> 1 >> (63 - col % 64);
    }
}

static size_t block_end(const struct woven_grid *grid, size_t first)
{
    return first + 64 < grid->lines * grid->length ? first + 64 : grid->lines * grid->length;
}

static void weave_block(const struct life_board *board, const struct woven_grid *grid, size_t bands,
                        size_t band, size_t first)
{
    const size_t end = block_end(grid, first);
    uint64_t block[64] = {0};

    for (size_t i = first; i < end;) {
        const struct piece piece = piece_at(grid, band, i, end);
        if (piece.row < grid->height)
            read_piece(board->words + piece.row * grid->length, grid->length, piece, i - first,
                       block);
        i += piece.count;
    }
    transpose(block);
    for (size_t i = first; i < end; i++)
        grid->words[i * bands + band] = block[i - first];
}

static void unweave_block(struct life_board *board, const struct woven_grid *grid, size_t bands,
                          size_t band, size_t first)
{
    const size_t end = block_end(grid, first);
    uint64_t block[64] = {0};

    for (size_t i = first; i < end; i++)
        block[i - first] = grid->words[i * bands + band];
    transpose(block);
    for (size_t i = first; i < end;) {
        const struct piece piece = piece_at(grid, band, i, end);
        if (piece.row < grid->height)
            write_piece(board->words + piece.row * grid->length, grid->length, piece, i - first,
                        block);
        i += piece.count;
    }
}

void life_weave(const struct life_board *board, const struct woven_grid *grid, size_t bands)
{
    for (size_t first = 0; first < grid->lines * grid->length; first += 64)
        for (size_t band = 0; band < bands; band++)
            weave_block(board, grid, bands, band, first);
}

void life_unweave(const struct woven_grid *grid, size_t bands, struct life_board *board)
{
    memset(board->words, 0, grid->height * grid->length * sizeof *board->words);
    for (size_t first = 0; first < grid->lines * grid->length; first += 64)
        for (size_t band = 0; band < bands; band++)
            unweave_block(board, grid, bands, band, first);
    for (size_t row = 1; row <= grid->height; row++)
        board->words[row * grid->length - 1] &= life_last_word_mask(grid->width);
}
