/* Revisions of the repository that the current folder is in, each checked out in the cache. */
#ifndef GIT_TREES_H
#define GIT_TREES_H

#include "base/name_index.h"

/*
 * A clone with its own .git, tags and submodules. The paths of all trees have equal lengths:
 *
 *     HOME/          private to this tree, for logs and for whatever else should go with it
 *     HOME/t/        `parent`, so that a build may write to ../b
 *     HOME/t/NAME/   `folder`, named as the checkout is
 */
struct tree {
    struct arena *arena;  /* lasts as long as the tree */
    const char *commit;   /* NULL for a copy of the working tree */
    const char *name;     /* for messages: a short hash, or "the working tree" */
    const char *checkout; /* the top of the user's working tree */
    const char *home;
    const char *parent;
    const char *folder;
    struct name_index lent;      /* what it has from the checkout, as paths from the top */
    const char *empty_submodule; /* one that the checkout never fetched, or NULL */
    bool is_built;
    int64_t build_dates[2];    /* its start and end, in nanoseconds, as the dates of files are */
    const char *build_failure; /* or NULL */
    struct strings products;   /* the files and links that its build made, as paths from `parent` */
};

struct trees;

/*
 * Keeps up to `count` trees, at least 2, until the arena is freed; more save builds in a search.
 * From here on interrupts are deferred, and the variables by which a git hook names the user's
 * repository are out of the environment, so that no program that is started in a tree finds it.
 */
bool trees_open(struct arena *arena, size_t count, struct trees **trees,
                struct bb_failure *failure);

/*
 * The tree of a commit, given by its full hash, or for NULL of the working tree. It is written
 * unless it is kept already. It lasts through the next call at least.
 */
bool trees_get(struct trees *trees, const char *commit, struct tree **tree,
               struct bb_failure *failure);

/* Removes the trees that killed commands left. */
void trees_remove_abandoned(void);

/*
 * Where a tree, whose top is `folder`, has a path of the checkout. A path beside the checkout, such
 * as ../b/libz.a, is the tree's if its build made ../b. Other paths stay as they are.
 */
const char *path_in_tree(struct arena *arena, const char *path, const char *checkout,
                         const char *folder);

/* The same, and for a path of any other tree too. */
const char *tree_path(struct arena *arena, const struct tree *tree, const char *path);

/* Removes what is at `path`, from the top of the tree. Fails on a path through a link. */
bool tree_remove(const struct tree *tree, const char *path, struct bb_failure *failure);

/* Copies a file or folder to `path`, from the top of the tree, in place of what is there. */
bool tree_put(struct tree *tree, const char *source, const char *path, struct bb_failure *failure);

/* Puts the revision's own file back at `path`, if it has one. */
void tree_restore(struct tree *tree, const char *path);

/*
 * Gives a tree the checkout's data at those of the paths, from the top, where it has nothing. A
 * program is never given, nor a folder with one: it would stand in for one that was not built.
 */
bool tree_lend_data(struct tree *tree, struct strings paths, struct bb_failure *failure);

#endif
