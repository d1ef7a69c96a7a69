/*
 * The memory in which kernels work. Each block has a band of known bytes on either side, which a
 * stray write disturbs, and the whole lies between inaccessible guard pages.
 */
#ifndef RUNNER_WORKSPACE_H
#define RUNNER_WORKSPACE_H

#include "base/arena.h"
#include "boardbench_family.h"

#include <setjmp.h>

struct workspace {
    struct bb_workspace calls; /* first, so that its address is the workspace's */
    char *base;
    size_t reserved;
    size_t opened; /* how much is accessible */
    size_t limit;
    size_t offset; /* where the first block goes */
    size_t used;   /* since the last reset, bands included */
    size_t wanted; /* what would have been used, after workspace_stage gave up */
    bool fenced;   /* every block ends at a guard page of its own: thorough, but slow */
    void *scratch;
    size_t scratch_bytes;
    struct bb_buffer blocks;
    jmp_buf over_limit;
};

/* Reserves addresses for `limit` bytes, until the arena is freed. Memory is taken only when used.
 */
bool workspace_open(struct arena *arena, size_t limit, struct bb_random *random,
                    struct workspace **workspace, struct bb_failure *failure);

/* Forgets all blocks. The next ones reuse their addresses. */
void workspace_reset(struct workspace *workspace, bool fenced);

/* Has the family stage one more input. False if that would pass the limit. */
bool workspace_stage(struct workspace *workspace, const struct bb_family *family,
                     const void *kernel, struct bb_bytes input, void **staged);

/* The bytes of all blocks but the scratch. */
size_t workspace_input_bytes(const struct workspace *workspace);

/* Whether nothing has written next to a block since it was taken. */
bool workspace_intact(const struct workspace *workspace);

#endif
