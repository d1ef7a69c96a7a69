#include "life/generate.h"

enum {
    TILE_SIDE = 256,
    TILE_WORDS = TILE_SIDE / 64,
    DISTINCT_TILES = 4,      /* along each side, before they repeat */
    COMMON_PERIOD = 6,       /* of still lifes, blinkers and pulsars */
    MAX_GENERATIONS = 30000, /* for the rare soup that leaves another period */
};

/* The cells are in rows 1 to height and words 1 to `words`; the frame around them stays dead. */
struct tile {
    size_t height;
    size_t width;
    size_t words;
    uint64_t cells[TILE_SIDE + 2][TILE_WORDS + 2];
};

/* A neighbour count for each of 64 cells, which sticks at "four or more". */
struct counter {
    uint64_t ones;
    uint64_t twos;
    uint64_t crowded;
};

static void count(struct counter *counter, uint64_t neighbours)
{
    const uint64_t carry = counter->ones & neighbours;

    counter->ones ^= neighbours;
    counter->crowded |= counter->twos & carry;
    counter->twos ^= carry;
}

static void count_sides(struct counter *counter, const uint64_t *word)
{
    count(counter, word[0] << 1 | word[-1] >> 63);
    count(counter, word[0] >> 1 | word[1] << 63);
}

static void step(struct tile *tile)
{
    uint64_t above[TILE_WORDS + 2] = {0};
    uint64_t here[TILE_WORDS + 2];

    for (size_t row = 1; row <= tile->height; row++) {
        const uint64_t *below = tile->cells[row + 1];
        memcpy(here, tile->cells[row], sizeof here);
        for (size_t i = 1; i <= tile->words; i++) {
            struct counter counter = {0};
            count(&counter, above[i]);
            count(&counter, below[i]);
            count_sides(&counter, &above[i]);
            count_sides(&counter, &here[i]);
            count_sides(&counter, &below[i]);
            tile->cells[row][i] = counter.twos & ~counter.crowded & (counter.ones | here[i]);
        }
        tile->cells[row][tile->words] &= life_last_word_mask(tile->width);
        memcpy(above, here, sizeof above);
    }
}

/* Kills the cells within two of the tile's edge, and tells whether any were alive. */
static bool clear_margin(struct tile *tile)
{
    uint64_t sides[TILE_WORDS + 2] = {0, 3};
    uint64_t killed = 0;

    for (size_t col = tile->width > 2 ? tile->width - 2 : 0; col < tile->width; col++)
        sides[1 + col / 64] |= UINT64_C(1) << col % 64;
    for (size_t row = 1; row <= tile->height; row++) {
        for (size_t i = 1; i <= tile->words; i++) {
            const uint64_t margin = row <= 2 || row + 2 > tile->height ? UINT64_MAX : sides[i];
            killed |= tile->cells[row][i] & margin;
            tile->cells[row][i] &= ~margin;
        }
    }
    return killed != 0;
}

/* Runs one common period, and tells whether the tile came back to where it was. */
static bool repeats(struct tile *tile)
{
    uint64_t before[TILE_SIDE + 2][TILE_WORDS + 2];
    const size_t bytes = (tile->height + 1) * sizeof before[0];

    memcpy(before, tile->cells, bytes);
    for (size_t i = 0; i < COMMON_PERIOD; i++)
        step(tile);
    return memcmp(before, tile->cells, bytes) == 0;
}

/* A tile with neighbours must settle clear of its edges, or they would wake each other. */
static void settle(struct tile *tile, bool has_neighbours)
{
    for (size_t generation = 0; generation < MAX_GENERATIONS; generation += COMMON_PERIOD)
        if (repeats(tile) && !(has_neighbours && clear_margin(tile)))
            return;
}

static uint64_t *tile_row(struct life_board *board, size_t top, size_t left, size_t row)
{
    return board->words + (top + row) * life_row_words(board) + left / 64;
}

static size_t tile_extent(size_t start, size_t side)
{
    return side - start < TILE_SIDE ? side - start : TILE_SIDE;
}

/* Where the tile that starts at `start` first appeared. A cut-off tile is one of a kind. */
static size_t first_appearance(size_t start, size_t side)
{
    return tile_extent(start, side) == TILE_SIDE ? start % ((size_t)DISTINCT_TILES * TILE_SIDE)
                                                 : start;
}

static void fill_tile(struct life_board *board, size_t top, size_t left)
{
    const size_t source_top = first_appearance(top, board->height);
    const size_t source_left = first_appearance(left, board->width);
    struct tile tile = {.height = tile_extent(top, board->height),
                        .width = tile_extent(left, board->width)};

    tile.words = (tile.width + 63) / 64;
    for (size_t row = 0; row < tile.height; row++)
        memcpy(&tile.cells[row + 1][1], tile_row(board, source_top, source_left, row),
               tile.words * sizeof(uint64_t));
    if (source_top == top && source_left == left)
        settle(&tile, board->height > TILE_SIDE || board->width > TILE_SIDE);
    for (size_t row = 0; row < tile.height; row++)
        memcpy(tile_row(board, top, left, row), &tile.cells[row + 1][1],
               tile.words * sizeof(uint64_t));
}

void life_ash(struct life_board *board, double density, struct bb_random *random)
{
    life_soup(board, density, random);
    for (size_t top = 0; top < board->height; top += TILE_SIDE)
        for (size_t left = 0; left < board->width; left += TILE_SIDE)
            fill_tile(board, top, left);
}
