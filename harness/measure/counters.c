#include "measure/counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

static void close_all(void *resource)
{
    const int *descriptors = resource;

    for (size_t i = 0; i < COUNTER_COUNT && descriptors[i] >= 0; i++)
        close(descriptors[i]);
}

static bool read_all(const int *descriptors, uint64_t values[COUNTER_COUNT])
{
    struct {
        uint64_t count;
        uint64_t values[COUNTER_COUNT];
    } group;

    if (!descriptors || read(descriptors[0], &group, sizeof group) != sizeof group)
        return false;
    memcpy(values, group.values, sizeof group.values);
    return true;
}

bool counters_open(struct arena *arena, struct counters *counters, struct bb_failure *failure)
{
    static const uint64_t events[COUNTER_COUNT] = {
        [COUNTER_CYCLES] = PERF_COUNT_HW_CPU_CYCLES,
        [COUNTER_INSTRUCTIONS] = PERF_COUNT_HW_INSTRUCTIONS,
        [COUNTER_BRANCH_MISSES] = PERF_COUNT_HW_BRANCH_MISSES,
    };
    int *descriptors = arena_alloc(arena, COUNTER_COUNT, sizeof *descriptors);

    *counters = (struct counters){0};
    arena_defer(arena, close_all, descriptors);
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        /* Pinned, the group counts all the time or not at all, and is never an estimate. */
        struct perf_event_attr event = {.type = PERF_TYPE_HARDWARE,
                                        .size = sizeof event,
                                        .config = events[i],
                                        .read_format = PERF_FORMAT_GROUP,
                                        .pinned = i == 0,
                                        .exclude_kernel = 1,
                                        .exclude_hv = 1};
        descriptors[i] = (int)syscall(SYS_perf_event_open, &event, 0, -1,
                                      i == 0 ? -1 : descriptors[0], PERF_FLAG_FD_CLOEXEC);
        if (descriptors[i] < 0)
            return bb_fail(
                failure,
                errno == EACCES || errno == EPERM
                    ? "hardware counters are not permitted (see kernel.perf_event_paranoid)"
                    : "this machine has no hardware counters");
    }
    if (!read_all(descriptors, counters->start) || counters->start[COUNTER_CYCLES] == 0)
        return bb_fail(failure, "this machine's hardware counters do not count");
    counters->descriptors = descriptors;
    return true;
}

void counters_start(struct counters *counters)
{
    if (!read_all(counters->descriptors, counters->start))
        counters->descriptors = NULL;
}

void counters_stop(const struct counters *counters, double events[COUNTER_COUNT])
{
    uint64_t now[COUNTER_COUNT];
    const bool counted = read_all(counters->descriptors, now);

    for (size_t i = 0; i < COUNTER_COUNT; i++)
        events[i] = counted ? (double)(now[i] - counters->start[i]) : 0;
}
