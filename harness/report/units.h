/* Numbers as people read them: three significant digits and a fitting unit. */
#ifndef REPORT_UNITS_H
#define REPORT_UNITS_H

#include "model/results.h"

const char *units_number(struct arena *arena, double number);    /* 0.987, 12.0, 1230 */
const char *units_time(struct arena *arena, double seconds);     /* 1.23 ns */
const char *units_rate(struct arena *arena, double per_second);  /* 813 M/s */
const char *units_bytes(struct arena *arena, double bytes);      /* none, 27 B, 258 KiB */
const char *units_duration(struct arena *arena, double seconds); /* 45 s, 2 min 5 s */
const char *units_capacity(struct arena *arena, double bytes);   /* 32 KiB, 1.25 MiB */

const char *units_amount(struct arena *arena, double amount); /* 12.0, 4560, 4.56 M */
const char *units_tally(struct arena *arena, double count);   /* the same, but 12 if it is whole */

/* "GB/s" for "byte", "GFLOP/s" for "FLOP", and NULL for any other item. */
const char *units_standard_rate(const char *item);

/* In that unit, or else as units_rate. */
const char *units_throughput(struct arena *arena, double per_second, const char *item);

/* The figure that a command printed, such as "212 MB/s". The cost of a rate is 1 over it. */
const char *units_printed(struct arena *arena, const char *unit, bool is_rate, double cost);

/* A time or a count, as the metric has it. */
const char *units_cost(struct arena *arena, const struct metric *metric, double cost);

/* "3 allocations". For an expression that seldom allocates, "0.31 allocations". */
const char *units_allocations(struct arena *arena, double calls);

/* "1 round" or "15 rounds". */
const char *units_count(struct arena *arena, size_t count, const char *noun);

/* By the regular rules of English: boards, queries, hashes. */
const char *units_plural(struct arena *arena, const char *noun);

/* Such as "1.25×"; a dash for a ratio to a count of 0. */
const char *units_ratio(struct arena *arena, double ratio);

/* With x for × and u for µ, so that a script can search for a figure in any locale. */
const char *units_ascii(struct arena *arena, const char *figure);

#endif
