#include "layout/records.h"

void layout_generate(size_t count, struct bb_random *random, struct bb_buffer *records)
{
    struct fields *fields = bb_append(records, count * sizeof *fields);

    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = bb_random_bits(random);
        fields[i].value = (int32_t)((int64_t)(bits >> 32) + INT32_MIN);
        fields[i].tag = (char)(bits & 127);
        fields[i].flag = (char)(bits >> 8 & 127);
    }
}

void layout_write(FILE *out, struct bb_bytes records)
{
    const struct fields *fields = records.data;

    for (size_t i = 0; i < records.size / sizeof *fields; i++)
        fprintf(out, "%d %d %d\n", fields[i].tag, fields[i].value, fields[i].flag);
}
