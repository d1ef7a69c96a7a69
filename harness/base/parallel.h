/* Running many programs, one on each core. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "base/progress.h"
#include "base/strings.h"

struct parallel_job {
    struct strings words;
    bool may_fail;      /* otherwise, no job starts after this one has failed */
    const char *folder; /* to run in; NULL for ours */

    bool has_ended;
    bool succeeded;
    const char *printed; /* both of its streams, without the final newline */
};

/* A bad exit status is no failure. A program that cannot start is one, and so is an interrupt. */
bool parallel_run(struct arena *arena, struct parallel_job *jobs, size_t count,
                  struct progress progress, const char *stage, struct bb_failure *failure);

#endif
