/* Every input of a run: made once, in one file in memory, and mapped read-only by each process. */
#ifndef JOB_STORE_H
#define JOB_STORE_H

#include "base/file.h"
#include "job/pool.h"

struct store {
    int descriptor;
    struct mapping mapping;   /* after store_map */
    struct bb_buffer pending; /* the entries of the pool that is being filled */
    const char *last_file;    /* the content that store_add_file last took, and where it went */
    size_t last_file_offset;
    uint64_t last_file_checksum;
};

/* The store is closed with the arena. A child process may add whole pools to it. */
bool store_open(struct arena *arena, struct store **store, struct bb_failure *failure);

bool store_add(struct store *store, struct bb_bytes input, uint64_t items, struct bb_bytes answer,
               bool keeps_answer, struct bb_failure *failure);

/* Makes a pool of the inputs added since the last one. */
bool store_end_pool(struct store *store, struct pool *pool, struct bb_failure *failure);

/* Adds a file as it was read, with its NUL, unless it is the one that was added last. */
bool store_add_file(struct store *store, const struct bb_text *file, size_t *offset,
                    struct bb_failure *failure);

/* Maps all that was added so far. */
bool store_map(struct arena *arena, struct store *store, struct bb_failure *failure);

#endif
