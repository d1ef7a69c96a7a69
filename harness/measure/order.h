/* The order in which cases take their slices in a round. */
#ifndef MEASURE_ORDER_H
#define MEASURE_ORDER_H

#include "base/arena.h"

struct order_case {
    size_t group;
    size_t slices;
};

struct order_step {
    size_t index; /* of the case */
    size_t slice;
};

/*
 * In turn k, every case that has a slice k takes it, with the cases of a group adjacent. Even
 * turns are shuffled and each odd turn mirrors the one before, so that no case gains from its
 * place or from a steady drift.
 * Returns a step for each slice, and their number in `step_count`.
 */
struct order_step *order_slices(struct arena *arena, const struct order_case *cases, size_t count,
                                struct bb_random *random, size_t *step_count);

#endif
