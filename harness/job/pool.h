/*
 * A pool is the inputs of one dataset, or a family's edge cases, each with its expected answer's
 * checksum. It lies in the store, whose first byte these functions take.
 */
#ifndef JOB_POOL_H
#define JOB_POOL_H

#include "base/checksum.h"
#include "boardbench_family.h"

struct pool_entry {
    size_t offset;
    size_t size;
    uint64_t items;
    uint64_t expected; /* the answer's checksum */
    bool keeps_answer; /* besides that */
    size_t answer_offset;
    size_t answer_size;
};

struct pool {
    size_t offset; /* of its entries */
    size_t count;
};

struct pool_entry *pool_entry(void *store, struct pool pool, size_t index);
struct bb_bytes pool_input(void *store, struct pool pool, size_t index);

/* The expected answer. Its data is NULL if only its checksum is kept. */
struct bb_bytes pool_answer(void *store, struct pool pool, size_t index);

/* Whether the family takes answers that are not the reference's, byte for byte. */
bool answers_may_differ(const struct bb_family *family);

bool pool_accepts(void *store, struct pool pool, size_t index, const struct bb_family *family,
                  struct bb_bytes answer);

#endif
