/*
 * Placement. The two functions are the same code. In one program they would lie at different
 * offsets in a cache line, and on many CPUs that alone can make one take twice as long. boardbench
 * links each kernel by itself, and so sees that they are identical. It times four placements of
 * each, and says so if those differ much.
 *
 *     boardbench run 05-placement.c
 */
#include <boardbench.h>

enum { COUNT = 4096 };

#define DEFINE_COUNTER(name)                                           \
    __attribute__((noinline)) static size_t name(const uint8_t *bytes) \
    {                                                                  \
        size_t count = 0;                                              \
        for (size_t i = 0; i < COUNT; i++) {                           \
            count += bytes[i] > 127;                                   \
            __asm__("" : "+r"(count)); /* keeps the loop scalar */     \
        }                                                              \
        return count;                                                  \
    }

DEFINE_COUNTER(count_first)
DEFINE_COUNTER(count_second)

static void time_counter(size_t (*counter)(const uint8_t *))
{
    const uint8_t *bytes = bb_noise(COUNT);
    size_t count = 0;

    BB_TIME
    {
        count = counter(bytes);
    }
    bb_answer(&count, sizeof count);
}

BB_BENCH(count, first)
{
    time_counter(count_first);
}

BB_BENCH(count, second)
{
    time_counter(count_second);
}
