/* A results file, read. All that comes after measuring works from this alone. */
#ifndef MODEL_RESULTS_H
#define MODEL_RESULTS_H

#include "base/strings.h"
#include "model/claim.h"
#include "model/comparison.h"
#include "model/metric.h"
#include "model/profile.h"

#define RESULTS_FORMAT 1

/* Where results come from, and what follows from that. */
struct origin {
    const char *tool;
    const char *round; /* its word for one sample */
    const char *cases; /* its word for what it times */
    const char *item;  /* its word for one call, where no family names the item */
    bool paired;       /* round k of one case was taken in turn with round k of another */
    bool has_families; /* cases are kernels in builds; otherwise they go by their own names */
};

extern const struct origin ORIGIN_OURS;
extern const struct origin ORIGIN_GOOGLE;
extern const struct origin ORIGIN_HYPERFINE;
extern const struct origin ORIGIN_NANOBENCH;

struct result_build {
    const char *name;
    const char *compiler;
    const char *level;
    const char *version;
    const char *flags;
};

struct result_round {
    double cost; /* per call */
    const double *slices;
    size_t slice_count; /* at least 1 */
    double cpu_cost;
    size_t disturbed_slices; /* that lost the core, and were counted by CPU time */
    double cycles;           /* these three are per call, and 0 without hardware counters */
    double instructions;
    double branch_misses;
    size_t placement;      /* its number, in a round of one placement */
    bool has_cache_misses; /* hardware counters gave these two, per call: */
    double cache_misses;
    double last_level_misses;
    /* Total cost over total work at each placement; `cost` is their median (stats/speedup.h). */
    const double *placement_costs;
    size_t placement_count; /* 0 if it has slices alone */
};

/* What one call asked of the allocator. */
struct allocations {
    bool counted;
    double calls;
    double bytes;
    double peak_bytes; /* the most of those that were held at once */
};

/* A figure that a benchmark gives of itself, of which less is better. */
struct result_count {
    const char *name;
    double value;
    double low; /* the 95% interval of its mean over the inputs; both 0 if it does not vary */
    double high;
};

struct result_case {
    const struct result_dataset *dataset;
    const char *name;
    const char *kernel;
    const struct result_build *build;
    const char *fingerprint; /* NULL for an outside program */
    double extra_bytes;      /* the greater of what it declares and the peak of its allocations */
    double overhead_seconds; /* per call */
    struct result_round *rounds; /* from round 0 on, without gaps */
    size_t round_count;          /* at least 1 */
    bool exact; /* instructions were counted, and these were simulated, per call: */
    double branch_misses;
    double cache_misses;
    double last_level_misses;
    double iterations;  /* the calls timed, in all rounds */
    double input_bytes; /* of one input in the kernel's layout, or 0 if that is not known */
    double limit; /* the items per second of only moving its input, or 0 if the dataset's is less */
    double threads;          /* what the kernel was given */
    double peak_bytes;       /* the most that a whole process held in any round, or 0 */
    double code_bytes;       /* of its module, or 0 if that is not known */
    double vector_bits;      /* of the widest vector instructions there, or 0 */
    const char *source;      /* the kernel's text, or NULL */
    const char *conf_flags;  /* what its build.conf adds after the build's flags, or NULL */
    bool unverified;         /* an outside program: it stands in the ranking of every build */
    bool hidden;             /* not to be shown, though it may serve as a baseline */
    const char *revision;    /* the commit that its code came from, or NULL */
    size_t disturbed_slices; /* in all rounds */
    const char *remark;      /* a caution about its times, or NULL */

    size_t placements;           /* how many it has */
    double placement_spread;     /* the slowest one's time over the fastest's, or 0 if unknown */
    double placement_spread_low; /* the least that the spread can be, given the noise */

    const char *printed_unit; /* of a figure that a command printed, perhaps ""; else NULL */
    bool is_rate;             /* its costs are 1 over the printed figures */

    struct allocations allocations;
    struct result_count *counts; /* on its first input */
    size_t count_count;
    bool unchecked;                /* a benchmark that lacks its family's answer, or else a check */
    const struct profile *profile; /* only from an experiment that profiles, or NULL */

    /* Only in other tools' files: */
    const char *labelled;  /* the name that it would have beside a namesake, or NULL */
    const char *aggregate; /* "median" or "mean" if its one round is that, for want of the rest */
    double deviation;      /* the standard deviation that the file gives, or 0 */
    bool cpu_time_counts;  /* one thread, and not timed by the wall or by hand at its own wish */
};

struct result_dataset {
    const char *family;
    const char *name;
    struct strings keys; /* of its settings */
    struct strings values;
    const char *source;   /* as given to --data, or NULL */
    const char *checksum; /* of its first input */
    const char *item;
    double items; /* per call */
    double limit; /* the items per second that one core cannot pass, or 0 */
    const char *baseline;
    struct json_t *settings; /* as a file has them, with numbers as numbers; may be NULL */
    size_t inputs;           /* that take turns in its slices */
    size_t edge_cases;       /* of its family, on which each module was verified too */
    bool spot_checked;       /* the reference was too slow to check its answers whole */
    struct strings notes;
    struct result_case *cases;
    size_t case_count;
};

enum budget { BUDGET_NONE, BUDGET_TIME, BUDGET_MEMORY, BUDGET_COUNT };

/* A module or a case without times. */
struct result_unmeasured {
    const char *family;
    const char *kernel;
    const char *build;
    const char *reason;
    const char *dataset; /* the label of a skipped case's; NULL for a whole module */
    const char *detail;  /* for a failed module, else NULL */
    const char *replay;
    enum budget over_budget; /* which one a skipped case passed, unless a named suite set it */
};

/* A comparison of the plan. Each side has either times, or a reason why not, or neither. */
struct result_comparison {
    const struct result_case *subject;
    const struct result_case *baseline;
    const struct result_unmeasured *subject_missing;
    const struct result_unmeasured *baseline_missing;
    const char *baseline_differs; /* where a base revision's answer is not today's, or NULL */
    const char *baseline_answer;  /* lines that show how */
    bool answers_must_agree;      /* there is no reference to say which of the two is right */
};

struct result_cache {
    const char *name; /* L1 */
    double bytes;
};

/* Any of it may be NULL or 0. */
struct result_machine {
    const struct json_t *context; /* all of Google Benchmark's */
    const char *date;
    const char *host;
    double cpus;
    double megahertz;
    struct result_cache *caches; /* for data */
    size_t cache_count;
    double gates_per_second; /* these three as in struct bb_machine */
    double gate_inputs;
    double bytes_per_second;
};

struct results {
    const struct origin *origin;
    const char *path; /* for messages */
    const char *name; /* short, from the file's path */
    const struct metric *metric;
    struct result_machine machine;
    const char *command; /* these three may be NULL */
    const char *version;
    const char *revision;
    const char *cpu;
    struct strings modules; /* FAMILY/KERNEL/BUILD, with figures or not */
    uint64_t seed;
    size_t rounds; /* the most that any case has */
    struct confidence confidence;
    bool partial; /* the run was stopped early */
    double threshold;
    const char *baseline_build; /* or NULL */
    struct result_build *builds;
    size_t build_count;
    struct result_dataset *datasets; /* those of one family are adjacent */
    size_t dataset_count;
    struct result_unmeasured *skipped;
    size_t skipped_count;
    struct result_unmeasured *failed;
    size_t failed_count;
    struct strings notes; /* about the whole run, a sentence each */
    struct claim *claims; /* those that these cases bear on */
    size_t claim_count;

    /* Only from a file: */
    bool is_judged; /* these are the samples behind a saved verdict, and no ranking */
    size_t missing_shards;
    const char *program;      /* the file name of a Google Benchmark program, or NULL */
    const char *program_path; /* as it was started, with forward slashes */
    bool divides_by_threads;  /* its real times, as Google Benchmark did before 1.9.0 */

    /* Only from an experiment, and not from a file: */
    struct result_comparison *comparisons;
    size_t comparison_count;
    struct strings fingerprints; /* of the `modules` */
    struct strings commands;     /* a name and a command line for each outside program */
    const char *executable;
    const char *program_revision;
    size_t shard; /* from 1; 0 for a whole run */
    size_t shard_count;
};

/* Whether a number can be a cost or a count: above 0, and such that no ratio of two overflows. */
static inline bool results_plausible(double number)
{
    return number > 1e-30 && number < 1e30;
}

/* The file's name without its ending or, for a results.json, the name of its folder. */
const char *results_name(struct arena *arena, const char *path);

struct strings results_builds(struct arena *arena, const struct results *results);

/* The family's kernels that have times, hidden ones too, without the family's name. */
struct strings results_kernels(struct arena *arena, const struct results *results,
                               const char *family);

/* The case of that kernel and build, or NULL if it has no times or is hidden. */
const struct result_case *results_find(const struct result_dataset *dataset, const char *kernel,
                                       const char *build);

/* How many of its cases are not hidden. */
size_t results_shown(const struct result_dataset *dataset);

/* The value of the dataset's setting, or NULL if it has no such setting. */
const char *results_value(const struct result_dataset *dataset, const char *key);

/* The name and the settings, such as "soup size=256 density=0.5 generations=1". */
const char *results_label(struct arena *arena, const struct result_dataset *dataset);

/* FAMILY/KERNEL/BUILD, with which the name of one of our cases begins. */
const char *results_module_name(struct arena *arena, const struct result_case *measured);

/* The same for what has no times, or else another tool's name for it. */
const char *results_unmeasured_name(struct arena *arena, const struct results *results,
                                    const struct result_unmeasured *entry);

/* Whether their fingerprints are known, and equal. */
bool results_same_code(const struct result_case *one, const struct result_case *other);

/* NULL if the case has none of that name. */
const struct result_count *results_find_count(const struct result_case *measured, const char *name);

#endif
