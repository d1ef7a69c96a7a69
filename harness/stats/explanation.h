/* Where two cases differ: their profiles, set against each other. */
#ifndef STATS_EXPLANATION_H
#define STATS_EXPLANATION_H

#include "stats/cause.h"
#include "stats/statistics.h"

enum { OLD, NEW, SIDES };

/* A function or a line of source, on either side or on both. */
struct part {
    const char *function;
    const struct profile_line *lines[SIDES]; /* NULL on a side that lacks it, and for a function */
    struct costs costs[SIDES];
    double seconds[SIDES]; /* per call: its share of the samples, of the case's time */
    /* New less old: in instructions if nothing was timed, and otherwise in seconds, by the counts
     * where they account for the difference and else by the samples. 0 if it is only noise. */
    double change;
};

/* The greatest change, either way, comes first. */
struct parts {
    struct part *items;
    size_t count;
};

struct explanation {
    const struct metric *metric;
    const char *dataset; /* its label */
    struct figures figures[SIDES];
    struct estimate ratio; /* of the metric, new over old */
    enum verdict verdict;  /* of the new side */
    bool is_counted;       /* the parts have counts, and not only samples */
    bool times_itself;     /* it may run for a fixed period, whatever its speed */
    struct parts functions;
    struct parts lines;
    struct strings notes;
};

/* The line as the new side has it, or else as the old. */
const struct profile_line *part_line(const struct part *part);

/* Fills in the functions and the lines. The figures must be there already. */
void explanation_compare(struct arena *arena, const struct profile *old, const struct profile *new,
                         struct explanation *explanation);

/* The part that grew most, in that function unless it is NULL; NULL if none grew. */
const struct part *parts_most_grown(struct parts parts, const char *function);

#endif
