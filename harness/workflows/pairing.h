/* The steps by which one part of a gate is compared, whatever its kind. */
#ifndef WORKFLOWS_PAIRING_H
#define WORKFLOWS_PAIRING_H

#include "workflows/kind.h"

/* Which pairs and cases a gate wants, and which of them its parts have had so far. */
struct pair_choice {
    struct strings patterns;   /* of names; none for all */
    const struct change *only; /* the one case, or NULL for all */
    size_t shard;              /* from 1; 0 for the whole */
    size_t shard_count;

    struct name_index pairs; /* of all shards, in the order by which they are shared out */
    struct name_index cases;
};

/* Fails on a filter that is no regular expression. It may be NULL. */
bool pairing_check_filter(const char *filter, struct bb_failure *failure);

/* Gets and builds the project's trees, and lists the targets of both. */
bool pairing_list(struct pairing *pairing, struct bb_failure *failure);

/* Leaves only the pairs that are wanted. */
void pairing_choose(struct pairing *pairing, struct pair_choice *choice);

/* Plans the pairs that are to be run, less the cases that an earlier part has. */
bool pairing_plan(struct pairing *pairing, struct pair_choice *choice, struct bb_failure *failure);

/* How many comparisons the plan is to make. */
size_t pairing_comparison_count(const struct pairing *pairing);

/* Runs the plan, and gives every pair its changes. */
bool pairing_measure(struct pairing *pairing, struct stop_rule rule, struct bb_failure *failure);

#endif
