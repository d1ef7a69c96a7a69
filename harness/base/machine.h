/* Facts about this machine. Each has a fallback where the system does not tell. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include "base/json.h"

#include <sched.h>

/* The `context` of a Google Benchmark file: date, host, caches, load and so on. */
json_t *machine_context(struct arena *arena);

const char *machine_cpu_name(struct arena *arena);

/* The same by a copy of /proc/cpuinfo. */
const char *machine_cpu_name_in(struct arena *arena, const char *cpuinfo);

/* Its instruction sets, separated by spaces. */
const char *machine_features(struct arena *arena);

/* The first of the space-separated instruction sets that this CPU lacks, or NULL. */
const char *machine_lacks(struct arena *arena, const char *needs);

/* The largest cache up to that level. */
size_t machine_cache_bytes(struct arena *arena, size_t level);

/* The memory that this process could still get, within its container's and its own limits. */
size_t machine_available_bytes(struct arena *arena);

/* The cores that this process may use and, within its container's CPU quota, keep busy. */
size_t machine_core_count(void);

struct cores {
    size_t count; /* as machine_core_count gives it */
    cpu_set_t allowed;
    cpu_set_t pinned;
};

/* Keeps this process on the core that the scheduler chose for it, which tends to be an idle one. */
void machine_pin(struct cores *cores);

/* Lets this thread, and those that it starts, use every allowed core; or pins it again. */
void machine_spread(const struct cores *cores, bool spread);

#endif
