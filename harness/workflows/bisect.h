/* Finding the commit at which a case's speed changed. */
#ifndef WORKFLOWS_BISECT_H
#define WORKFLOWS_BISECT_H

#include "stats/chain.h"
#include "workflows/commit_pairs.h"

/* The commits from `first` to `last`, and how the case changed over them. */
struct stretch {
    size_t first;
    size_t last;
    struct change change;
    struct commit_pair check; /* of all cases, measured anew once it cannot be halved; or {0} */
};

struct bisection {
    struct commits commits;
    struct commit_pair ends;
    const struct change *followed; /* the case that differs most between the ends, or NULL */
    struct stretch *stretches;     /* together they span the commits */
    size_t stretch_count;
    const struct stretch *step; /* the greatest toward the last commit; NULL if none is clear */
    bool *is_broken;            /* for each commit: it does not build, or the case does not run */
    struct commit_pair *pairs;  /* all that were compared, in order */
    size_t pair_count;
    struct bisection *branch; /* of the merged branch, if a commit there has most of the step */
};

struct bisect_request {
    struct commits commits; /* at least two */
    struct commit_comparer comparer;
    const struct change *followed; /* the case to follow, or NULL to choose */
};

/* Fails if an end does not build. After a failure, the bisection has what was found so far. */
bool bisect_run(struct arena *arena, struct bisect_request request, struct bisection *bisection,
                struct bb_failure *failure);

/* The stretch that has changed most toward the last commit, or NULL if there is none. */
const struct stretch *bisect_greatest(const struct bisection *bisection);

/* Whether the case clearly changed over the stretch, in the same direction as between the ends. */
bool bisect_is_clear(const struct bisection *bisection, const struct stretch *stretch);

/* The commits of the range, each with what was learnt of the case that was followed. */
struct chain bisect_commits(struct arena *arena, const struct bisection *bisection);

/* Where the step is a merge, bisects the branch that it merged, and so on. */
bool bisect_merged_branches(struct arena *arena, struct bisect_request request,
                            struct bisection *bisection, struct bb_failure *failure);

#endif
