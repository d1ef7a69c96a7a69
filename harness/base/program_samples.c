/* For a stopped thread, /proc gives the program counter on every architecture, without ptrace. */
#include "base/program_samples.h"

#include "base/clock.h"
#include "base/file.h"

#include <fcntl.h>
#include <glib.h>
#include <glob.h>
#include <signal.h>
#include <unistd.h>

enum { INTERVAL_MICROSECONDS = 300, STOP_MICROSECONDS = 30, MOST_WAITS = 500, STACK_BYTES = 4096 };

static const struct memory_region *region_at(struct memory_regions regions, uint64_t address)
{
    for (size_t i = 0; i < regions.count; i++)
        if (address >= regions.items[i].start && address < regions.items[i].end)
            return &regions.items[i];
    return NULL;
}

struct sampler {
    struct arena *arena;
    const char *own;
    struct program_samples *samples;
};

static bool is_own_code(const struct sampler *sampler, const struct memory_region *region)
{
    return region && region->is_code && g_str_has_prefix(region->file, sampler->own);
}

/*
 * Programs need not have frame pointers, so the first word of the stack that points into the user's
 * code is taken for a return address. It gives the last byte of that call, or else 0.
 */
static uint64_t find_caller(const struct sampler *sampler, pid_t id, struct memory_regions regions,
                            uint64_t pointer)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/mem", (int)id);
    uint64_t words[STACK_BYTES / sizeof(uint64_t)];
    const int memory = open(path, O_RDONLY | O_CLOEXEC);

    if (memory < 0)
        return 0;
    const ssize_t size = pread(memory, words, sizeof words, (off_t)pointer);
    close(memory);
    for (ssize_t i = 0; i < size / (ssize_t)sizeof *words; i++)
        if (is_own_code(sampler, region_at(regions, words[i])))
            return words[i] - 1;
    return 0;
}

static void add_sample(const struct sampler *sampler, const struct memory_region *region,
                       uint64_t address)
{
    struct program_samples *samples = sampler->samples;
    const size_t file = name_index_add(sampler->arena, &samples->files, region->file);

    *ARENA_PUSH(sampler->arena, samples->items, samples->count) =
        (struct file_offset){file, address - region->start + region->offset};
}

/* A thread shows "running" until it stops; then "-1 STACK PROGRAM_COUNTER", unless in a call. */
static void sample_threads(struct arena *brief, const struct sampler *sampler, pid_t id)
{
    struct memory_regions regions = {0};
    glob_t threads = {0};

    glob(arena_format(brief, "/proc/%d/task/*/syscall", (int)id), 0, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        const char *state = file_content(brief, threads.gl_pathv[i]);
        for (size_t waits = 0; g_str_has_prefix(state, "running") && waits < MOST_WAITS; waits++) {
            g_usleep(STOP_MICROSECONDS);
            state = file_content(brief, threads.gl_pathv[i]);
        }
        if (!g_str_has_prefix(state, "-1 "))
            continue;
        char *rest = NULL;
        const uint64_t pointer = strtoull(state + strlen("-1 "), &rest, 16);
        const uint64_t counter = strtoull(rest, NULL, 16);
        regions = regions.count > 0 ? regions : process_regions(brief, id);
        const uint64_t caller = is_own_code(sampler, region_at(regions, counter))
                                    ? 0
                                    : find_caller(sampler, id, regions, pointer);
        const struct memory_region *region = region_at(regions, caller ? caller : counter);
        if (region)
            add_sample(sampler, region, caller ? caller : counter);
    }
    globfree(&threads);
}

bool program_samples_take(struct arena *arena, struct launch launch, const char *own,
                          double seconds, struct program_samples *samples,
                          struct bb_failure *failure)
{
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
    const struct sampler sampler = {arena, own, samples};
    struct process_setup setup = {.out = -1, .folder = launch.folder};
    struct arena brief = {0};
    struct process process;
    bool has_ended = false;

    const bool started = file_in_arena(&brief, &setup.err, failure) &&
                         process_start_as(arena, launch.words, setup, &process, failure);
    arena_free(&brief);
    if (!started)
        return false;
    while (!has_ended && clock_since(CLOCK_MONOTONIC, start) < seconds && !process_interrupt()) {
        g_usleep(INTERVAL_MICROSECONDS);
        kill(-process.id, SIGSTOP);
        const struct process_ids below = process_descendants(&brief, process.id);
        sample_threads(&brief, &sampler, process.id);
        for (size_t i = 0; i < below.count; i++)
            if (getpgid(below.items[i]) == process.id)
                sample_threads(&brief, &sampler, below.items[i]);
        kill(-process.id, SIGCONT);
        arena_free(&brief);
        has_ended = process_wait(&process, 0);
    }
    if (!has_ended)
        process_kill(&process);
    return !process_interrupt() || bb_fail(failure, "interrupted");
}
