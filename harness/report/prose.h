/* The words that charts and reports share. */
#ifndef REPORT_PROSE_H
#define REPORT_PROSE_H

#include "model/results.h"
#include "stats/statistics.h"

/* The kernel's name, which says so if it is unverified. */
const char *prose_kernel(struct arena *arena, const struct result_case *measured);

/* The same in our own results, and the whole name in another tool's. */
const char *prose_case(struct arena *arena, const struct results *results,
                       const struct result_case *measured);

/* "life: " to go before a sentence, or "" if the results show no other family. */
const char *prose_family(struct arena *arena, const struct results *results,
                         const struct result_dataset *dataset);

/* "life: soup size=256". */
const char *prose_dataset(struct arena *arena, const struct result_dataset *dataset);

/*
 * The dataset's name and settings, but for those that are left out. The name "random", which every
 * benchmark file's generator has, is left out too, unless the family has datasets of another.
 */
const char *prose_settings(struct arena *arena, const struct results *results,
                           const struct result_dataset *dataset, struct strings left_out);

/* Adds a sentence, or a part of one, to the list. */
__attribute__((format(printf, 3, 4))) void prose_add(struct arena *arena, struct strings *list,
                                                     const char *format, ...);

/* "a, b, and 3 more", with up to `most` names. */
const char *prose_first_few(struct arena *arena, struct strings names, size_t most);

/* "a, b and c". */
const char *prose_list(struct arena *arena, struct strings names);

/* What case_cost is the cost of, such as "cell update" or "process". `dataset` may be NULL. */
const char *prose_item(const struct results *results, const struct result_dataset *dataset);

/* "4.56 to 4.80", or "" if there is no interval. */
const char *prose_interval(struct arena *arena, struct estimate ratio);

/* The verdict's name; but counts are "fewer" and "more", where times are faster and slower. */
const char *prose_verdict(bool is_count, enum verdict verdict);

/* "speedup over marker"; but of counts, "times fewer instructions than marker". */
const char *prose_speedup_over(struct arena *arena, const struct metric *metric,
                               const char *baseline);

/* "+2.5%" for 1.025. */
const char *prose_change(struct arena *arena, double ratio);

/* "is 4.73 times as fast as marker (95% interval 4.56 to 4.80)", or what the verdict allows. */
const char *prose_comparison(struct arena *arena, const struct results *results,
                             const struct result_case *measured, const struct result_case *other,
                             const char *other_name);

/* The CPU and the compilers of those builds, or the tool and its host. */
const char *prose_machine(struct arena *arena, const struct results *results,
                          struct strings builds);

/* "L1 32 KiB, L2 1 MiB". */
const char *prose_caches(struct arena *arena, const struct result_machine *machine);

/* "8 to 69 rounds", of the cases that are shown. */
const char *prose_rounds(struct arena *arena, const struct results *results);

/* A sentence on what the figures and their intervals are. */
const char *prose_method(struct arena *arena, const struct results *results);

/* A sentence on programs that have one history, or NULL if they have one file name too. */
const char *prose_programs(struct arena *arena, struct strings programs);

/*
 * A sentence on how near the fastest case on one thread is to its limit, or NULL. A second one
 * follows for the fastest in the largest layout, if that layout has a lower limit.
 */
const char *prose_limit(struct arena *arena, const struct results *results,
                        const struct result_dataset *dataset);

#endif
