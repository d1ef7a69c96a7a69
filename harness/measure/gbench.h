/* Running an unmodified Google Benchmark program, of version 1.5 or later. */
#ifndef MEASURE_GBENCH_H
#define MEASURE_GBENCH_H

#include "base/supervise.h"
#include "model/results.h"
#include "plan/command.h"

/*
 * The benchmarks of `program` that the filter admits, which may be NULL. `shown` names the program
 * in a failure, which there is if it is missing or is not Google Benchmark's.
 */
bool gbench_list(struct arena *arena, const struct command *program, const char *shown,
                 const char *filter, double seconds, struct benchmarks *benchmarks,
                 struct bb_failure *failure);

struct gbench_run {
    const char *filter;      /* NULL for all */
    double seconds;          /* the least, in calls; 0 for a single iteration */
    const char *out;         /* the file for its results, or NULL */
    struct strings launcher; /* words that come before the program's */
};

struct launch gbench_launch(struct arena *arena, const struct command *program,
                            struct gbench_run run);

/* The filter for that benchmark and its namesakes. */
const char *gbench_filter(struct arena *arena, const struct command *benchmark);

/*
 * Runs one iteration of each benchmark that the filter admits, and tells how that ended and which
 * gave errors. Two links of one program that behave alike give one text. NULL if it did not end
 * well.
 */
const char *gbench_behaviour(struct arena *arena, const struct command *program, const char *filter,
                             double seconds);

struct gbench_result {
    struct results *times; /* of its one case; NULL if there are none, ... */
    const char *complaint; /* ... and then why, or NULL if it wrote nothing */
    bool failed;
};

struct gbench_result gbench_read(struct arena *arena, const char *out,
                                 const struct command *benchmark);

#endif
