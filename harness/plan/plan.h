/* A plan says what an experiment is to measure: targets, on datasets, and against what. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "base/progress.h"
#include "model/comparison.h"
#include "plan/command.h"
#include "plan/sweep.h"

/* The thing that is timed, at a revision. It is a module, or else a command. */
struct target {
    const struct family *family;
    const char *name;
    const struct build *build;
    const char *revision; /* the commit that its code came from */
    bool is_base;         /* an earlier revision, which is timed even if its answers differ */
    const struct module *module;
    const struct command *command;
    size_t planted_percent; /* more calls that are timed but not counted, as a known slowdown */
};

/* Whether its family says which answer is right. Otherwise its base's is the only one to go by. */
static inline bool target_has_reference(const struct target *target)
{
    return target->module && !target->family->benchmark;
}

struct plan_case {
    size_t target;
    size_t dataset;
    size_t group;     /* equal for cases that are compared, directly or through others */
    bool verify_only; /* it has nothing to be compared with */
    bool left_out;    /* it is another shard's */
};

struct limits {
    double timeout;       /* seconds past its expected time after which a call has hung */
    double time_budget;   /* seconds per call */
    size_t memory_budget; /* bytes per case */
};

/* The length of a slice. A case takes `most` in a round, or down to `least` if they run long. */
struct slicing {
    double seconds;
    size_t most;
    size_t least;
    /* The share of a slice that is left out where restoring and checking far outweigh the calls,
     * so that its partner is not milliseconds away. */
    double most_shortening;
};

/* What holds for a whole plan. */
struct plan_settings {
    uint64_t seed;
    double threshold; /* for verdicts, as a share: 0.02 */
    struct limits limits;
    struct progress progress;
    struct strings baselines;   /* full names of kernels, at most one per family */
    const char *baseline_build; /* or NULL */

    /* For the results, and for the commands that replay a fault: */
    const char *executable;
    const char *program_revision;
    struct strings own_kernels; /* the full names of those that did not come with the program */
    const char *revision;       /* of the user's code; the program's if there is none */
    const char *program;        /* how a shell starts boardbench */
    struct strings sources;     /* the options with which it finds the same modules */
    const char *command;        /* the whole command line */
    const char *replay;         /* the same, but writing over nothing */
};

struct plan {
    struct arena *arena;
    struct plan_settings settings;
    struct slicing slicing;
    /* Each comparison is of two revisions, which take turns and stop on their own. Otherwise all
     * the cases of a dataset take turns, and stop together. */
    bool in_pairs;
    size_t shard; /* from 1; 0 for a whole run */
    size_t shard_count;

    const struct build **builds;
    size_t build_count;
    struct target *targets;
    size_t target_count;
    const struct dataset *datasets;
    size_t dataset_count;
    struct plan_case *cases; /* in the order of their datasets */
    size_t case_count;
    struct comparison *comparisons;
    size_t comparison_count;
};

/* Stands in for the build of a program that we did not compile. */
extern const struct build BUILD_OUTSIDE;

/* A plan with those datasets, and a target for each of the modules, but no cases. */
struct plan plan_start(struct arena *arena, struct plan_settings settings,
                       const struct catalog *modules, struct sweep sweep);

/* These two return the index of what they add. */
size_t plan_add_target(struct plan *plan, struct target target);
size_t plan_add_case(struct plan *plan, size_t target, size_t dataset);

void plan_compare(struct plan *plan, size_t subject, size_t baseline);

/* The name of the kernel that the others on this dataset are ranked against. */
const char *plan_baseline(const struct plan *plan, const struct dataset *dataset);

/*
 * Every module and command on each dataset that is for it. A module is compared with the baseline
 * kernel in its own build or, if there is a baseline build, with its own kernel in that.
 */
struct plan plan_ranking(struct arena *arena, struct plan_settings settings,
                         const struct catalog *modules, struct sweep sweep,
                         const struct command *commands, size_t command_count);

/*
 * Each of the modules against the one of the same index in `bases`, from the commit `revision`.
 * Where that is NULL, the module is only verified.
 */
struct plan plan_revisions(struct arena *arena, struct plan_settings settings,
                           const struct catalog *modules, const struct module *const *bases,
                           const char *revision, struct sweep sweep);

/* Leaves out all but every `count`th group of cases, from the `index`th (from 1). */
bool plan_keep_shard(struct plan *plan, size_t index, size_t count, struct bb_failure *failure);

#endif
