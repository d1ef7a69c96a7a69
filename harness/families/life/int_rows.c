#include "int_rows.h"

#include "with_avx2.h"

#include <string.h>

enum { LANES = 8, HALF_WORD = 32 };

typedef uint32_t ints __attribute__((vector_size(LANES * sizeof(int)), may_alias, aligned(4)));

WITH_AVX2 static void pack_words(const int *cells, size_t count, uint64_t *words)
{
    for (size_t word = 0; word < count; word++, cells += 64) {
        const ints *eights = (const ints *)cells;
        ints low = {0};
        ints high = {0};
#pragma GCC unroll 4
        for (uint32_t i = 0; i < 4; i++) {
            low |= (eights[i] & 1) << LANES * i;
            high |= (eights[4 + i] & 1) << LANES * i;
        }
        uint64_t bits = 0;
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++)
            bits |= (low[lane] | (uint64_t)high[lane] << HALF_WORD) << lane;
        words[word] = bits;
    }
}

WITH_AVX2 static void unpack_words(const uint64_t *words, size_t count, int *cells)
{
    const ints lanes = {0, 1, 2, 3, 4, 5, 6, 7};

    for (size_t half = 0; half < 2 * count; half++, cells += HALF_WORD) {
        const ints bits =
            ((ints){0} + (uint32_t)(words[half / 2] >> half % 2 * HALF_WORD)) >> lanes;
#pragma GCC unroll 4
        for (uint32_t i = 0; i < 4; i++)
            ((ints *)cells)[i] = bits >> LANES * i & 1;
    }
}

void life_pack_row(const int *cells, size_t width, uint64_t *words)
{
    const size_t whole = width / 64;

    pack_words(cells, whole, words);
    if (width % 64 != 0) {
        int rest[64] = {0};
        pack_words(memcpy(rest, cells + 64 * whole, width % 64 * sizeof(int)), 1, words + whole);
    }
}

void life_unpack_row(const uint64_t *words, size_t width, int *cells)
{
    const size_t whole = width / 64;

    unpack_words(words, whole, cells);
    if (width % 64 != 0) {
        int rest[64];
        unpack_words(words + whole, 1, rest);
        memcpy(cells + 64 * whole, rest, width % 64 * sizeof(int));
    }
}

/*
 * Weaving needs no shuffle. Read a row as runs of `length` cells: run b is bit b of every word, in
 * order. So each lane of a vector builds one word, half at a time, by shifting runs in.
 */
struct row_runs {
    size_t length;
    size_t whole; /* from 57 to 64 */
    size_t rest;  /* the cells of one more */
    size_t bands;
};

static struct row_runs runs_of(const struct woven_grid *grid, size_t bands)
{
    return (struct row_runs){grid->length, grid->width / grid->length, grid->width % grid->length,
                             bands};
}

/* The last eight words may overlap those before. */
static inline size_t first_of_eight(struct row_runs runs, size_t word)
{
    return word + LANES <= runs.length ? word : runs.length - LANES;
}

/* The hardware cannot foresee the order of the rows, so the one `ahead` is prefetched. */
WITH_AVX2 static void weave_row(struct row_runs runs, const int *cells, const int *ahead,
                                uint64_t *words)
{
    for (size_t word = 0; word < runs.length; word += LANES) {
        const size_t first = first_of_eight(runs, word);
        const int *line = ahead + first * runs.whole;
        ints halves[2] = {{0}, {0}};
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++) {
            const size_t count = half == 0 ? HALF_WORD : runs.whole - HALF_WORD;
            const int *run = cells + first + (half * HALF_WORD + count) * runs.length;
#pragma GCC unroll 4
            for (size_t bit = 0; bit < count; bit++, line += LANES) {
                __builtin_prefetch(line);
                run -= runs.length;
                halves[half] = halves[half] << 1 | *(const ints *)run;
            }
        }
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++)
            words[(first + lane) * runs.bands] = halves[0][lane] | (uint64_t)halves[1][lane]
                                                                       << HALF_WORD;
    }
    for (size_t word = 0; word < runs.rest; word++)
        words[word * runs.bands] |= (uint64_t)cells[runs.whole * runs.length + word] << runs.whole;
}

WITH_AVX2 static void unweave_row(struct row_runs runs, const uint64_t *words, const int *ahead,
                                  int *cells)
{
    for (size_t word = 0; word < runs.length; word += LANES) {
        const size_t first = first_of_eight(runs, word);
        const int *line = ahead + first * runs.whole;
        int *run = cells + first;
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++) {
            const size_t count = half == 0 ? HALF_WORD : runs.whole - HALF_WORD;
#define HALF_OF(lane) (uint32_t)(words[(first + (lane)) * runs.bands] >> half * HALF_WORD)
            ints bits = {HALF_OF(0), HALF_OF(1), HALF_OF(2), HALF_OF(3),
                         HALF_OF(4), HALF_OF(5), HALF_OF(6), HALF_OF(7)};
#pragma GCC unroll 4
            for (size_t bit = 0; bit < count;
                 bit++, line += LANES, run += runs.length, bits >>= 1) {
                __builtin_prefetch(line);
                *(ints *)run = bits & 1;
            }
        }
    }
    for (size_t word = 0; word < runs.rest; word++)
        cells[runs.whole * runs.length + word] = (int)(words[word * runs.bands] >> runs.whole & 1);
}

bool life_weaves_ints(const struct woven_grid *grid)
{
    return grid->length >= LANES;
}

/* The row in that band of that line, or `otherwise` if it is not on the board. */
static int *row_at(const struct int_grid *matrix, const struct woven_grid *grid, size_t line,
                   size_t band, int *otherwise)
{
    const size_t row = band * grid->lines + line;

    return row < grid->height ? matrix->cells[row] : otherwise;
}

void life_weave_ints(const struct int_grid *matrix, const struct woven_grid *grid, size_t bands)
{
    const struct row_runs runs = runs_of(grid, bands);

    for (size_t line = 0; line < grid->lines; line++) {
        for (size_t band = 0; band < bands; band++) {
            uint64_t *words = grid->words + line * grid->length * bands + band;
            int *cells = row_at(matrix, grid, line, band, NULL);
            const int *ahead = band + 1 < bands ? row_at(matrix, grid, line, band + 1, cells)
                                                : row_at(matrix, grid, line + 1, 0, cells);
            if (cells)
                weave_row(runs, cells, ahead, words);
            else
                for (size_t word = 0; word < grid->length; word++)
                    words[word * bands] = 0;
        }
    }
}

/* In the reverse order, since the rows that were read last are the ones still in the cache. */
void life_unweave_ints(const struct woven_grid *grid, size_t bands, const struct int_grid *matrix)
{
    const struct row_runs runs = runs_of(grid, bands);

    for (size_t line = grid->lines; line-- > 0;) {
        for (size_t band = bands; band-- > 0;) {
            int *cells = row_at(matrix, grid, line, band, NULL);
            const int *ahead = band > 0 ? row_at(matrix, grid, line, band - 1, cells)
                                        : row_at(matrix, grid, line - 1, bands - 1, cells);
            if (cells)
                unweave_row(runs, grid->words + line * grid->length * bands + band, ahead, cells);
        }
    }
}
