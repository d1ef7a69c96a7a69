/* Git LFS keeps a short pointer in the repository in place of each large file. */
#ifndef GIT_LFS_H
#define GIT_LFS_H

#include "base/arena.h"

/* The hash of the content that a pointer stands for; NULL if the file is anything else. */
const char *lfs_pointer_hash(struct arena *arena, const char *path);

/* Fails, with the remedy, if the file is a pointer. `name` is what the message calls it. */
bool lfs_refuse_pointer(const char *path, const char *name, struct bb_failure *failure);

#endif
