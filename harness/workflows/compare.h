/* Two saved runs, ours or another tool's, set against each other without pairing. */
#ifndef WORKFLOWS_COMPARE_H
#define WORKFLOWS_COMPARE_H

#include "stats/changes.h"

struct compare_request {
    const char *sides[2]; /* old and new: a file or a folder, or several with commas between */
    double threshold;     /* percent */
    bool strict;
};

/* Fails if a side cannot be read, or if the two have nothing to compare. */
bool compare_saved_runs(struct arena *arena, struct compare_request asked,
                        struct change_report *report, struct bb_failure *failure);

#endif
