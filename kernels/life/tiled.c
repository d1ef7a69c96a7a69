/*
 * bitslice_simd, but with several generations for each trip to memory, so that a board larger than
 * the cache runs as fast as one inside it. tiles.h draws the order of the work.
 *
 * Extra memory: two lines for each generation of a trip.
 */
#include "tiles.h"

LIFE_KERNEL(.summary = "several generations per cache-sized tile", .woven_advance = step_whole,
            .bands = VECTOR_WORDS, .woven_scratch_bytes = whole_scratch_bytes,
            .needs = VECTOR_NEEDS);
