/* The processes that stand for a trial's cases: their input files, their words, their first run. */
#ifndef MEASURE_PROCESSES_ENTRANTS_H
#define MEASURE_PROCESSES_ENTRANTS_H

#include "measure/trial.h"

struct entrant {
    struct trial_case *trial_case;
    struct names words;
};

/* The processes on one dataset. */
struct heat {
    struct entrant *entrants;
    size_t count;
};

/*
 * Gives a heat for each dataset, and the trial its outside cases. Each process is run once for its
 * answer and its pace, and once for its memory. An outside program that does not succeed is a
 * failure.
 */
bool entrants_prepare(struct trial *trial, struct heat **heats, struct bb_failure *failure);

/* Drops a kernel whose process misbehaved. For an outside program, fails instead. */
bool entrants_drop(struct trial *trial, const struct entrant *entrant, const char *reason,
                   const char *detail, struct bb_failure *failure);

#endif
