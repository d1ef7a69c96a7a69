/*
 * The memory that the harness shares with one process of a kernel's program. The harness fills in a
 * request and sends a byte; the runner does the task, fills in the results and sends a byte back.
 * The runner includes this too, so it needs nothing but the C library.
 */
#ifndef JOB_JOB_H
#define JOB_JOB_H

#include "job/counters.h"
#include "job/pool.h"
#include "onefile/input.h"

#include <limits.h>
#include <stdatomic.h>

enum job_task {
    JOB_DESCRIBE,   /* reads the kernel's descriptor, and runs none of its functions */
    JOB_TRY,        /* one call of a benchmark, for its `facts`; lowers `repeats` to suit it */
    JOB_RECORD,     /* adds a benchmark's answers to the store, as a new `pool` */
    JOB_EDGE_CASES, /* checks every input of the pool, each between guard pages */
    JOB_VERIFY,     /* checks every input of the pool */
    JOB_CALIBRATE,  /* the same, and then finds the slice `plan` */
    JOB_LONG_PASS,  /* times batch after batch, and gives each one's time in `series` */
    JOB_SLICE,      /* times one `slice` */
    JOB_COUNT,      /* the calls of a `slice`, one by one, for callgrind */
    JOB_APPLY,      /* one call, unchecked; the output is its answer */
    JOB_SAMPLE,     /* calls on a timer; the output is the addresses that it found */
};

enum job_outcome {
    JOB_CRASHED, /* what is left when the runner says nothing */
    JOB_DONE,
    JOB_WRONG,    /* the output is the answer */
    JOB_OVERRAN,  /* the kernel wrote outside its buffers */
    JOB_REJECTED, /* it threw, or failed a check of its own: `failure` says which */
    JOB_HUNG,
    JOB_FAILED, /* through no kernel's fault */
};

/* Whose function the runner is in. */
enum job_step { JOB_LOADING, JOB_IN_KERNEL, JOB_IN_STAGE, JOB_IN_COLLECT };

/* How a case is timed: a round has `slices` of `batches` of `calls`. */
struct slice_plan {
    size_t slices;
    size_t batches;
    size_t calls;
    double slice_seconds;    /* by the wall clock, restoring and checking included */
    double call_seconds;     /* the least that was seen */
    double overhead_seconds; /* per call of an empty kernel, in batches of this size */
};

static inline size_t calls_per_slice(struct slice_plan plan)
{
    return plan.batches * plan.calls;
}

static inline size_t calls_per_round(struct slice_plan plan)
{
    return plan.slices * calls_per_slice(plan);
}

/* Calls on the inputs from `first_input` on, after untimed ones on the inputs before it. */
struct slice {
    size_t first_input;
    size_t warming_calls;
    size_t calls;
    size_t planted_calls; /* timed, but not counted as work */
};

/* What some timed calls came to. */
struct timing {
    double seconds; /* by the wall clock, less any time for which the core was lost */
    double cpu_seconds;
    double items; /* as a benchmark gave them; 0 if it did not */
    bool lost_core;
    double counters[COUNTER_COUNT]; /* NaN unless all of it was counted */
};

struct kernel_description {
    char summary[BB_SUMMARY_SIZE];
    char needs[200];
    bool threaded;
    double unit_bytes; /* as its family gives them, or 0 */
};

/* Seconds per item on the edge cases, from which the length of larger calls is guessed. */
struct speed {
    double best;
    double typical;
};

struct allocation_tally {
    bool counted;
    double calls;
    double bytes;
    double peak_bytes;
};

enum { COUNTED_INPUTS = 32 };

/* What verifying finds out besides. */
struct verification {
    size_t input_bytes; /* of one, in the kernel's layout */
    size_t extra_bytes;
    size_t private_bytes; /* the most memory that the process has held, less what it shares */
    bool unverified;      /* a benchmark that lacks its family's answer, or else a check */
    size_t count_count;
    struct {
        char name[NAME_BYTES];
        double values[COUNTED_INPUTS];
    } counts[MOST_COUNTS]; /* of bb_count, on the first inputs */
    struct allocation_tally allocations;
    struct bb_traffic traffic;
    double first_call_ratio; /* above 0 if a first call on an input takes so many later ones */
};

enum { MOST_SERIES = 1 << 16 };

struct job {
    /* For the whole process: */
    char family_path[PATH_MAX]; /* empty for a benchmark */
    int store;                  /* descriptors */
    int socket;
    uint64_t seed;  /* for where the buffers and the stack lie */
    double timeout; /* seconds past its expected time after which a call has hung */
    double time_budget;
    size_t memory_budget;
    size_t cache_bytes;      /* that a batch may fill */
    size_t last_cache_bytes; /* of the last level */
    size_t threads;
    size_t vector_bits; /* the widest that the kernel computes on, or 0 */
    bool unchecked;     /* a wrong answer is no fault */
    bool reads_counters;
    bool counts_allocations; /* after verifying, in one more call */
    bool uses_new;           /* the program calls C++'s operator new */
    struct pool pool;        /* if it is empty, a benchmark has inputs without end, unchecked */
    struct onefile_input benchmark;
    size_t file_offset; /* in the store, of a benchmark's file */
    size_t repeats;     /* of an expression in one call */

    /* The request: */
    enum job_task task;
    double seconds;           /* of a slice to calibrate; or the timed seconds of a long pass */
    double most_shortening;   /* see struct slicing */
    double most_wall_seconds; /* of a long pass */
    double affordable_speed;  /* the seconds per item at which some dataset fits its budget */
    size_t least_inputs;      /* to record */
    struct speed speed;
    struct slice_plan plan;
    struct slice slice;

    /* What is running. The kernel has hung if `allowance` seconds pass without a beat. */
    atomic_size_t beats;
    _Atomic double allowance;
    size_t running_input;
    enum job_step running_step;

    /* The results: */
    enum job_outcome outcome;
    struct timing timing;
    size_t output_size;        /* the output follows the job in its file */
    char skipped[200];         /* why, or empty */
    bool is_too_large;         /* the reason is the memory budget, and not the time budget */
    bool has_answer;           /* after JOB_TRY */
    bool is_unsteady;          /* after JOB_TRY with 2 `least_inputs`: one input gave two answers */
    double refill_seconds;     /* after a long pass: of calls, to get back what the caches lost */
    struct sample_facts facts; /* of a benchmark's last call */
    struct kernel_description description;
    struct verification verification;
    struct bb_failure failure; /* for JOB_FAILED and JOB_REJECTED */
    size_t series_count;
    float series[MOST_SERIES]; /* seconds per call, or per item where a benchmark gives those */
};

#endif
