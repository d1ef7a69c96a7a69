/* A batch is the unit of all the runner's work: restore some inputs, time their calls, check them.
 */
#ifndef RUNNER_BATCH_H
#define RUNNER_BATCH_H

#include "runner/runner.h"

struct batch {
    size_t calls;
    double expected_seconds; /* far past this, the harness takes it for a hang */
    bool fenced;
    struct allocation_tally *allocations; /* where to count them, which spoils the times; or NULL */

    struct timing timing; /* the calls alone; a run adds to it */
    double whole_seconds; /* of the last run, with the set-up that a benchmark does itself */
};

/*
 * Runs the batch on the next inputs. False if it would pass the memory budget. If the kernel is at
 * fault, it ends the process.
 */
bool batch_run(struct batch *batch);

/* So many calls in batches of the job's plan, which must fit. It adds to `timing`. */
void batch_run_planned(size_t calls, struct timing *timing);

/* The seconds that so many calls take of an empty kernel, timed as the real one is. */
double batch_overhead(size_t calls);

/* Whether the kernel is a benchmark's body, which does its own set-up and times one block. */
bool batch_times_itself(void);

/* The number of the input that lies so many calls before that one, going round the pool. */
size_t batch_input_before(size_t input, size_t calls);

#endif
