/* Running git. Nothing here or in git_*.h changes the user's checkout, index, refs or stash. */
#ifndef GIT_GIT_H
#define GIT_GIT_H

#include "base/strings.h"

/* The top of the working tree that the current folder is in. */
bool git_top(struct arena *arena, const char **top, struct bb_failure *failure);

/*
 * The commit that the first file's checkout is at, or "unknown". It ends in "-dirty" if the
 * checkout differs from that, or one of the files is untracked.
 */
const char *git_revision_of(struct arena *arena, struct strings files);

/* The commit's full hash. The failure has the remedy, for a shallow clone too. */
bool git_resolve(struct arena *arena, const char *revision, const char **commit,
                 struct bb_failure *failure);

/* Runs a git command that must succeed, for what it prints. `purpose` follows "cannot". */
bool git_ask(struct arena *arena, struct strings words, const char *purpose, const char **out,
             struct bb_failure *failure);

/* What a git command prints, or NULL if it fails. */
const char *git_try(struct arena *arena, struct strings words);

bool git_is_shallow(struct arena *arena);

#endif
