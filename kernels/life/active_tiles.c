/*
 * Most of an old board is empty, still or blinking, and so equals what it was two generations ago.
 * Two boards take turns, which leaves just that state in the one about to be written. A tile, one
 * vector wide, is stepped only if it or a neighbour came out different from it last time.
 *
 * Golly's QuickLife skips settled regions by the same test. A tile must be one patch of the board,
 * so the bits are not woven here, and west and east cost shifts.
 *
 * Extra memory: a second board of bits, and two bytes per tile.
 */
#include "circuit.h"
#include "life.h"

#include <string.h>

enum { TILE_ROWS = 16, SPARE_ROWS = 2 };

/* The tiles. Maps of them have a border, so that waking a neighbour needs no test. */
struct tiling {
    size_t down;
    size_t across;
    size_t map_stride;
    size_t map_bytes;
    size_t stride; /* of the second board */
    size_t board_bytes;
};

static struct tiling tiling_of(size_t height, size_t width)
{
    const size_t down = (height + TILE_ROWS - 1) / TILE_ROWS;
    const size_t across = (width + VECTOR_BITS - 1) / VECTOR_BITS;
    const size_t stride = (across + 1) * VECTOR_WORDS;

    return (struct tiling){
        down,       across,
        across + 2, (down + 2) * (across + 2),
        stride,     (height + 2 * (size_t)SPARE_ROWS) * stride * sizeof(uint64_t)};
}

/* The words on either side lend the bits that shift in. */
VECTOR_INLINE struct triple sum_row(const uint64_t *words)
{
    const vector cells = load(words);

    return sum_triple(cells << 1 | load(words - 1) >> 63, cells,
                      cells >> 1 | load(words + 1) << 63);
}

VECTOR_INLINE vector columns_on_board(size_t columns)
{
    vector mask = ~(vector){0};

    for (size_t word = columns / 64; word < VECTOR_WORDS; word++)
        mask[word] = word == columns / 64 ? (UINT64_C(1) << columns % 64) - 1 : 0;
    return mask;
}

/* Returns the bits that change. */
VECTOR_INLINE vector replace(uint64_t *words, vector cells)
{
    const vector old = load(words);

    store(words, cells);
    return old ^ cells;
}

/* Whether the tile differs from what it overwrites. */
VECTOR_INLINE bool step_tile(struct bit_grid now, struct bit_grid next, size_t down, size_t across)
{
    const size_t top = down * TILE_ROWS;
    const size_t rows = now.height - top < TILE_ROWS ? now.height - top : TILE_ROWS;
    const uint64_t *from = now.words + top * now.stride + across * VECTOR_WORDS;
    uint64_t *to = next.words + top * next.stride + across * VECTOR_WORDS;
    const vector on_board = columns_on_board(now.width - across * VECTOR_BITS);
    struct sum above = sum_row(from - now.stride).sum;
    struct triple upper = sum_row(from);
    vector changes = {0};

    for (size_t row = 0; row < rows; row += 2, from += 2 * now.stride, to += 2 * next.stride) {
        const struct triple lower = sum_row(from + now.stride);
        changes |= replace(to, next_state(above, upper, lower) & on_board);
        if (row + 1 == rows)
            break;
        const struct triple below = sum_row(from + 2 * now.stride);
        changes |= replace(to + next.stride, next_state(below.sum, lower, upper) & on_board);
        above = lower.sum;
        upper = below;
    }
    return any_bit(changes);
}

/* Steps the tiles that are `awake`, and marks in `woken` those to step next. */
VECTOR_CODE static void step(struct bit_grid now, struct bit_grid next, struct tiling tiling,
                             const uint8_t *awake, uint8_t *woken)
{
    memset(woken, 0, tiling.map_bytes);
    for (size_t down = 0; down < tiling.down; down++) {
        const uint8_t *row = awake + (down + 1) * tiling.map_stride + 1;
        if (!memchr(row, 1, tiling.across))
            continue;
        for (size_t across = 0; across < tiling.across; across++)
            if (row[across] && step_tile(now, next, down, across))
                for (size_t near = down; near < down + 3; near++)
                    memset(woken + near * tiling.map_stride + across, 1, 3);
    }
}

static void advance(const struct bit_grid *grid, size_t generations, void *scratch)
{
    const struct tiling tiling = tiling_of(grid->height, grid->width);
    uint64_t *spare = memset(scratch, 0, tiling.board_bytes);
    const struct bit_grid boards[2] = {
        *grid, {spare + SPARE_ROWS * tiling.stride, grid->height, grid->width, tiling.stride}};
    uint8_t *const first_map = (uint8_t *)scratch + tiling.board_bytes;
    uint8_t *const maps[2] = {first_map, first_map + tiling.map_bytes};

    for (size_t generation = 0; generation < generations; generation++) {
        const size_t now = generation % 2;
        /* Until two generations have passed, there is nothing to compare with. */
        if (generation < 2)
            memset(maps[now], 1, tiling.map_bytes);
        step(boards[now], boards[1 - now], tiling, maps[now], maps[1 - now]);
    }
    for (size_t row = 0; generations % 2 == 1 && row < grid->height; row++)
        memcpy(grid->words + row * grid->stride, boards[1].words + row * tiling.stride,
               tiling.across * sizeof(vector));
}

static size_t board_and_maps(size_t height, size_t width)
{
    const struct tiling tiling = tiling_of(height, width);

    return tiling.board_bytes + 2 * tiling.map_bytes;
}

LIFE_KERNEL(.summary = "skips the tiles that have settled", .bit_advance = advance,
            .scratch_bytes = board_and_maps, .needs = VECTOR_NEEDS);
