/*
 * The files that a user's modules are made from, as one command first saw them: those of the
 * working tree, or of a revision's.
 */
#ifndef BUILD_SNAPSHOT_H
#define BUILD_SNAPSHOT_H

#include "base/name_index.h"
#include "build/dependencies.h"

/* What the preprocessor says that one command reads. */
struct files_read {
    struct strings files; /* absolute; none if it failed */
    uint64_t hash;        /* of their contents, in order */
    bool is_whole;        /* it succeeded, and every file is there */
    /* The assembler may read more, which only a compilation shows: */
    bool has_assembly; /* in a file of the user's */
    bool embeds_files; /* by .incbin or .include there */
};

struct snapshot {
    struct arena *arena;
    const char *checkout; /* the top of the working tree; NULL if no revisions are compared */
    const char *tree;     /* what stands for it on this side, which may be itself */
    const char *folder;   /* where tools run: our working folder, in that tree */
    uint64_t serial;      /* differs from that of every other snapshot */
    struct file_contents *contents;
    struct name_index commands;
    struct files_read *readings; /* of each */
    size_t reading_count;
};

/* `checkout` and `tree` may both be NULL. */
struct snapshot *snapshot_open(struct arena *arena, const char *checkout, const char *tree);

/* A word such as -IPATH, with any path into the checkout moved to the tree. -D stays as it is. */
const char *snapshot_word(const struct snapshot *snapshot, const char *word);

/* The absolute path, on this side, of one that the user gave. */
const char *snapshot_path(const struct snapshot *snapshot, const char *path);

/* A compiler's command, without its output. */
struct reading_request {
    struct snapshot *snapshot;
    struct strings command;
};

/* Asks the compilers with -M, in parallel, about each command that is not yet known. */
bool snapshot_read(const struct reading_request *requests, size_t count,
                   struct bb_failure *failure);

/* The answer for one command, for which the compiler is asked if need be. */
struct files_read snapshot_reading(struct reading_request request);

#endif
