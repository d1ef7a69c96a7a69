#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>

enum { SHOWN_BYTES = 16, SHOWN_NUMBERS = 3 };

union number {
    uint8_t byte;
    int32_t int32;
    uint32_t uint32;
    int64_t int64;
    uint64_t uint64;
    float single;
    double real;
};

static size_t width(enum bb_number_type type)
{
    if (type == BB_INT32 || type == BB_UINT32 || type == BB_FLOAT)
        return sizeof(uint32_t);
    return type == BB_BYTES ? 1 : sizeof(uint64_t);
}

/* Bytes that are no whole number of their type are only bytes. */
static struct numbers whole(struct numbers numbers)
{
    return numbers.bytes.size % width(numbers.type) == 0 ? numbers
                                                         : (struct numbers){numbers.bytes};
}

static size_t count_of(struct numbers numbers)
{
    return numbers.bytes.size / width(numbers.type);
}

static union number number_at(struct numbers numbers, size_t index)
{
    union number number = {.uint64 = 0};

    memcpy(&number, (const char *)numbers.bytes.data + index * width(numbers.type),
           width(numbers.type));
    return number;
}

static double real_at(struct numbers numbers, size_t index)
{
    const union number number = number_at(numbers, index);
    const double by_type[] = {[BB_BYTES] = number.byte,
                              [BB_INT32] = number.int32,
                              [BB_UINT32] = number.uint32,
                              [BB_INT64] = (double)number.int64,
                              [BB_UINT64] = (double)number.uint64,
                              [BB_FLOAT] = number.single,
                              [BB_DOUBLE] = number.real};

    return by_type[numbers.type];
}

static double largest_of(struct numbers numbers)
{
    double largest = 0;

    for (size_t i = 0; i < count_of(numbers); i++)
        if (isfinite(real_at(numbers, i)))
            largest = fmax(largest, fabs(real_at(numbers, i)));
    return largest;
}

/* `size` is what the tolerance is a share of; 0 for the greater of the two. */
static bool are_near(double x, double y, double tolerance, double size)
{
    size = size > 0 ? size : fmax(fabs(x), fabs(y));
    return x == y || (isnan(x) && isnan(y)) ||
           (isfinite(x) && isfinite(y) && fabs(x - y) <= tolerance * size);
}

/* Without a tolerance, both sides are read as the expected type. */
static void align(struct numbers *expected, struct numbers *actual)
{
    expected->tolerance = fmax(expected->tolerance, actual->tolerance);
    if (expected->tolerance == 0)
        actual->type = expected->type;
    *actual = whole(*actual);
    *expected = whole(*expected);
    if (expected->type == BB_BYTES || actual->type == BB_BYTES) {
        *expected = (struct numbers){expected->bytes};
        *actual = (struct numbers){actual->bytes};
    }
}

size_t numbers_first_difference(struct numbers expected, struct numbers actual)
{
    align(&expected, &actual);

    const size_t shared =
        count_of(expected) < count_of(actual) ? count_of(expected) : count_of(actual);
    const double size = expected.of_largest ? largest_of(expected) : 0;
    for (size_t i = 0; i < shared; i++)
        if (expected.tolerance > 0
                ? !are_near(real_at(expected, i), real_at(actual, i), expected.tolerance, size)
                : number_at(expected, i).uint64 != number_at(actual, i).uint64)
            return i;
    return count_of(expected) == count_of(actual) ? SIZE_MAX : shared;
}

static void print_from(FILE *out, const char *title, struct numbers numbers, size_t first)
{
    const size_t end = first + (numbers.type == BB_BYTES ? SHOWN_BYTES : SHOWN_NUMBERS);

    fputs(title, out);
    for (size_t i = first; i < end && i < count_of(numbers); i++) {
        const union number number = number_at(numbers, i);
        if (numbers.type == BB_BYTES)
            fprintf(out, " %02x", number.byte);
        else if (numbers.type == BB_INT64)
            fprintf(out, " %" PRId64, number.int64);
        else if (numbers.type == BB_UINT64)
            fprintf(out, " %" PRIu64, number.uint64);
        else
            fprintf(out, " %.*g", numbers.type == BB_FLOAT ? 9 : 15, real_at(numbers, i));
    }
    fputs(first >= count_of(numbers) ? " nothing\n"
          : end < count_of(numbers)  ? " ...\n"
                                     : "\n",
          out);
}

void numbers_print_difference(FILE *out, struct numbers expected, struct numbers actual)
{
    const size_t index = numbers_first_difference(expected, actual);

    align(&expected, &actual);
    const char *noun = expected.type == BB_BYTES ? "byte" : "number";
    if (count_of(expected) != count_of(actual))
        fprintf(out, "%zu %ss were expected, and there are %zu\n", count_of(expected), noun,
                count_of(actual));
    if (count_of(expected) > 1)
        fprintf(out, "from %s %zu of %zu:\n", noun, index + 1, count_of(expected));
    print_from(out, "expected:", expected, index);
    print_from(out, "actual:  ", actual, index);
    if (expected.tolerance > 0)
        fprintf(out, "they may differ by %g of %s\n", expected.tolerance,
                expected.of_largest ? "the largest" : "their size");
}
