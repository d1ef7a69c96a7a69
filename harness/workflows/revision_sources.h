/* The kernels of a base revision and of a new one, found but not yet built. */
#ifndef WORKFLOWS_REVISION_SOURCES_H
#define WORKFLOWS_REVISION_SOURCES_H

#include "build/sources.h"
#include "git/trees.h"

struct revision_pairs_request {
    const char *base;       /* a revision, as the user gave it */
    const char *commits[2]; /* the base's, and the new side's or NULL for the working tree */
    bool todays_benchmarks; /* both sides get the working tree's benchmark files */
    struct strings sources; /* the files and folders of --source */
    struct strings files;   /* benchmark files, and the code that they wrap */
    struct strings kernels; /* patterns */
    struct strings builds;
    /* The base's and the new side's, if the caller has them. Without the second, the working tree
     * is read where it is. */
    struct tree *trees[2];
};

struct revision {
    const char *commit;       /* NULL for the working tree */
    struct tree *copy;        /* NULL for the working tree, read where it is */
    const char *tree;         /* the top folder of either */
    struct strings sources;   /* in the tree */
    struct strings borrowed;  /* what it lacked, and has from the working tree */
    struct strings additions; /* those of them that are new kernels, beside kernels that it has */
    struct found_sources found;
};

struct revision_sources {
    struct revision base;
    struct revision head;
    struct strings builds; /* patterns: those of the request, or the default for benchmark files */
    struct strings notes;
};

/* Trees that the request lacks are written, and last as long as the builder's arena. */
bool revision_sources_find(struct builder *builder, struct revision_pairs_request request,
                           struct revision_sources *sources, struct bb_failure *failure);

/* Whether the module's own source came from the working tree. */
bool revision_borrowed(const struct revision *revision, const struct module *module);

/* Whether it is a new kernel among others that the revision has. */
bool revision_added(const struct revision *revision, const struct module *module);

/* Whether the module has any code of the revision's, besides its benchmarks. */
bool revision_is_used(const struct artifact_cache *cache, const struct revision *revision,
                      const struct module *module);

/* For a borrowed benchmark that does not build. */
const char *revision_lacks_note(struct arena *arena, const struct bb_failure *cause);

/* Always fails, with the remedy. `verb` is as in "compiled". */
bool revision_unusable(const char *name, const char *verb, const struct bb_failure *cause,
                       struct bb_failure *failure);

#endif
