/* Files as bytes: written whole or not at all, and mapped for reading. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/arena.h"

/* A file that is being written, and is held in memory until it is whole. */
struct draft {
    FILE *out;
    const char *path;
    struct {
        char *text;
        size_t size;
    } * held; /* NULL for a device or a pipe, which is written directly */
};

/* After success, draft_commit or draft_discard must follow. */
bool draft_open(struct arena *arena, const char *path, struct draft *draft,
                struct bb_failure *failure);

/* Puts the draft in place. On failure, whatever was at the path is untouched. */
bool draft_commit(struct draft *draft, struct bb_failure *failure);

void draft_discard(struct draft *draft);

/* For a scratch file, which nobody reads until it is whole. */
bool file_write_text(const char *path, const char *text, struct bb_failure *failure);

/* A file's bytes, followed by a NUL; "" if it cannot be read. It may be one of /proc. */
const char *file_content(struct arena *arena, const char *path);

/* The absolute path without links, or NULL with errno set. */
const char *file_real_path(struct arena *arena, const char *path);

/* Makes the folder and any missing parents. */
bool file_make_folder(const char *path, struct bb_failure *failure);

/* A new folder under $TMPDIR. It goes, with all that is in it, when the arena is freed. */
bool file_temporary_folder(struct arena *arena, const char **path, struct bb_failure *failure);

/* An empty file in memory that child processes inherit. It is closed with the arena. */
bool file_in_arena(struct arena *arena, int *descriptor, struct bb_failure *failure);

/* Opens a file or folder for reading, until the arena is freed. */
bool file_open(struct arena *arena, const char *path, int *descriptor, struct bb_failure *failure);

/* Appends to an open file. */
bool file_append(int descriptor, struct bb_bytes bytes, struct bb_failure *failure);

struct mapping {
    void *data;
    size_t size;
};

/* Maps all of an open file, shared with other processes, until the arena is freed. */
bool file_map(struct arena *arena, int descriptor, bool writable, struct mapping *mapping,
              struct bb_failure *failure);

/* Maps the file at that path for reading, until the arena is freed. */
bool file_map_path(struct arena *arena, const char *path, struct bb_bytes *content,
                   struct bb_failure *failure);

#endif
