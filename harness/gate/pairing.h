/*
 * The gate's timing and verdicts: a trial whose modules come in pairs, each base module just before
 * the one that is measured against it. `calibrate` goes through the very same steps.
 */
#ifndef GATE_PAIRING_H
#define GATE_PAIRING_H

#include "analysis/changes.h"
#include "results/write.h"

/* The base module for `head`: the same kernel and build, from another file. */
const struct module *pairing_base(struct arena *arena, const struct module *head, const char *path);

/* Turns a run's options into a gate's. */
struct trial_options pairing_options(struct trial_options options);

/*
 * After verification: leaves out cases without a partner, and gives partners one pace, so that they
 * run on the same inputs. Sets the rounds to `rounds` or, for 0, to the fewest whose corrected
 * interval discards three at each end. Returns the number of comparisons.
 */
size_t pairing_match(struct trial *trial, size_t rounds);

/* After measuring: adds a change for each pair, and for each module or case that has no figures. */
bool pairing_judge(struct arena *arena, const struct trial *trial, struct run_facts facts,
                   size_t comparisons, struct changes *changes, struct bb_failure *failure);

#endif
