/* Having git write one revision's files into a new repository. */
#ifndef GIT_CLONE_H
#define GIT_CLONE_H

#include "base/strings.h"

/* What could not be put in a clone, as paths from its top. */
struct clone_gaps {
    struct strings pointers;   /* Git LFS files that the checkout's repository lacks */
    struct strings submodules; /* that were never fetched */
};

/*
 * Makes `folder` a clone of the checkout at `top`, which shares its objects and has its tags and
 * branches. All paths are absolute. Nothing of the checkout changes.
 *
 * It holds the commit, or for NULL the working tree: tracked files and those that git does not
 * ignore, less untracked build products. Each submodule that was ever fetched is there too, and a
 * commit that one lacks is fetched into the clone. No Git LFS file is downloaded.
 */
bool clone_write(struct arena *arena, const char *top, const char *commit, const char *folder,
                 struct clone_gaps *gaps, struct bb_failure *failure);

#endif
