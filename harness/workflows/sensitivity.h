/* Trying the gate on changes whose size is known, to learn what this machine can resolve. */
#ifndef WORKFLOWS_SENSITIVITY_H
#define WORKFLOWS_SENSITIVITY_H

#include "build/builder.h"
#include "measure/experiment.h"
#include "stats/changes.h"

/* The caller sets the first three. */
struct sensitivity {
    struct plan_settings settings;
    struct stop_rule rule;
    const struct module *module;
    const struct module *shifted; /* the same code after a harmless edit, or NULL */
    struct catalog selection;     /* of that module alone */
    struct sweep sweep;           /* one dataset */
    size_t trials;                /* so far; each has a seed of its own */
};

/*
 * Copies the module, shifts it, and chooses its dataset. Work is planted as whole calls, so they
 * must be short: the dataset's first setting is halved until they are, unless the user gave it.
 */
bool sensitivity_prepare(struct builder *builder, const struct catalog *selection,
                         struct sweep_request request, struct sensitivity *sensitivity,
                         struct bb_failure *failure);

struct sensitivity_outcome {
    enum verdict verdict;
    double ratio;
    size_t rounds;
};

/*
 * One gate, in which the module makes `percent` more calls than it is credited with. Its base is
 * the copy or, if `is_shifted`, the shifted code.
 */
bool sensitivity_trial(struct sensitivity *sensitivity, size_t percent, bool is_shifted,
                       struct sensitivity_outcome *outcome, struct bb_failure *failure);

#endif
