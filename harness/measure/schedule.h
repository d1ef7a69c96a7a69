/* How many calls each process of a round makes, and in how many slices. */
#ifndef MEASURE_SCHEDULE_H
#define MEASURE_SCHEDULE_H

#include "measure/state.h"

/* For one process of a case. Each slice has the batches and calls of the case's plan. */
struct schedule {
    size_t slices;
    size_t settling_calls; /* untimed, before the first slice */
    size_t warming_calls;  /* untimed, before each slice: at least so many */
    bool is_from_start;    /* its calls hold the rare ones only if they begin at the first input */
};

/*
 * Gives a schedule for each case of the plan, once they have been calibrated, and completes their
 * slice plans. It takes the long passes, and may enlarge a benchmark's pool.
 */
bool schedules_make(struct experiment *experiment, struct schedule **schedules,
                    struct bb_failure *failure);

#endif
