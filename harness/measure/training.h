/* The run that gives a module of the level pgo its profile. */
#ifndef MEASURE_TRAINING_H
#define MEASURE_TRAINING_H

#include "plan/plan.h"

struct training {
    struct sweep_request
        sweep; /* of the whole command; a module gets what its family knows of it */
    struct plan_settings settings; /* likewise; its seed is that of the inputs that are timed */
};

/*
 * Calls the kernel on other inputs of each dataset, in a process for each that then exits. A
 * kernel's fault is no failure. `context` is a struct training, as for a builder's `train`.
 */
bool training_run(const void *context, const struct module *module, struct bb_failure *failure);

#endif
