#include "layout/layout.h"

static void fill(void *table, const struct fields *source, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((struct fields *)table)[i] = source[i];
}

static int64_t sum(const void *table, size_t count)
{
    const struct fields *records = table;
    uint32_t total = 0;

    for (size_t i = 0; i < count; i++)
        total += (uint32_t)records[i].value + (uint32_t)(records[i].tag + records[i].flag);
    return (int32_t)total;
}

LAYOUT_KERNEL(.summary = "adds in 32 bits", .record_bytes = sizeof(struct fields), .fill = fill,
              .sum = sum);
