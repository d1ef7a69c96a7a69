/*
 * A bit per cell, and a circuit in place of a count: each logic instruction acts as one gate for
 * a whole vector of cells. Tom Rokicki's "Life Algorithms" surveys this family of methods.
 *
 *     row above    west + cell + east  =  above  \
 *     this row     west + cell + east  =  here    >  the 3x3 total, centre included
 *     row below    west + cell + east  =  below  /
 *
 * A cell is alive next when the total is 3, or when it is 4 and the cell is alive now.
 *
 * Each row is summed once and used three times. The sums of the last two rows wait in scratch,
 * and since they are all that later rows need of them, the board is updated in place.
 *
 * Extra memory: five rows of bits.
 */
#include "life.h"
#include "vector.h"

/* What is kept for each vector's worth of columns. */
struct strip {
    struct sum rows[2]; /* the sums of the last even row and the last odd one */
    vector on_board;    /* clear for the columns past the right edge */
};

static size_t strip_count(size_t width)
{
    return (width + VECTOR_BITS - 1) / VECTOR_BITS;
}

/* Stage 1: west + cell + east. The words on either side lend the bits that shift in. */
VECTOR_INLINE struct sum sum_row(const uint64_t *words)
{
    const vector cells = load(words);
    const vector west = cells << 1 | load(words - 1) >> 63;
    const vector east = cells >> 1 | load(words + 1) << 63;
    return add_bits(west, cells, east);
}

/* Tests on a + b + 2c. */
#define IS_ONE(a, b, c) (((a) ^ (b)) & ~(c))
#define IS_TWO(a, b, c) (~((a) ^ (b)) & ((a) ^ (c)))
#define CHOOSE(which, if_set, if_clear) (((which) & (if_set)) | (~(which) & (if_clear)))

VECTOR_INLINE vector next_state(struct sum above, struct sum here, struct sum below, vector alive)
{
    /* Stage 2: total = low.ones + 2 * pairs, where pairs = low.twos + high.ones + 2 * high.twos. */
    const struct sum low = add_bits(above.ones, here.ones, below.ones);
    const struct sum high = add_bits(above.twos, here.twos, below.twos);

    /* Stage 3: an odd total with one pair is 3, and an even total with two pairs is 4. */
    const vector one_pair = GATE(IS_ONE, low.twos, high.ones, high.twos);
    const vector two_pairs = GATE(IS_TWO, low.twos, high.ones, high.twos);
    return GATE(CHOOSE, low.ones, one_pair, two_pairs & alive);
}

VECTOR_INLINE void step(const struct bit_grid grid, struct strip *strips)
{
    const size_t count = strip_count(grid.width);

    for (size_t i = 0; i < count; i++) {
        strips[i].rows[0] = sum_row(grid.words + i * VECTOR_WORDS);
        strips[i].rows[1] = (struct sum){{0}, {0}};
    }
    for (size_t row = 0; row < grid.height; row++) {
        uint64_t *words = grid.words + row * grid.stride;
        for (struct strip *strip = strips; strip < strips + count; strip++) {
            const struct sum above = strip->rows[(row + 1) % 2];
            const struct sum here = strip->rows[row % 2];
            const struct sum below = sum_row(words + grid.stride);
            store(words, next_state(above, here, below, load(words)) & strip->on_board);
            strip->rows[(row + 1) % 2] = below;
            words += VECTOR_WORDS;
        }
    }
}

VECTOR_CODE static void advance(const struct bit_grid *grid, size_t generations, void *scratch)
{
    struct strip *strips = scratch;

    for (size_t word = 0; word < strip_count(grid->width) * VECTOR_WORDS; word++) {
        const size_t cells = grid->width > word * 64 ? grid->width - word * 64 : 0;
        strips[word / VECTOR_WORDS].on_board[word % VECTOR_WORDS] =
            cells >= 64 ? UINT64_MAX : (UINT64_C(1) << cells) - 1;
    }
    for (size_t generation = 0; generation < generations; generation++)
        step(*grid, strips);
}

static size_t strip_bytes(size_t height, size_t width)
{
    (void)height;
    return strip_count(width) * sizeof(struct strip);
}

LIFE_KERNEL(.summary = "a bit per cell, an adder network on vectors", .bit_advance = advance,
            .scratch_bytes = strip_bytes, .needs = VECTOR_NEEDS);
