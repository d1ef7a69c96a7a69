/* Saved runs as a history, in the form that a range of commits has. */
#ifndef STATS_RUN_CHAIN_H
#define STATS_RUN_CHAIN_H

#include "stats/chain.h"
#include "stats/history.h"

/*
 * A path with a link for each run, which goes by its commit if each has another, or else by its
 * name. Each case is set against the last run before that has it, unpaired. There is at least one
 * run.
 */
struct chain chain_of_runs(struct arena *arena, struct history history);

#endif
