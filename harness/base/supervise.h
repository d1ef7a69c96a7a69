/* Running a program that may hang, or start others: none of them outlives the call. */
#ifndef BASE_SUPERVISE_H
#define BASE_SUPERVISE_H

#include "base/process.h"

#include <stdatomic.h>

/* In memory shared with a child, which has hung if `allowance` seconds pass without a beat. */
struct heartbeat {
    atomic_size_t beats;
    _Atomic double allowance;
};

static inline void heartbeat_beat(struct heartbeat *heartbeat, double allowance)
{
    heartbeat->allowance = allowance;
    heartbeat->beats++;
}

/* Told a few times a second how far a child has come. {0} is told nothing. */
struct ticker {
    void (*tick)(void *context, double fraction_done);
    void *context;
    bool is_frequent; /* every few milliseconds instead */
};

/* Waits for our only child to end. False if it hung, and was killed. An interrupt kills it too. */
bool supervise_child(struct process *child, const struct heartbeat *heartbeat);

struct supervised {
    bool overdue; /* and so was killed */
    bool succeeded;
    const char *ending;
    double seconds;
    struct bb_bytes out; /* if it was to be kept */
    const char *err;     /* the last of it */
    struct bb_bytes all_errors;
    /* Of a traced run: the greatest sum of the resident peaks of processes that were alive
     * together. It is 0 where tracing is forbidden. */
    size_t peak_bytes;
};

/* Each is called while a process is stopped, and may be NULL. {0} traces nothing. */
struct inspector {
    void (*inspect)(void *context, pid_t id); /* after each exec, and as it exits */
    void *context;
    void (*inspect_call)(void *context, pid_t id); /* before and after each system call */
};

struct launch {
    struct strings words;
    const char *folder; /* to run in; NULL for ours */
    bool keep_out;
    struct inspector inspector;
};

/*
 * Runs the programs at once, allows them about `seconds`, and fills in a `supervised` for each. No
 * other child may be running. A bad exit status is no failure.
 */
bool supervise_together(struct arena *arena, const struct launch *launches, size_t count,
                        double seconds, struct ticker ticker, struct supervised *supervised,
                        struct bb_failure *failure);

#endif
