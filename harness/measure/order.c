#include "measure/order.h"

/* Each group takes the place of its first case in a plain shuffle. */
static void shuffle_by_group(struct arena *arena, const struct order_case *cases, size_t count,
                             struct bb_random *random, size_t *turn)
{
    size_t *shuffled = arena_alloc(arena, count, sizeof *shuffled);
    bool *placed = arena_alloc(arena, count, sizeof *placed);
    size_t length = 0;

    bb_random_order(random, shuffled, count);
    for (size_t first = 0; first < count; first++) {
        if (placed[first])
            continue;
        for (size_t i = first; i < count; i++) {
            if (cases[shuffled[i]].group == cases[shuffled[first]].group) {
                turn[length++] = shuffled[i];
                placed[i] = true;
            }
        }
    }
}

struct order_step *order_slices(struct arena *arena, const struct order_case *cases, size_t count,
                                struct bb_random *random, size_t *step_count)
{
    size_t *turn = arena_alloc(arena, count, sizeof *turn);
    struct order_step *steps = NULL;
    size_t most = 0;

    *step_count = 0;
    for (size_t i = 0; i < count; i++)
        most = cases[i].slices > most ? cases[i].slices : most;
    for (size_t slice = 0; slice < most; slice++) {
        const bool mirrored = slice % 2 == 1;
        if (!mirrored)
            shuffle_by_group(arena, cases, count, random, turn);
        for (size_t place = 0; place < count; place++) {
            const size_t index = turn[mirrored ? count - 1 - place : place];
            if (slice < cases[index].slices)
                *ARENA_PUSH(arena, steps, *step_count) = (struct order_step){index, slice};
        }
    }
    return steps;
}
