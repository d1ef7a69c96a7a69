/* A project's past has its code, but not its benchmarks. An exported revision borrows those. */
#ifndef WORKFLOWS_BORROWING_H
#define WORKFLOWS_BORROWING_H

#include "workflows/revision_sources.h"

/* A path of the working tree, in the revision's tree. Any other stays as it is. */
const char *revision_path(struct arena *arena, const struct revision *revision, const char *path);

/* What it lacks of a --source. Folders that wrap later code are left out. */
bool borrow_source(struct arena *arena, struct revision *revision, const char *path,
                   struct bb_failure *failure);

/*
 * A benchmark file that it lacks, or one that `replaces` its own. With it come its build.conf, and
 * any headers beside it that the revision lacks.
 */
bool borrow_benchmark(struct builder *builder, const struct build *build, struct revision *revision,
                      const char *path, bool replaces, struct bb_failure *failure);

/*
 * The source of a kernel of `head` that the base lacks; a benchmark file comes under another name.
 * Returns the copy, or NULL if none was made.
 */
const char *borrow_new_kernel(struct arena *arena, struct revision *base,
                              const struct revision *head, const struct kernel *kernel);

#endif
