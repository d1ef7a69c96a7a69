/*
 * The runner's side of boardbench.h. A body runs whole while it is staged, and starts and stops the
 * clock itself. An expression's loop is timed like any kernel's call.
 */
#ifndef RUNNER_BENCHMARK_H
#define RUNNER_BENCHMARK_H

#include "boardbench_family.h"

/* Its input is a size_t: the number of one of the job's inputs. It fills in the job's `facts`. */
extern const struct bb_family BENCHMARK_FAMILY;

bool benchmark_is_expression(const void *kernel);

/* A kernel of that kind which does nothing, to show what timing itself costs. */
const void *benchmark_empty_kernel(bool is_expression);

#endif
