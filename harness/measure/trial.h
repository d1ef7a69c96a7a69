/*
 * A trial is the selected modules on their datasets, and what becomes of them. Its three steps go
 * in order: prepare, verify, time. A kernel's fault is recorded and the trial goes on without that
 * module, so a step fails only when the harness cannot continue, or is interrupted.
 */
#ifndef MEASURE_TRIAL_H
#define MEASURE_TRIAL_H

#include "measure/job.h"
#include "plan/sweep.h"

struct progress {
    /* `fraction` is of this stage, and `later_seconds` a guess at the stages after it. */
    void (*update)(void *context, const char *stage, double fraction, double later_seconds);
    void *context;
};

struct trial_options {
    uint64_t seed;
    size_t rounds; /* 0 to verify only */
    struct limits limits;
    bool compare_builds; /* ratios will be between the builds of a kernel, not the other way */
    const char *program; /* how a shell starts boardbench, for the commands that replay a fault */
    const char *command; /* the whole command line */
    struct progress progress;
};

/* Where the expected checksum of a dataset's answers comes from. */
enum expectation {
    FROM_REFERENCE,
    NOT_YET_KNOWN, /* the reference is slow, and no kernel has answered yet */
    FROM_SPOT_CHECK,
};

struct trial_dataset {
    const struct dataset *dataset;
    struct pool pool;
    uint64_t items;    /* per input */
    uint64_t checksum; /* of the first input */
    enum expectation expectation;
    const char *skipped; /* why, or NULL */
    const char *note;    /* what a reader should know about the pool, or NULL */
};

struct fault {
    const char *reason; /* such as "gave a wrong answer on edge case 3" */
    const char *detail; /* lines that show the input and the answers; may be empty */
    const char *replay; /* a command */
};

struct trial_module {
    const struct module *module;
    uint64_t fingerprint;
    struct pool edge_cases;
    const char *skipped; /* why, or NULL */
    struct fault fault;  /* its reason is NULL if there is none */
};

struct trial_case {
    struct trial_module *module;
    struct trial_dataset *dataset;
    const char *skipped; /* why, or NULL */
    struct pace pace;
    size_t extra_bytes;
    struct round_times *rounds;
};

struct trial {
    struct arena *arena;
    struct trial_options options;
    const struct catalog *selection;
    struct store *store;
    struct trial_module *modules; /* one for each of the selection's */
    struct trial_dataset *datasets;
    size_t dataset_count;
    struct trial_case *cases; /* by dataset */
    size_t case_count;
    size_t rounds_done;
};

/* Makes every input and its expected checksum. All that the trial holds belongs to the arena. */
bool trial_prepare(struct arena *arena, const struct catalog *selection, struct sweep sweep,
                   struct trial_options options, struct trial *trial, struct bb_failure *failure);

/* Checks each module on edge cases and on every input, and calibrates it if rounds are to follow.
 */
bool trial_verify(struct trial *trial, struct bb_failure *failure);

/* Runs the rounds. After a failure, the first `rounds_done` of them are still good. */
bool trial_time(struct trial *trial, struct bb_failure *failure);

/* Whether the case is neither skipped nor dropped for a fault. */
static inline bool trial_case_stands(const struct trial_case *trial_case)
{
    return !trial_case->skipped && !trial_case->module->skipped &&
           !trial_case->module->fault.reason;
}

#endif
