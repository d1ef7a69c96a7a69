/* Which targets may become slower: by --accept, and by the trailers of commits. */
#ifndef WORKFLOWS_ACCEPTING_H
#define WORKFLOWS_ACCEPTING_H

#include "base/strings.h"

struct acceptable {
    struct strings names;
    const char *noun;
    bool is_partial; /* there are others, so a pattern that matches none of these is no mistake */
};

/* Adds the names that the patterns match. Fails on one that matches none. */
bool accepting_by_patterns(struct arena *arena, struct strings patterns, struct acceptable known,
                           struct strings *accepted, struct bb_failure *failure);

/*
 * The same for the trailers of the commits after `base`, up to `head`, which is NULL for HEAD. A
 * trailer cannot be corrected once it is pushed, so one that matches nothing is only a note.
 */
bool accepting_by_trailers(struct arena *arena, const char *base, const char *head,
                           struct acceptable known, struct strings *accepted, struct strings *notes,
                           struct bb_failure *failure);

#endif
