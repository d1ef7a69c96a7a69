#include "measure/core_sharing.h"

#include "base/path_calls.h"

#include <glib.h>
#include <sys/ptrace.h>

struct task_watch {
    pid_t id; /* the first that was seen */
    size_t stops;
    uint64_t waits; /* at the last of them */
    bool has_waited_or_company;
};

/* How often a stopped task has given up its core, for this stop too. */
static uint64_t waits_of(pid_t id)
{
    static const char key[] = "\nvoluntary_ctxt_switches:";
    g_autofree char *path = g_strdup_printf("/proc/%d/status", (int)id);
    g_autofree char *status = NULL;
    uint64_t ignored = 0;

    /* Any request returns only once the task has left its core. */
    ptrace(PTRACE_GETEVENTMSG, id, NULL, &ignored);
    const char *line = g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, key) : NULL;
    return line ? strtoull(line + strlen(key), NULL, 10) : 0;
}

static void watch_task(void *context, pid_t id)
{
    struct task_watch *watch = context;
    const uint64_t waits = waits_of(id);

    if (watch->stops++ == 0)
        watch->id = id;
    else if (id != watch->id || waits != watch->waits + 1)
        watch->has_waited_or_company = true;
    watch->waits = waits;
}

bool launch_only_computes(struct arena *arena, struct launch launch, double seconds,
                          bool *only_computes, struct bb_failure *failure)
{
    struct task_watch watch = {0};
    struct supervised ran;

    launch.inspector = (struct inspector){watch_task, &watch};
    if (!supervise_together(arena, &launch, 1, seconds, (struct ticker){0}, &ran, failure))
        return false;
    *only_computes = ran.succeeded && watch.stops > 1 && !watch.has_waited_or_company;
    return true;
}

struct call_counts {
    size_t all;
    size_t claims;
};

static void count_call(void *context, uint32_t use, const char *path)
{
    struct call_counts *counts = context;

    counts->all++;
    counts->claims += (use & PATH_CHANGES) && g_strcmp0(path, "/dev/null") != 0;
}

bool launch_may_clash(struct arena *arena, struct launch launch, double seconds, bool *may_clash,
                      struct bb_failure *failure)
{
    struct call_counts counts = {0};
    struct supervised ran;

    if (!path_calls_trace(arena, launch, seconds, (struct path_visitor){count_call, &counts}, &ran,
                          failure))
        return false;
    *may_clash = counts.claims > 0 || counts.all == 0 || !ran.succeeded;
    return true;
}
