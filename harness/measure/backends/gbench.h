/* The first run of each benchmark of a Google Benchmark program. */
#ifndef MEASURE_BACKENDS_GBENCH_H
#define MEASURE_BACKENDS_GBENCH_H

#include "measure/gbench.h"
#include "measure/state.h"

/* Runs each case briefly, as the project linked it, and drops those that go wrong. */
bool gbench_cases_try(struct experiment *experiment, struct bb_failure *failure);

#endif
