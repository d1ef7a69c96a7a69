/* The shape of a run: which of its datasets form sweeps, and which deserve a close look. */
#ifndef ANALYSIS_OUTLINE_H
#define ANALYSIS_OUTLINE_H

#include "results/results.h"

struct stop {
    const struct result_dataset *dataset;
    const char *label; /* the setting's value */
    double x;          /* the same as a number, or else its place among the stops */
};

/* Datasets that differ in one setting. Some module has times on two of them. */
struct course {
    const char *key;
    struct stop *stops; /* by rising x */
    size_t count;
    bool numeric;
    bool incidental;     /* just two stops, each of which lies on a longer course */
    bool has_parallel;   /* it is not the one chief course of its family along that key */
    struct names builds; /* those that have such a module */
};

enum prominence {
    PROMINENCE_NONE,   /* it has no cases to show */
    PROMINENCE_STOP,   /* one of many, and a course shows it */
    PROMINENCE_RANKED, /* worth a ranking */
    PROMINENCE_MAIN,   /* stands for its family */
};

struct outline {
    struct course *courses;
    size_t course_count;
    enum prominence *prominence; /* of each dataset */
};

/* Leaves out hidden cases. */
struct outline outline_results(struct arena *arena, const struct results *results);

/* On how many of the stops the kernel has times in that build. */
size_t course_coverage(const struct course *course, const char *kernel, const char *build);

/* Of the builds with the most points on the course, the one that is fastest over all of them. */
const char *course_best_build(struct arena *arena, const struct course *course);

#endif
