/*
 * Sampling the benchmarks of two Google Benchmark programs. A sample is a fresh process of each.
 *
 * Where it can, the pair runs at once on one core, and is compared by CPU time: the scheduler then
 * interleaves the two every few milliseconds, and whatever slows the core slows both. That is
 * "duet" benchmarking (Bulej and others, 2020). A benchmark that has threads, waits, keeps its own
 * time or could clash with its partner takes turns instead, and is compared by real time.
 */
#ifndef MEASURE_BACKENDS_GBENCH_SAMPLES_H
#define MEASURE_BACKENDS_GBENCH_SAMPLES_H

#include "measure/programs.h"

/* That run at the same time, each on its own core. More would compete for memory. */
enum { MOST_PAIRS = 2 };

struct benchmark_state {
    struct command command; /* whose words are as long as its partner's */
    const char *out;
    const char *error;    /* what it gave to SkipWithError, or NULL */
    double trial_seconds; /* of its whole first process */
    double call_seconds;  /* in that */
    bool takes_turns;
    double sample_seconds;
};

/* Per call. */
struct benchmark_sample {
    double cost;
    double cpu_cost;
};

struct benchmark_pair {
    struct experiment_case *sides[2];
    size_t first;                       /* the side that starts first */
    struct benchmark_sample samples[2]; /* the latest */
    double last_error; /* of a short sample's ratio, in the last look for rare costs */
};

static inline struct benchmark_state *state_of(const struct benchmark_pair *pair)
{
    return pair->sides[0]->state;
}

static inline bool both_are_active(const struct benchmark_pair *pair)
{
    return case_is_active(pair->sides[0]) && case_is_active(pair->sides[1]);
}

/* Runs it once, to see how long it takes and whether it must take turns. */
bool gbench_try_alone(struct arena *arena, const struct experiment *experiment,
                      struct experiment_case *measured, struct bb_failure *failure);

/* One sample of each pair, on a core of its own. One that takes turns comes alone, and gets them
 * all. */
bool gbench_sample_pairs(struct arena *arena, const struct experiment *experiment,
                         struct benchmark_pair *pairs, size_t count, size_t placement,
                         double seconds, struct bb_failure *failure);

/* Moves the pairs that can be sampled beside the first one up to it, and returns how many they are
 * with that one. All that run at once load the same files, and so have one placement. */
size_t gbench_gather_pairs(const struct experiment *experiment, struct benchmark_pair *pairs,
                           size_t count);

#endif
