#include "runner/region.h"

#include "base/clock.h"
#include "runner/allocations.h"
#include "runner/sampler.h"

#include <sys/resource.h>
#include <sys/wait.h>

/* By how much the wall clock may run ahead of the CPU's in a region that kept its core. */
static const double LOST_SHARE = 0.02;

/*
 * Reading the CPU's time takes system calls, which would slow a block of a few nanoseconds. Nothing
 * shorter than this can have lost the core, so they are made at most this often.
 */
enum { BRIEF_NANOSECONDS = 20000 };

struct reading {
    int64_t wall;
    int64_t cpu; /* of all threads, and of the children that have ended */
    int64_t sleeps;
};

static struct {
    struct timing *timing;
    struct allocation_tally *allocations;
    bool has_reading;
    struct reading reading; /* the last, which was a brief time before the start at most */
    int64_t start;
} region;

/* Their bodies differ, or the compiler could merge them. */
__attribute__((noinline)) void boardbench_start_counting(void)
{
    __asm__ volatile("nop");
}

__attribute__((noinline)) void finish_counting_for_boardbench(void)
{
    __asm__ volatile("nop; nop");
}

/*
 * Wakes the vector units of that width, unless they were in use a moment ago. An x86 core turns the
 * upper lanes off within a millisecond, and runs slowly for some 20 us while it turns them on.
 */
#if defined(__x86_64__)
enum { WARMING_NANOSECONDS = 40000, WARM_NANOSECONDS = 400000 };

static void warm_vectors(size_t bits)
{
    static int64_t last_used[2];
    const bool is_widest = bits >= 512 && __builtin_cpu_supports("avx512f");

    if (!is_widest && !(bits >= 256 && __builtin_cpu_supports("avx2")))
        return;
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
    const int64_t length =
        start - last_used[is_widest] < WARM_NANOSECONDS ? 0 : WARMING_NANOSECONDS;
    do {
        if (is_widest)
            __asm__ volatile(".rept 16; vpaddq %%zmm0, %%zmm0, %%zmm0; .endr; vzeroupper" ::
                                 : "xmm0");
        else
            __asm__ volatile(".rept 16; vpaddq %%ymm0, %%ymm0, %%ymm0; .endr; vzeroupper" ::
                                 : "xmm0");
        last_used[is_widest] = clock_nanoseconds(CLOCK_MONOTONIC);
    } while (last_used[is_widest] - start < length);
}
#else
static void warm_vectors(size_t bits)
{
    (void)bits;
}
#endif

static int64_t nanoseconds_in(struct timeval time)
{
    return ((int64_t)time.tv_sec * 1000000 + time.tv_usec) * 1000;
}

static struct reading take_reading(void)
{
    struct rusage own = {0};
    struct rusage children = {0};

    getrusage(RUSAGE_THREAD, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    const int64_t cpu = clock_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    return (struct reading){
        clock_nanoseconds(CLOCK_MONOTONIC),
        cpu + nanoseconds_in(children.ru_utime) + nanoseconds_in(children.ru_stime), own.ru_nvcsw};
}

void region_aim(struct timing *timing, struct allocation_tally *allocations)
{
    region.timing = timing;
    region.allocations = allocations;
}

void region_resume(void)
{
    region.has_reading = false;
}

void region_start(void)
{
    if (runner.job->task == JOB_COUNT) {
        boardbench_start_counting();
        return;
    }
    warm_vectors(runner.job->vector_bits);
    if (region.allocations)
        allocations_start();
    if (!region.has_reading ||
        clock_nanoseconds(CLOCK_MONOTONIC) - region.reading.wall > BRIEF_NANOSECONDS)
        region.reading = take_reading();
    region.has_reading = true;
    counters_start(&runner.counters);
    sampler_start();
    region.start = clock_nanoseconds(CLOCK_MONOTONIC);
}

/* Whether the kernel may have waited for a thread or a process that did its work. */
static bool has_help(void)
{
    siginfo_t child;

    return runner.job->threads > 1 || waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* What is not brief may have lost the core itself, and then says nothing of its CPU time. */
static int64_t if_brief(int64_t nanoseconds)
{
    return nanoseconds <= BRIEF_NANOSECONDS ? nanoseconds : 0;
}

/* A thread that neither slept nor had help lost the core if the wall clock ran ahead of its own. */
static void add_time(struct timing *timing, int64_t wall)
{
    int64_t cpu = wall;

    if (wall > BRIEF_NANOSECONDS) {
        const struct reading before = region.reading;
        const struct reading after = region.reading = take_reading();
        const int64_t used = after.cpu - before.cpu - if_brief(region.start - before.wall) -
                             if_brief(after.wall - region.start - wall);
        cpu = used > 0 ? used : wall;
        if ((double)(wall - cpu) > LOST_SHARE * (double)wall && after.sleeps == before.sleeps &&
            !has_help()) {
            timing->lost_core = true;
            wall = cpu;
        }
    }
    timing->seconds += (double)wall * 1e-9;
    timing->cpu_seconds += (double)cpu * 1e-9;
}

void region_stop(void)
{
    double events[COUNTER_COUNT];

    if (runner.job->task == JOB_COUNT) {
        finish_counting_for_boardbench();
        return;
    }
    const int64_t wall = clock_nanoseconds(CLOCK_MONOTONIC) - region.start;
    sampler_stop();
    counters_stop(&runner.counters, events);
    if (region.allocations)
        *region.allocations = allocations_stop();
    add_time(region.timing, wall);
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        region.timing->counters[i] += events[i];
}
