/* What the runner does for each task of job/job.h. A case over a budget is marked as skipped. */
#ifndef RUNNER_TASKS_H
#define RUNNER_TASKS_H

#include "runner/batch.h"

void task_try(void);
void task_record(void);
void task_edge_cases(void);
void task_verify(void); /* and JOB_CALIBRATE */
void task_long_pass(void);
void task_slice(void);
void task_count(void);
void task_apply(void);
void task_sample(void);

/*
 * The slice plan of a case whose call has just taken about `call_seconds`, and `whole_seconds` with
 * its own set-up. It leaves the number of slices to the harness.
 */
struct slice_plan calibrate(double call_seconds, double whole_seconds);

/* Marks the case as skipped, after a batch that did not fit. */
void skip_for_memory(void);

#endif
