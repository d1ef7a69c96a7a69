/* Where an outside program spends its time, found by stopping it now and then. */
#ifndef BASE_PROGRAM_SAMPLES_H
#define BASE_PROGRAM_SAMPLES_H

#include "base/name_index.h"
#include "base/supervise.h"

/* A place in a program or a library. */
struct file_offset {
    size_t file; /* its number in `files` */
    uint64_t offset;
};

/* Starts as {0}. */
struct program_samples {
    struct name_index files;
    struct file_offset *items;
    size_t count;
};

/*
 * Runs the program until it ends, or for about `seconds`, and adds a sample of each running thread
 * of it and of its children, some thousand times a second. A sample in a file whose path does not
 * start with `own` goes to the nearest caller in one that does, if there is any. There are no
 * samples where the system does not show a process's registers.
 */
bool program_samples_take(struct arena *arena, struct launch launch, const char *own,
                          double seconds, struct program_samples *samples,
                          struct bb_failure *failure);

#endif
