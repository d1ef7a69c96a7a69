/*
 * The kinds of target, and what two revisions of one have between them while they are compared.
 * Each kind is a file in kinds/. All that is the same for every kind is in pairing.c.
 */
#ifndef WORKFLOWS_KIND_H
#define WORKFLOWS_KIND_H

#include "git/make.h"
#include "measure/experiment.h"
#include "stats/changes.h"
#include "workflows/profiles.h"

enum side { SIDE_BASE, SIDE_HEAD, SIDE_COUNT };

/* A project's own build. Parts that ask for the same one share it, and so share its trees. */
struct project {
    struct trees *trees;
    struct make make;
    size_t placements;
};

/* Targets of one kind, with their options. A command line or a suite's line gives one or more. */
struct gate_part {
    const struct kind *kind;
    const void *targets;           /* of the type in the kind's header */
    const struct project *project; /* NULL if the kind needs no tree from one */
    const char *place;             /* "FILE:LINE:COLUMN" of a suite's line, or NULL */
    const char *filter;            /* a regular expression that chooses among its cases, or NULL */
    const struct metric *metric;
    struct plan_settings settings;
    struct stop_rule rule;
    struct judging judging;
    struct strings accept; /* patterns, which hold for this part alone */
    bool is_narrowed;      /* its filter is not its own, and may leave out what those are for */
};

/* One target, by its name, in both revisions. */
struct pair {
    const char *name;
    const char *build;               /* NULL if its kind has none, or the new side lacks it */
    const void *targets[SIDE_COUNT]; /* of the kind's own type; NULL where a side lacks it */
    bool is_identical;
    bool is_borrowed; /* the base has today's benchmark, which is verified even if identical */
    bool is_addition; /* it is borrowed, though the base has others beside it */
};

/* A part, being compared. */
struct pairing {
    struct arena *arena;
    const struct gate_part *part;
    const char *revisions[SIDE_COUNT]; /* as the user gave them; NULL for the working tree */
    const char *commits[SIDE_COUNT];   /* also NULL where the targets come built */
    struct tree *trees[SIDE_COUNT];    /* of the part's project, built; or NULL */
    bool todays_benchmarks;            /* both sides get the working tree's benchmark files */

    struct name_index known; /* the name of every target of either side, selected or not */
    struct name_index keys;  /* of the pairs, while they are listed */
    struct pair *pairs;
    size_t pair_count;
    void *state; /* the kind's */

    struct strings tools; /* the compilers that built it, with their versions */
    /* The checkout's files that a side was given, from the top, or absolute if they lie outside. */
    struct strings borrowed;
    struct strings notes;
    struct plan plan;
    const struct backend *backend;
    struct results results;
    struct changes changes;
};

struct kind {
    const char *noun; /* for one target */
    /* Finds each side's targets, and gives them to pairing_add. */
    bool (*list)(struct pairing *pairing, struct bb_failure *failure);
    /*
     * Builds what the pairs still lack, and finds out which are identical. It may take a base away
     * from its pair. Only the pairs that were chosen are left by now.
     */
    bool (*compare)(struct pairing *pairing, struct bb_failure *failure);
    /* Places the pairs that are to be run, and gives them a plan and a backend. */
    bool (*plan)(struct pairing *pairing, struct bb_failure *failure);
    /* Amends the changes by what only this kind knows, before they are judged. */
    void (*conclude)(struct pairing *pairing);
    take_profiles *profile;
    bool applies_filter;      /* its programs do, so a filter beside one is for it alone */
    bool has_benchmark_files; /* so that `todays_benchmarks` makes a difference to what is built */
};

/* Targets of one name and build make a pair. */
void pairing_add(struct pairing *pairing, enum side side, const char *name, const char *build,
                 const void *target);

/* Whether the part's filter admits a target, for a kind whose programs do not apply it. */
bool pairing_admits(struct pairing *pairing, const char *name);

/* The folder in which the build of a side's tree records its links; NULL for one placement. */
const char *pairing_links(const struct pairing *pairing, enum side side);

/* The first that has both sides, or NULL. */
const struct pair *pairing_first_pair(const struct pairing *pairing);

static inline bool pair_has_both(const struct pair *pair)
{
    return pair->targets[SIDE_BASE] && pair->targets[SIDE_HEAD];
}

/* One without a base is only verified. */
static inline bool pair_is_run(const struct pair *pair)
{
    return pair->targets[SIDE_HEAD] && (!pair->is_identical || pair->is_borrowed);
}

#endif
