/* Comparing each commit of a range with the one before it. */
#ifndef WORKFLOWS_HISTORY_H
#define WORKFLOWS_HISTORY_H

#include "stats/chain.h"
#include "workflows/commit_pairs.h"

struct history_request {
    struct commits commits; /* at least two */
    struct commit_comparer comparer;
    size_t shard; /* from 1; both are 1 for the whole */
    size_t shard_count;
    /* Called after each commit, so that nothing that was measured is lost. */
    bool (*save)(const void *context, const struct chain *chain, struct bb_failure *failure);
    const void *context;
    const char *top;       /* of the checkout */
    struct strings inputs; /* files that every comparison rests on: from the top, or absolute */
};

/*
 * Marks the commits of the range as unmeasured whose benchmarks or data have changed since, and
 * returns their number. If `retries`, it does so too for those at which anything failed to
 * build, without counting them.
 */
size_t history_forget(struct arena *arena, struct history_request request, bool retries,
                      struct chain *chain);

/* --accept holds for the steps that an earlier run measured too. */
void history_accept(struct arena *arena, struct strings patterns, const struct chain *chain);

/*
 * Gives the chain a link for each commit, and measures those of this shard that it lacks. Fails if
 * neither the commit that it begins with nor the last of the range can be built and run.
 */
bool history_run(struct arena *arena, struct history_request request, struct chain *chain,
                 struct bb_failure *failure);

#endif
