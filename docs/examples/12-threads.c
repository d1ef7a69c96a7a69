/*
 * Threads. Each thread runs the BB_TIME_THREADS block. With one counter for all, they take its
 * cache line from each other. With a counter each, the work scales almost as the chart's ideal line
 * does.
 *
 *     boardbench run 12-threads.c --threads 1,2,4
 */
#include <boardbench.h>

enum { ADDITIONS = 20000, LINE_WORDS = 16 };

static void time_additions(size_t gap)
{
    const size_t words = bb_threads() * LINE_WORDS;
    uint64_t *counters = (uint64_t *)memset(bb_noise(8 * words), 0, 8 * words);
    uint64_t total = 0;

    BB_TIME_THREADS
    {
        uint64_t *own = &counters[bb_thread() * gap];
        for (size_t i = 0; i < ADDITIONS; i++)
            __atomic_fetch_add(own, 1, __ATOMIC_RELAXED);
    }
    for (size_t i = 0; i < words; i++)
        total += counters[i];
    bb_check(total == ADDITIONS * bb_threads());
    bb_items(total);
    bb_unit("addition");
}

BB_BENCH(counter, shared)
{
    time_additions(0);
}

BB_BENCH(counter, one_each)
{
    time_additions(LINE_WORDS);
}
