/* Comparing many pairs of commits, each as the gate would. */
#ifndef WORKFLOWS_COMMIT_PAIRS_H
#define WORKFLOWS_COMMIT_PAIRS_H

#include "git/git_log.h"
#include "workflows/gate.h"

struct commit_pair {
    const char *base;
    const char *head;
    const struct change *only; /* the one case to measure, or NULL for all */
    double divide; /* a ratio: it is enough to know on which side of it they lie; or 0 */
    bool reads_trailers;

    /* The outcome: */
    const char *unbuilt; /* why one of the two cannot be built, or NULL */
    struct changes changes;
    const char *machine;
    struct strings notes;
    struct strings omissions; /* as in a gate's outcome */
    struct strings borrowed;  /* as in a pairing */
};

struct commit_comparer {
    /* Fills in the outcome. A side that does not build is no failure. */
    bool (*compare)(struct arena *arena, const void *context, struct commit_pair *pair,
                    struct bb_failure *failure);
    const void *context;
};

/* A `compare` whose context is a gate_request. It keeps the changes, and not the rounds. */
bool commit_pair_by_gate(struct arena *arena, const void *request, struct commit_pair *pair,
                         struct bb_failure *failure);

/* Builds every part at that commit, and passes over none. */
bool commit_builds_all_parts(const struct gate_request *request, const char *commit,
                             struct bb_failure *failure);

/* Whether the ratio is beyond its threshold, and its interval leaves out 1. */
bool commit_pair_shows_change(const struct change *change);

#endif
