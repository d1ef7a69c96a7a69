/* Plans of outside programs alone, which have no kernels, builds or datasets of ours. */
#ifndef PLAN_PROGRAMS_H
#define PLAN_PROGRAMS_H

#include "plan/plan.h"

/* Each listed command against the one named `baseline`. Each printed figure is a dataset. */
struct plan plan_commands(struct arena *arena, struct plan_settings settings,
                          struct benchmarks commands, const char *baseline);

struct program_pair {
    const struct command *base; /* NULL for one that is new, and so is only tried */
    const struct command *head;
};

/* Each command or benchmark against itself in the commit `base_revision`, which may be NULL. */
struct plan plan_program_pairs(struct arena *arena, struct plan_settings settings,
                               const struct program_pair *pairs, size_t count,
                               const char *base_revision);

#endif
