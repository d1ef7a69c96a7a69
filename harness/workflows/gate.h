/* The one way to compare two revisions: build both, set aside what is identical, time the rest. */
#ifndef WORKFLOWS_GATE_H
#define WORKFLOWS_GATE_H

#include "workflows/pairing.h"

struct gate_request {
    const char *base; /* a revision, as the user gave it; NULL if the targets come built */
    const char *head; /* the new side's; NULL for the working tree */
    struct gate_part *parts;
    size_t part_count;
    struct pair_choice choice;
    struct strings accept; /* patterns, which hold for every part */
    bool reads_trailers;   /* for more of those */
    struct strings inputs; /* each --data and --suite, some of which are files */
    double threshold;      /* percent, for a part that has none of its own */
    bool strict;           /* whether any part is */

    /*
     * In a search through many commits, each gets today's benchmarks, and a part that cannot be
     * built is passed over, since it may have been added later. If there is a `has_built`, with an
     * entry for each part, that holds only until the part has been built once.
     */
    bool is_search;
    bool *has_built;

    struct progress progress;
    void (*clear_progress)(struct progress progress);
};

struct gate_outcome {
    bool is_built;      /* both sides were, so that a failure has another cause */
    const char *commit; /* the base's */
    const char *head;   /* the new side's; NULL for the working tree */
    const char *machine;
    const char *checksum; /* equal for the shards of one gate */
    struct strings notes;
    struct strings omissions; /* why a search passed parts over: to show, and not to save */
    struct pairing *pairings; /* the changes of each are a stretch of the whole's */
    size_t pairing_count;
    struct changes changes; /* those of a target that may become slower are `accepted` */
};

/*
 * The outcome belongs to `arena`, as do some open files: give each of many comparisons its own.
 * After a failure, the results have the rounds that were finished.
 */
bool gate_compare(struct arena *arena, const struct gate_request *request,
                  struct gate_outcome *outcome, struct bb_failure *failure);

/* Only the first half of that: each pairing has its pairs, built, and knows the identical ones. */
bool gate_build(struct arena *arena, const struct gate_request *request,
                struct gate_outcome *outcome, struct bb_failure *failure);

/* Marks the changes that fail, and returns their number. */
size_t gate_judge(struct arena *arena, const struct gate_request *request,
                  struct gate_outcome *outcome);

/* The pairing that has the change, which is one of the outcome's. */
const struct pairing *gate_pairing_of(const struct gate_outcome *outcome,
                                      const struct change *change);

#endif
