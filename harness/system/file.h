/* Files as bytes: written whole or not at all, and mapped for reading. */
#ifndef SYSTEM_FILE_H
#define SYSTEM_FILE_H

#include "system/arena.h"

/* A file that is being written beside its destination. */
struct draft {
    FILE *out;
    const char *path;
    const char *temporary;
};

/* After success, draft_commit must follow. */
bool draft_open(struct arena *arena, const char *path, struct draft *draft,
                struct bb_failure *failure);

/* Puts the draft in place. On failure, whatever was at the path is untouched. */
bool draft_commit(struct draft *draft, struct bb_failure *failure);

/* Makes the folder and any missing parents. */
bool file_make_folder(struct arena *arena, const char *path, struct bb_failure *failure);

/* An empty file in memory that child processes inherit. The caller closes it. */
bool file_in_memory(int *descriptor, struct bb_failure *failure);

/* Appends to an open file. */
bool file_append(int descriptor, struct bb_bytes bytes, struct bb_failure *failure);

struct mapping {
    void *data;
    size_t size;
};

/* Maps all of an open file, shared with other processes, until the arena is freed. */
bool file_map(struct arena *arena, int descriptor, bool writable, struct mapping *mapping,
              struct bb_failure *failure);

#endif
