/*
 * tiled, with the lines cut into slabs that OpenMP threads take as they come. A trip has two
 * phases: every slab borrows what it needs of its neighbours, and then every slab is stepped.
 *
 * Cores of a busy machine differ in speed, so there are several slabs per thread, in falling sizes:
 * whoever is free takes the next, and the last ones even out the finish. A thread waits for a phase
 * to end without sleeping, since waking takes longer than a small slab.
 *
 * Extra memory: for each slab, two lines for each generation of a trip.
 */
#include "tiles.h"

#include <sched.h>
#include <stdatomic.h>

#ifdef _OPENMP
#define NEEDS VECTOR_NEEDS
#else
#define NEEDS "OpenMP"
#endif

/* A further thread pays only with this many cell updates per call, and cells, to itself. */
enum { LEAST_UPDATES = 1 << 24, LEAST_CELLS = 1 << 20, SLABS_PER_THREAD = 3 };

struct plan {
    size_t threads;
    size_t slabs;
    size_t depth;
};

/* Tasks are numbered in order: by trip, then by phase, then by slab. */
struct progress {
    atomic_size_t taken;
    atomic_size_t finished;
};

static struct plan plan_of(const struct woven_grid *grid)
{
    const size_t worthwhile = smaller(grid->height * grid->width / LEAST_CELLS, grid->lines / 16);
    const size_t threads = smaller(grid->threads, worthwhile);

    if (threads < 2)
        return (struct plan){1, 1, trip_depth(grid, grid->lines)};
    const size_t slabs = threads * SLABS_PER_THREAD;
    return (struct plan){threads, slabs, trip_depth(grid, 2 * grid->lines / slabs)};
}

/* What is left from the `index`th slab on falls with the square of the slabs to go. */
static ptrdiff_t first_line(const struct woven_grid *grid, size_t slabs, size_t index)
{
    const size_t pairs_left = grid->lines / 2 * (slabs - index) * (slabs - index) / (slabs * slabs);

    return (ptrdiff_t)(grid->lines - 2 * pairs_left);
}

static void work(const struct woven_grid *grid, size_t generations, vector *scratch,
                 struct progress *progress)
{
    const struct weave weave = weave_of(grid);
    const struct plan plan = plan_of(grid);

    for (;;) {
        const size_t task = progress->taken++;
        const size_t index = task % plan.slabs;
        const size_t phase = task / plan.slabs;
        const size_t done = phase / 2 * plan.depth;
        if (done >= generations)
            return;

        const struct slab slab = {first_line(grid, plan.slabs, index),
                                  first_line(grid, plan.slabs, index + 1),
                                  (ptrdiff_t)smaller(plan.depth, generations - done),
                                  scratch + index * 2 * plan.depth * grid->length};
        while (progress->finished < task - index)
            sched_yield();
        if (phase % 2 == 0)
            borrow_lines(weave, slab);
        else
            step_slab(weave, slab);
        progress->finished++;
    }
}

static size_t borrowed_bytes(const struct woven_grid *grid)
{
    const struct plan plan = plan_of(grid);
    const size_t for_slabs = plan.slabs * 2 * plan.depth * grid->length * sizeof(vector);

    return for_slabs > whole_scratch_bytes(grid) ? for_slabs : whole_scratch_bytes(grid);
}

static void advance(const struct woven_grid *grid, size_t generations, void *scratch)
{
    const size_t team =
        smaller(plan_of(grid).threads, grid->height * grid->width * generations / LEAST_UPDATES);
    struct progress progress = {0};

    if (team < 2) {
        step_whole(grid, generations, scratch);
        return;
    }
#ifdef _OPENMP
/* clang keeps a directive's path and line as data, where they would change the fingerprint. */
#line 1 "OpenMP"
#pragma omp parallel num_threads((int)team)
#endif
    work(grid, generations, scratch, &progress);
}

LIFE_KERNEL(.summary = "tiled, with slabs of lines shared among threads", .woven_advance = advance,
            .bands = VECTOR_WORDS, .woven_scratch_bytes = borrowed_bytes, .threaded = true,
            .needs = NEEDS);
