/* Which case is set against which, and how sure the intervals of their ratios are. */
#ifndef MODEL_COMPARISON_H
#define MODEL_COMPARISON_H

#include <stdbool.h>
#include <stddef.h>

/* The chance that an interval may miss the true median: 5%, for 95% confidence. */
#define STANDARD_ALPHA 0.05

/* In results, a base revision's cases are in builds of their own, whose names end in this. */
#define BASE_BUILD_SUFFIX "@base"

/* Two cases of one dataset, by their indices in a plan. */
struct comparison {
    size_t subject;
    size_t baseline;
};

struct confidence {
    double alpha;    /* of one interval; lower than the standard if many are to hold together */
    bool sequential; /* the rounds stopped on what they showed, which calls for wider intervals */
};

#define STANDARD_CONFIDENCE ((struct confidence){STANDARD_ALPHA, false})

#endif
