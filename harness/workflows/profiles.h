/* Profiling two cases that have been measured, for each kind of target. */
#ifndef WORKFLOWS_PROFILES_H
#define WORKFLOWS_PROFILES_H

#include "model/results.h"
#include "plan/plan.h"

/* Gives two cases with a `profile`, the baseline's first, in the plan's arena. */
typedef bool take_profiles(const struct plan *plan, struct comparison comparison,
                           const struct result_case *const measured[2],
                           const struct result_case *profiled[2], struct bb_failure *failure);

take_profiles profiles_of_kernels;
take_profiles profiles_of_programs;

#endif
