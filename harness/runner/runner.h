/*
 * The runner is the `main` of every kernel's program: a small library that needs only the C
 * library. It does what its job asks, for one kernel on one pool, and so has one state.
 */
#ifndef RUNNER_RUNNER_H
#define RUNNER_RUNNER_H

#include "job/job.h"
#include "runner/workspace.h"

struct runner {
    struct arena arena;
    struct job *job;
    int descriptor; /* of the job */
    void *store;
    struct bb_family family;
    struct bb_kernel head;
    const void *kernel; /* the family's contract struct */
    bool is_benchmark;
    bool is_empty; /* `kernel` stands in for the real one, so its answers mean nothing */
    struct workspace *workspace;
    struct counters counters;
    size_t next_input;
    struct bb_buffer staged;
    struct bb_buffer answer; /* the last one collected */
};

extern struct runner runner;

/* Tells the harness that the kernel is about to run, and for how long. */
void runner_announce(double expected_seconds);

/* Hands the bytes to the harness, as the task's output. */
void runner_output(struct bb_bytes bytes);

/* Ends the process with that outcome, handing over the last answer. */
_Noreturn void runner_abort(enum job_outcome outcome);

/* The same with a reason: for JOB_REJECTED, what the kernel did; for JOB_FAILED, what else. */
__attribute__((format(printf, 2, 3))) _Noreturn void runner_fail(enum job_outcome outcome,
                                                                 const char *format, ...);

/* The most memory that this process has held, less what it shares with others. */
size_t runner_private_bytes(void);

#endif
