#include "job/counters.h"

#include <errno.h>
#include <glob.h>
#include <linux/perf_event.h>
#include <math.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Only a CPU with several kinds of core has these: a unit of counters for each kind. */
#define UNIT_FILES "/sys/bus/event_source/devices/*/cpus"

/* Where a hardware event's `config` names its unit. */
enum { UNIT_SHIFT = 32 };

/* Events that the system counts together or not at all, on one kind of core. */
struct counter_group {
    size_t first;
    size_t count;
    int descriptors[COUNTER_COUNT]; /* the first leads; -1 past those that are open */
    bool is_counting;
    uint64_t start[COUNTER_COUNT];
};

static const struct {
    uint32_t type;
    uint64_t config;
} EVENTS[COUNTER_COUNT] = {
    [COUNTER_CYCLES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    [COUNTER_INSTRUCTIONS] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    [COUNTER_BRANCH_MISSES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    [COUNTER_L1_MISSES] = {PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_L1D |
                                                   PERF_COUNT_HW_CACHE_OP_READ << 8 |
                                                   PERF_COUNT_HW_CACHE_RESULT_MISS << 16},
    [COUNTER_LAST_LEVEL_MISSES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
};

/* The units' numbers, or a single 0 where all cores are alike. */
static size_t find_units(struct arena *arena, uint64_t **units)
{
    glob_t found = {0};
    size_t count = 0;

    glob(UNIT_FILES, 0, NULL, &found);
    for (size_t i = 0; found.gl_pathc > 1 && i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        FILE *file =
            fopen(arena_format(arena, "%.*stype", (int)(basename(path) - path), path), "re");
        char type[32];
        if (file && fgets(type, sizeof type, file))
            *ARENA_PUSH(arena, *units, count) = strtoull(type, NULL, 10);
        if (file)
            fclose(file);
    }
    globfree(&found);
    if (count == 0)
        *ARENA_PUSH(arena, *units, count) = 0;
    return count;
}

static void close_group(void *resource)
{
    struct counter_group *group = resource;

    for (size_t i = 0; i < group->count; i++)
        if (group->descriptors[i] >= 0)
            close(group->descriptors[i]);
}

/* A pinned group that has lost its unit to another program reads as empty from then on. */
static bool read_group(const struct counter_group *group, uint64_t *values)
{
    uint64_t words[1 + COUNTER_COUNT];
    const size_t size = (1 + group->count) * sizeof *words;

    if (read(group->descriptors[0], words, size) != (ssize_t)size || words[0] != group->count)
        return false;
    memcpy(values, words + 1, size - sizeof *words);
    return true;
}

/* Sets errno on failure. */
static bool open_group(struct counter_group *group, uint64_t unit)
{
    memset(group->descriptors, -1, sizeof group->descriptors);
    for (size_t i = 0; i < group->count; i++) {
        /* Pinned, the group counts all the time or not at all, and is never an estimate. */
        struct perf_event_attr event = {.type = EVENTS[group->first + i].type,
                                        .size = sizeof event,
                                        .config =
                                            EVENTS[group->first + i].config | unit << UNIT_SHIFT,
                                        .read_format = PERF_FORMAT_GROUP,
                                        .inherit = 1,
                                        .pinned = i == 0,
                                        .exclude_kernel = 1,
                                        .exclude_hv = 1};
        group->descriptors[i] =
            (int)syscall(SYS_perf_event_open, &event, 0, -1, i == 0 ? -1 : group->descriptors[0],
                         PERF_FLAG_FD_CLOEXEC);
        if (group->descriptors[i] < 0)
            return false;
    }
    errno = 0;
    return read_group(group, group->start);
}

/* Adds a group of those events for every unit, or for none. */
static bool add_groups(struct arena *arena, const uint64_t *units, size_t unit_count,
                       struct counter_group events, struct counters *counters)
{
    struct counter_group *added = counters->groups + counters->count;

    for (size_t i = 0; i < unit_count; i++) {
        added[i] = events;
        arena_defer(arena, close_group, &added[i]);
        if (!open_group(&added[i], units[i]))
            return false;
    }
    counters->count += unit_count;
    return true;
}

bool counters_open(struct arena *arena, struct counters *counters, struct bb_failure *failure)
{
    const struct counter_group core = {COUNTER_CYCLES, COUNTER_L1_MISSES};
    const struct counter_group caches = {COUNTER_L1_MISSES, COUNTER_COUNT - COUNTER_L1_MISSES};
    uint64_t *units = NULL;
    const size_t unit_count = find_units(arena, &units);
    struct counters opened = {arena_alloc(arena, 2 * unit_count, sizeof *opened.groups)};
    uint64_t cycles = 0;

    *counters = (struct counters){0};
    if (!add_groups(arena, units, unit_count, core, &opened) && errno != 0)
        return bb_fail(failure,
                       errno == EACCES || errno == EPERM
                           ? "hardware counters are not permitted (see kernel.perf_event_paranoid)"
                       : unit_count > 1 ? "this system cannot count on every kind of core"
                                        : "this machine has no hardware counters");
    for (size_t i = 0; i < opened.count; i++)
        cycles += opened.groups[i].start[COUNTER_CYCLES];
    if (cycles == 0)
        return bb_fail(failure, "this machine's hardware counters do not count");
    add_groups(arena, units, unit_count, caches, &opened);
    *counters = opened;
    return true;
}

void counters_start(struct counters *counters)
{
    for (size_t i = counters->count; i-- > 0;)
        counters->groups[i].is_counting =
            read_group(&counters->groups[i], counters->groups[i].start);
}

void counters_stop(const struct counters *counters, double events[COUNTER_COUNT])
{
    const struct counter_group *groups = counters->groups;
    const size_t known = counters->count > 0
                             ? groups[counters->count - 1].first + groups[counters->count - 1].count
                             : 0;

    for (size_t i = 0; i < COUNTER_COUNT; i++)
        events[i] = i < known ? 0 : NAN;
    for (size_t g = 0; g < counters->count; g++) {
        uint64_t now[COUNTER_COUNT];
        const bool counted = groups[g].is_counting && read_group(&groups[g], now);
        for (size_t i = 0; i < groups[g].count; i++)
            events[groups[g].first + i] += counted ? (double)(now[i] - groups[g].start[i]) : NAN;
    }
}
