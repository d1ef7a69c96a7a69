/* The figures that a program prints about itself, found by the user's regular expression. */
#ifndef FORMATS_PRINTED_H
#define FORMATS_PRINTED_H

#include "base/name_index.h"

struct printed_figure {
    double value;     /* without the prefix of its unit: 2e6 for 2 MB/s */
    const char *unit; /* likewise, as "B/s" or "s"; "" if the pattern has no group for it */
};

/* Starts as {0}. */
struct printed_figures {
    struct name_index names;      /* LABEL/GROUP, less the parts that there are not */
    struct printed_figure *items; /* for each name */
    size_t count;
};

/* Fails unless the pattern is valid and has a group for a figure. `option` names it. */
bool printed_check(struct arena *arena, const char *option, const char *pattern,
                   struct bb_failure *failure);

/*
 * Adds what a checked pattern finds in each line of the text. The group `name` labels a match, and
 * `unit` scales it. Each other named group is a figure or, with none, the first unnamed one is. A
 * later figure replaces an earlier one of its name. What is not a number from 0 up is no figure.
 */
void printed_find(struct arena *arena, const char *pattern, struct bb_bytes text,
                  struct printed_figures *figures);

#endif
