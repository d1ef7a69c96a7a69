#include "job/pool.h"

#include "base/numbers.h"

struct pool_entry *pool_entry(void *store, struct pool pool, size_t index)
{
    struct pool_entry *entries = (void *)((char *)store + pool.offset);

    return &entries[index];
}

struct bb_bytes pool_input(void *store, struct pool pool, size_t index)
{
    const struct pool_entry *entry = pool_entry(store, pool, index);

    return (struct bb_bytes){(const char *)store + entry->offset, entry->size};
}

struct bb_bytes pool_answer(void *store, struct pool pool, size_t index)
{
    const struct pool_entry *entry = pool_entry(store, pool, index);

    return (struct bb_bytes){entry->keeps_answer ? (const char *)store + entry->answer_offset
                                                 : NULL,
                             entry->answer_size};
}

bool answers_may_differ(const struct bb_family *family)
{
    return family->same || family->tolerance > 0;
}

bool pool_accepts(void *store, struct pool pool, size_t index, const struct bb_family *family,
                  struct bb_bytes answer)
{
    const struct bb_bytes expected = pool_answer(store, pool, index);

    if (checksum(answer) == pool_entry(store, pool, index)->expected)
        return true;
    if (!expected.data)
        return false;
    return family->same ? family->same(expected, answer)
                        : numbers_first_difference(
                              (struct numbers){expected, family->answer_type, family->tolerance},
                              (struct numbers){answer, family->answer_type}) == SIZE_MAX;
}
