/*
 * A trial is the selected modules on their datasets, and what becomes of them. Its three steps go
 * in order: prepare, verify, measure. A kernel's fault is recorded and the trial goes on without
 * that module, so a step fails only when the harness cannot continue, or is interrupted.
 */
#ifndef MEASURE_TRIAL_H
#define MEASURE_TRIAL_H

#include "measure/callgrind.h"
#include "measure/job.h"
#include "plan/outsider.h"
#include "plan/sweep.h"

struct progress {
    /* `fraction` is of this stage, and `later_seconds` a guess at the stages after it. */
    void (*update)(void *context, const char *stage, double fraction, double later_seconds);
    void *context;
};

/* What the ratios will be between. The cases of one comparison are timed close together. */
enum comparison {
    BETWEEN_KERNELS,   /* of one build */
    BETWEEN_BUILDS,    /* of one kernel */
    BETWEEN_REVISIONS, /* of one kernel and build: a base module, and the module that follows it */
};

struct trial_options {
    uint64_t seed;
    size_t rounds; /* 0 to verify only */
    struct slicing slicing;
    bool count_instructions; /* in one round, instead of timing */
    bool whole_processes;    /* time `apply` from start to exit, and these programs beside it: */
    const struct outsider *outsiders;
    size_t outsider_count;
    struct limits limits;
    enum comparison comparison;
    const char *program;  /* how a shell starts boardbench, for the commands that replay a fault */
    struct names sources; /* the options with which those find the same modules */
    const char *command;  /* the whole command line */
    const char *replay;   /* the same, but writing over nothing */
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
    double limit;      /* the items per second that its family says a core cannot pass, or 0 */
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
    size_t input_bytes;
    size_t extra_bytes;
    size_t threads; /* that the kernel was given */
    struct round_times *rounds;
    struct simulation simulation;    /* instead, when instructions are counted */
    bool left_out;                   /* it is another shard's, or has nothing to be compared with */
    size_t peak_bytes;               /* of a whole process, or 0 */
    const struct outsider *outsider; /* in place of the module, among a trial's `outside_cases` */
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
    struct trial_case *outside_cases;
    size_t outside_count;
    size_t rounds_done;
    struct bb_machine machine; /* measured before timing, if a family has a limit */
};

/* Makes every input and its expected checksum. All that the trial holds belongs to the arena. */
bool trial_prepare(struct arena *arena, const struct catalog *selection, struct sweep sweep,
                   struct trial_options options, struct trial *trial, struct bb_failure *failure);

/* Checks each module on edge cases and on every input, and calibrates it if rounds are to follow.
 */
bool trial_verify(struct trial *trial, struct bb_failure *failure);

/* Runs the rounds afresh. After a failure, the first `rounds_done` of them are still good. */
bool trial_time(struct trial *trial, struct bb_failure *failure);

/* Instead of timing, counts one call of each case under callgrind. */
bool trial_count(struct trial *trial, struct bb_failure *failure);

/* Instead of timing calls, has hyperfine time whole processes. It fails as trial_time does. */
bool trial_time_processes(struct trial *trial, struct bb_failure *failure);

/* Equal for the cases of one dataset that are compared with each other. */
size_t trial_group(const struct trial *trial, const struct trial_case *trial_case);

/* Before verifying, leaves out all but every `count`th comparison, from the `index`th (from 1). */
bool trial_keep_shard(struct trial *trial, size_t index, size_t count, struct bb_failure *failure);

/* Whether the case is not left out, skipped, or dropped for a fault. */
static inline bool trial_case_stands(const struct trial_case *trial_case)
{
    return !trial_case->left_out && !trial_case->skipped && !trial_case->module->skipped &&
           !trial_case->module->fault.reason;
}

static inline bool trial_measure(struct trial *trial, struct bb_failure *failure)
{
    if (trial->options.whole_processes)
        return trial_time_processes(trial, failure);
    return trial->options.count_instructions ? trial_count(trial, failure)
                                             : trial_time(trial, failure);
}

#endif
