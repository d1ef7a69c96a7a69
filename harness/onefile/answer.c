#include "onefile/answer.h"

/* The part's bytes follow. It has no padding, which a checksum would see. */
struct part_header {
    uint64_t size;
    uint32_t type;
    uint32_t of_largest;
    double tolerance;
};

void answer_add(struct bb_buffer *answer, struct numbers part)
{
    const struct part_header header = {part.bytes.size, part.type, part.of_largest, part.tolerance};

    memcpy(bb_append(answer, sizeof header), &header, sizeof header);
    if (part.bytes.size > 0)
        memcpy(bb_append(answer, part.bytes.size), part.bytes.data, part.bytes.size);
}

/* Takes the first part off the answer. Past the end, it is an empty one. */
static struct numbers take_part(struct bb_bytes *answer)
{
    struct part_header header;

    if (answer->size == 0)
        return (struct numbers){0};
    memcpy(&header, answer->data, sizeof header);
    const char *bytes = (const char *)answer->data + sizeof header;
    *answer = (struct bb_bytes){bytes + header.size, answer->size - sizeof header - header.size};
    return (struct numbers){{bytes, header.size},
                            (enum bb_number_type)header.type,
                            header.tolerance,
                            header.of_largest != 0};
}

/* The number, from 1, of the first part that differs; or 0. */
static size_t find_difference(struct bb_bytes expected, struct bb_bytes actual,
                              struct numbers *left, struct numbers *right)
{
    for (size_t part = 1; expected.size + actual.size > 0; part++) {
        *left = take_part(&expected);
        *right = take_part(&actual);
        if (numbers_first_difference(*left, *right) != SIZE_MAX)
            return part;
    }
    return 0;
}

bool answer_same(struct bb_bytes expected, struct bb_bytes actual)
{
    struct numbers left;
    struct numbers right;

    return expected.size == 0 || actual.size == 0 ||
           find_difference(expected, actual, &left, &right) == 0;
}

void answer_explain(FILE *out, struct bb_bytes input, struct bb_bytes expected,
                    struct bb_bytes actual)
{
    struct numbers left;
    struct numbers right;
    const size_t part = find_difference(expected, actual, &left, &right);

    (void)input;
    if (part > 1)
        fprintf(out, "in its answer number %zu:\n", part);
    if (part > 0)
        numbers_print_difference(out, left, right);
}
