/* Ranges of commits, and what their messages say. */
#ifndef GIT_GIT_LOG_H
#define GIT_GIT_LOG_H

#include "git/git.h"

struct trailers {
    struct strings values; /* what follows the key, a line each */
    bool is_cut_off;       /* a shallow clone lacks some of the commits */
};

/* Those with that key, in the messages of the commits after `base`, up to `head`. */
bool git_trailers(struct arena *arena, const char *base, const char *head, const char *key,
                  struct trailers *trailers, struct bb_failure *failure);

struct commit {
    const char *hash;
    struct strings parents;
    const char *date; /* 2024-01-31 */
    const char *subject;
};

struct commits {
    struct commit *items;
    size_t count;
};

/* For "OLD..NEW": OLD, and the commits that lead from it to NEW, by first parents where they do. */
bool git_range(struct arena *arena, const char *range, struct commits *commits,
               struct bb_failure *failure);

bool git_merge_base(struct arena *arena, const char *one, const char *other, const char **commit,
                    struct bb_failure *failure);

#endif
