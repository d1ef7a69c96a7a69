/*
 * bitslice_simd, but with several generations for each trip to memory, so that a board larger than
 * the cache runs as fast as one inside it. tiles.h draws the order of the work.
 *
 * Extra memory: two lines for each generation of a trip.
 */
#include "tiles.h"

static size_t borrowed_bytes(const struct woven_grid *grid)
{
    return borrowed_vectors(grid) * sizeof(vector);
}

LIFE_KERNEL(.summary = "several generations per cache-sized tile", .woven_advance = step_whole,
            .bands = VECTOR_WORDS, .woven_scratch_bytes = borrowed_bytes, .needs = VECTOR_NEEDS);
