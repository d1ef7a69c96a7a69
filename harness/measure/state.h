/* An experiment under way, as its backend sees it. Each array matches the plan's. */
#ifndef MEASURE_STATE_H
#define MEASURE_STATE_H

#include "job/worker.h"
#include "measure/experiment.h"

/* Where the expected checksum of a dataset's answers comes from. */
enum expectation {
    FROM_REFERENCE,
    NOT_YET_KNOWN, /* the reference is slow, and no kernel has answered yet */
    FROM_SPOT_CHECK,
};

struct experiment_dataset {
    const struct dataset *dataset;
    struct pool pool;
    struct pool edge_cases; /* its family's */
    uint64_t items;         /* per input */
    uint64_t checksum;      /* of the first input */
    double limit;           /* the items per second that its family says a core cannot pass, or 0 */
    size_t repeats; /* of an expression in one call, of which each is reported as a call; else 1 */
    enum expectation expectation;
    const char *skipped; /* why, or NULL */
    struct strings notes;

    /* Only for a benchmark file's family: */
    struct onefile_input benchmark;
    size_t file_offset;             /* in the store */
    const struct module *reference; /* whose answers are expected; NULL if none could give them */
    bool has_items;                 /* its kernels give their items, and `items` is the mean */
    bool is_random;                 /* its inputs differ */
};

struct fault {
    const char *reason; /* such as "gave a wrong answer on edge case 3"; NULL if there is none */
    const char *detail; /* lines that show the input and the answers; may be empty */
    const char *replay; /* a command */
};

struct experiment_target {
    const struct target *target;
    uint64_t fingerprint;
    size_t code_bytes; /* both 0 if they are not known */
    size_t vector_bits;
    bool is_threaded;
    const char *skipped; /* why, or NULL */
    struct fault fault;
    struct fault differs; /* a base revision's answer that today's reference does not give */
};

struct experiment_case {
    struct experiment_target *target;
    struct experiment_dataset *dataset;
    size_t group;  /* as in the plan */
    size_t block;  /* equal for the cases that take turns and stop together, which are adjacent */
    bool left_out; /* of verifying and measuring alike */
    const char *skipped;            /* why, or NULL */
    enum budget over_budget;        /* if that is why */
    struct pool pool;               /* its dataset's, unless its family's answers may differ */
    const struct module *reference; /* of that pool, for a benchmark */
    size_t private_bytes;           /* that one of its processes holds */
    struct slice_plan plan;
    struct bb_traffic traffic;
    struct result_case result;      /* its rounds so far, and its other figures */
    struct result_round next_round; /* without slices until the backend has taken it */
    void *state;                    /* the backend's */
};

struct experiment {
    struct arena *arena;
    const struct plan *plan;
    struct store *store;
    struct experiment_target *targets;
    struct experiment_dataset *datasets;
    struct experiment_case *cases;
    bool measures; /* and does not only verify */
    size_t cores;  /* that it may use */
    size_t round;  /* the number of those that are finished */
    struct confidence confidence;
    struct bb_machine machine; /* measured before timing, if a family has a limit */
    struct strings notes;      /* about the whole run */
    struct ticker ticker;      /* for the progress of one round */
    void *state;               /* the backend's */
};

/* Whether the case is not left out, skipped, or dropped for a fault. */
static inline bool case_is_active(const struct experiment_case *entry)
{
    return !entry->left_out && !entry->skipped && !entry->target->skipped &&
           !entry->target->fault.reason;
}

/* The active cases that are to be measured, but for those whose partner is not active. */
size_t experiment_cases_to_measure(struct arena *arena, const struct experiment *experiment,
                                   struct experiment_case ***cases);

/* The active cases of one target. */
size_t experiment_cases_of(struct arena *arena, const struct experiment *experiment,
                           const struct experiment_target *target, struct experiment_case ***cases);

/* A worker for that module, with what any task on that dataset needs but for its pool. */
bool dataset_worker(struct arena *arena, const struct experiment *experiment,
                    const struct experiment_dataset *entry, const struct module *module,
                    struct worker **worker, struct bb_failure *failure);

/* The same for a case, with its pool, its threads and its slice plan. */
bool case_worker(struct arena *arena, const struct experiment *experiment,
                 const struct experiment_case *measured, struct worker **worker,
                 struct bb_failure *failure);

/* `says_so` is the descriptor's `threaded`. */
bool module_is_threaded(const struct module *module, bool says_so);

/* What a module gets when so many threads are asked for; 0 asks for one on each core. */
size_t module_threads(const struct experiment *experiment, bool is_threaded, size_t asked);

/* The dataset's own, or else the plan's. */
double experiment_time_budget(const struct experiment *experiment, const struct dataset *dataset);

/* What the inputs leave of the memory budget, for all live processes together. */
size_t experiment_spare_bytes(const struct experiment *experiment);

/* The one round of an exact metric. */
struct result_round round_of_count(struct arena *arena, double cost);

/* Makes every input and its expected checksum, in child processes. */
bool inputs_make(struct experiment *experiment, struct bb_failure *failure);

/* That, for one dataset of a benchmark file's family. */
bool benchmark_inputs_make(const struct experiment *experiment, struct experiment_dataset *entry,
                           struct bb_failure *failure);

/* Gives a case its own kernel's answers, where those of its family may differ. */
bool benchmark_inputs_make_own(const struct experiment *experiment, struct experiment_case *checked,
                               struct bb_failure *failure);

/* Gives the case's pool at least so many inputs, if they differ and their answers can be kept. */
bool benchmark_inputs_enlarge(const struct experiment *experiment,
                              const struct experiment_case *checked, size_t inputs,
                              struct bb_failure *failure);

/* Runs code of the dataset's family in a child process, under the budgets; see base/isolate.h. */
bool inputs_isolate(struct arena *arena, const struct experiment *experiment,
                    const struct dataset *dataset,
                    bool (*work)(const void *context, FILE *out, struct bb_failure *failure),
                    const void *context, struct bb_bytes *kept, struct bb_failure *failure);

/* For such code: the reference's answer, which the caller frees. `place` names the input. */
struct bb_buffer inputs_reference(const struct bb_family *family, struct bb_bytes input,
                                  const char *place);

/* Makes the inputs and checks each module on them. `task` is JOB_VERIFY or JOB_CALIBRATE. */
bool verify_modules(struct experiment *experiment, enum job_task task, struct bb_failure *failure);

#define UNCOUNTED_REASON "it has a malloc or an operator new of its own, whose calls cannot be seen"

/* The same with JOB_VERIFY, for a backend's `prepare`. */
bool verify_only(struct experiment *experiment, struct bb_failure *failure);

/* What a worker's bad outcome means to a person. `dataset` is NULL for the edge cases. No other
 * worker may be alive. */
struct fault fault_describe(const struct experiment *experiment,
                            const struct experiment_case *culprit,
                            const struct experiment_dataset *dataset, const struct worker *worker);

void experiment_collect(const struct experiment *experiment, const struct metric *metric,
                        struct results *results);

#endif
