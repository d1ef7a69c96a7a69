/* Speed along commits: each one's ratio to the one before, measured in pairs, and multiplied up. */
#ifndef STATS_CHAIN_H
#define STATS_CHAIN_H

#include "stats/changes.h"

enum link_state {
    LINK_PENDING,
    LINK_FIRST,    /* it builds, and has nothing before it to be compared with */
    LINK_COMPARED, /* with the nearest commit before it that can be measured */
    LINK_BROKEN,   /* it does not build, or nothing of it runs */
};

struct chain_link {
    const char *commit;
    const char *previous; /* in the range, or NULL */
    const char *date;
    const char *subject;
    enum link_state state;
    const char *base;   /* what it was compared with */
    const char *reason; /* why it is broken */
    struct changes changes;
    struct strings borrowed; /* the checkout's files that its changes rest on, from the top */
    const char *checksum;    /* of those as they were, and of the settings; or NULL */
};

/* Starts as {0}. Its links need not make a single path. */
struct chain {
    struct chain_link *links;
    size_t count;
    struct strings settings; /* the words that say what is measured */
    const struct metric *metric;
    const char *machine;
    double threshold;            /* percent */
    const struct results **runs; /* one for each link, if those are saved runs; otherwise NULL */
};

/* NULL if it has no link for the commit. */
struct chain_link *chain_find(const struct chain *chain, const char *commit);

/* Adds the link. Of two for one commit, the one that says more is kept. */
void chain_add(struct arena *arena, struct chain *chain, struct chain_link link);

/* The links that lead from `first`, or as far back as there are any, to `last`. */
struct chain chain_path(struct arena *arena, const struct chain *chain, const char *first,
                        const char *last);

/* The longest of the paths; of equal ones, that which was added to last. */
struct chain chain_longest_path(struct arena *arena, const struct chain *chain);

size_t chain_count(const struct chain *chain, enum link_state state);

/* Whether `change` is about the case `subject`, or about its whole module or kernel. */
bool chain_covers(const struct change *change, const struct change *subject);

/* Whether either covers the other. */
bool chain_overlaps(const struct change *one, const struct change *other);

/* The first of the changes that covers the case, or NULL. */
const struct change *chain_change_of(const struct changes *changes, const struct change *subject);

/* The same, or one that is about a part of the case. */
const struct change *chain_change_near(const struct changes *changes, const struct change *subject);

struct chain_series {
    const struct change *subject; /* names the case */
    double *levels; /* for each link, its cost over the first one's; 0 where unknown */
    const struct change **changes; /* for each link, the one that gave its level, or NULL */
    size_t first;                  /* the first and the last link with a level */
    size_t last;
};

/* A series for each case of a path. The path's first link is where they start. */
size_t chain_series(struct arena *arena, const struct chain *path, struct chain_series **series);

struct chain_step {
    const struct chain_link *link;
    const struct change *change;
};

/* Where a case of a path became slower or faster. One that outgrew a budget has no ratio. */
size_t chain_steps(struct arena *arena, const struct chain *path, struct chain_step **steps);

#endif
