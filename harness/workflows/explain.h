/* Why two cases that have been measured differ: profile both, and set one against the other. */
#ifndef WORKFLOWS_EXPLAIN_H
#define WORKFLOWS_EXPLAIN_H

#include "stats/explanation.h"
#include "workflows/gate.h"

/* The second module against the first, on each of the datasets that is for both. */
struct plan explain_plan(struct arena *arena, struct plan_settings settings,
                         const struct catalog *pair, struct sweep sweep);

/* The measured change with the greatest difference, a clear one before any other; or NULL. */
struct change *explain_choose(const struct changes *changes);

/* The worst slowdown that fails, among the targets that are not `explained`; or NULL. */
struct change *explain_worst_failure(const struct changes *changes, struct strings explained);

/*
 * For a measured change of those results, which came from `plan`. The explanation belongs to the
 * plan's arena.
 */
bool explain_change(const struct plan *plan, const struct results *results, take_profiles *profile,
                    const struct change *change, struct explanation *explanation,
                    struct bb_failure *failure);

/* The same for a change between two revisions. */
bool explain_gate_change(const struct gate_outcome *outcome, const struct change *change,
                         struct explanation *explanation, struct bb_failure *failure);

#endif
