/*
 * tiled, with the lines shared out among OpenMP threads, a slab each. A slab borrows what it needs
 * of its neighbours before each trip, so the threads meet only between trips.
 *
 * Extra memory: for each thread, two lines for each generation of a trip.
 */
#include "tiles.h"

#ifdef _OPENMP
#define NEEDS VECTOR_NEEDS
#else
#define NEEDS "OpenMP"
#endif

/* Waking a thread takes as long as stepping some 10^7 cells, so it must get far more per trip. */
enum { LEAST_UPDATES = 1 << 25 };

static size_t team_size(const struct woven_grid *grid, size_t depth)
{
    const size_t worthwhile = grid->height * grid->width * depth / LEAST_UPDATES;
    const size_t size = smaller(smaller(worthwhile, grid->lines / 2), grid->threads);

    return size > 0 ? size : 1;
}

VECTOR_CODE static struct slab slab_of(const struct woven_grid *grid, size_t member, size_t team,
                                       size_t depth, vector *scratch)
{
    return (struct slab){(ptrdiff_t)(grid->lines / 2 * member / team * 2),
                         (ptrdiff_t)(grid->lines / 2 * (member + 1) / team * 2), (ptrdiff_t)depth,
                         scratch + member * borrowed_vectors(grid)};
}

VECTOR_CODE static void advance(const struct woven_grid *grid, size_t generations, void *scratch)
{
    const struct weave weave = weave_of(grid);
    const size_t most = smaller(trip_depth(grid), generations);
    const size_t team = team_size(grid, most);

    if (team == 1) {
        step_whole(grid, generations, scratch);
        return;
    }
#pragma omp parallel num_threads((int)team)
    for (size_t done = 0; done < generations; done += most) {
        const size_t depth = smaller(most, generations - done);
#pragma omp for schedule(static)
        for (size_t member = 0; member < team; member++)
            borrow_lines(weave, slab_of(grid, member, team, depth, scratch));
#pragma omp for schedule(static)
        for (size_t member = 0; member < team; member++)
            step_slab(weave, slab_of(grid, member, team, depth, scratch));
    }
}

static size_t borrowed_bytes(const struct woven_grid *grid)
{
    return team_size(grid, trip_depth(grid)) * borrowed_vectors(grid) * sizeof(vector);
}

LIFE_KERNEL(.summary = "tiled, with a slab of lines for each thread", .woven_advance = advance,
            .bands = VECTOR_WORDS, .woven_scratch_bytes = borrowed_bytes, .threaded = true,
            .needs = NEEDS);
