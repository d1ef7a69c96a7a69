/*
 * Getrusage knows only the largest process of a tree, and charges it with its parent's memory from
 * before the exec. Sampling misses a short process. So each one is stopped as it exits, and read.
 */
#include "base/supervise.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/watchdog.h"

#include <glib.h>
#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = 100000000, FREQUENT_TICK_NANOSECONDS = 4000000 };
enum { KEPT_OF_ERRORS = 400, CALL_STOP = SIGTRAP | 0x80 };

/* A program that we started. */
struct root {
    struct process process;
    struct process_setup setup;
    bool ended;
    bool overdue;
};

struct process_tree {
    struct arena *arena;
    struct root *roots;
    size_t root_count;
    pid_t *traced; /* processes and threads */
    size_t count;
    size_t peak_bytes;
    struct inspector inspector;
    struct arena groups_arena;
    struct process_ids groups; /* of all below us, as last seen */
};

static size_t number_after(const char *text, const char *key)
{
    const char *found = strstr(text, key);

    return found ? strtoull(found + strlen(key), NULL, 10) : 0;
}

/* 0 for a thread, whose memory is its process's. */
static size_t peak_of(pid_t id)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", (int)id);
    g_autofree char *status = NULL;

    if (!g_file_get_contents(path, &status, NULL, NULL))
        return 0;
    return number_after(status, "\nTgid:") == (size_t)id ? number_after(status, "\nVmHWM:") << 10
                                                         : 0;
}

static void sum_peaks(struct process_tree *tree)
{
    size_t sum = 0;

    for (size_t i = 0; i < tree->count; i++)
        sum += peak_of(tree->traced[i]);
    if (sum > tree->peak_bytes)
        tree->peak_bytes = sum;
}

static void take_event(struct process_tree *tree, pid_t id, int status)
{
    const intptr_t options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                             PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT | PTRACE_O_EXITKILL |
                             PTRACE_O_TRACESYSGOOD;
    size_t index = 0;

    while (index < tree->count && tree->traced[index] != id)
        index++;
    const bool is_new = index == tree->count;
    if (!WIFSTOPPED(status)) {
        if (!is_new)
            tree->traced[index] = tree->traced[--tree->count];
        for (struct root *root = tree->roots; root < tree->roots + tree->root_count; root++) {
            if (id == root->process.id) {
                root->process.status = status;
                root->ended = true;
                process_end_group(&root->process);
            }
        }
        return;
    }

    const int event = status >> 16;
    if (is_new) {
        *ARENA_PUSH(tree->arena, tree->traced, tree->count) = id;
        ptrace(PTRACE_SETOPTIONS, id, NULL, options);
    }
    if (event == PTRACE_EVENT_EXIT)
        sum_peaks(tree);
    if (tree->inspector.inspect && (event == PTRACE_EVENT_EXIT || event == PTRACE_EVENT_EXEC))
        tree->inspector.inspect(tree->inspector.context, id);
    const bool is_call = WSTOPSIG(status) == CALL_STOP;
    if (is_call)
        tree->inspector.inspect_call(tree->inspector.context, id);
    /* Any other stop is for a signal, which the program must still get. */
    ptrace(tree->inspector.inspect_call ? PTRACE_SYSCALL : PTRACE_CONT, id, NULL,
           (intptr_t)(is_new || event || is_call ? 0 : WSTOPSIG(status)));
}

/* A process may leave its parent's group, as a daemon does. The watchdog is told of the new one. */
static void watch_groups(struct process_tree *tree)
{
    for (size_t i = 0; i < tree->groups.count; i++)
        watchdog_forget(tree->groups.items[i]);
    arena_free(&tree->groups_arena);
    const struct process_ids below = process_descendants(&tree->groups_arena, getpid());
    tree->groups = (struct process_ids){0};
    for (size_t i = 0; i < below.count; i++) {
        const pid_t group = getpgid(below.items[i]);
        if (group <= 1 || group == getpgrp())
            continue;
        watchdog_watch(group);
        *ARENA_PUSH(&tree->groups_arena, tree->groups.items, tree->groups.count) = group;
    }
}

/* Kills the roots that are to stop and, once all have ended, what they left. Whether any runs. */
static bool kill_due(struct process_tree *tree, bool is_late)
{
    struct arena arena = {0};
    bool any_runs = false;

    for (struct root *root = tree->roots; root < tree->roots + tree->root_count; root++) {
        root->overdue = root->overdue || (is_late && !root->ended);
        any_runs = any_runs || !root->ended;
        if (!root->ended && (root->overdue || process_interrupt()))
            kill(root->process.id, SIGKILL);
    }
    if (any_runs)
        return true;
    const struct process_ids left = process_descendants(&arena, getpid());
    for (size_t i = 0; i < left.count; i++)
        kill(left.items[i], SIGKILL);
    arena_free(&arena);
    return left.count > 0;
}

/* A wait counts for two ticks at most, so that a run that was suspended has not hung. */
static void follow(struct process_tree *tree, const struct heartbeat *heartbeat,
                   struct ticker ticker)
{
    const struct timespec tick = {0, ticker.is_frequent ? FREQUENT_TICK_NANOSECONDS
                                                        : TICK_NANOSECONDS};
    sigset_t child;
    sigset_t before;
    size_t beats = 0;
    double silence = 0;
    int status = 0;

    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child, &before);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (pid_t id = 0; (id = waitpid(-1, &status, WNOHANG | __WALL)) >= 0;) {
        const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
        if (id > 0)
            take_event(tree, id, status);
        if (heartbeat->beats != beats)
            silence = 0;
        beats = heartbeat->beats;
        if (!kill_due(tree, silence > heartbeat->allowance) && id == 0)
            break;
        if (id == 0 && sigtimedwait(&child, NULL, &tick) < 0) {
            watch_groups(tree);
            if (ticker.tick)
                ticker.tick(ticker.context, 0);
        }
        silence += fmin(clock_since(CLOCK_MONOTONIC, start), 2e-9 * TICK_NANOSECONDS);
    }
    if (tree->groups.count > 0)
        watch_groups(tree);
    arena_free(&tree->groups_arena);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

bool supervise_child(struct process *child, const struct heartbeat *heartbeat)
{
    struct arena arena = {0};
    struct root root = {*child};

    follow(&(struct process_tree){&arena, &root, 1}, heartbeat, (struct ticker){0});
    arena_free(&arena);
    *child = root.process;
    return !root.overdue;
}

static bool start_root(struct process_tree *tree, struct launch launch, struct bb_failure *failure)
{
    const bool traced = tree->inspector.inspect || tree->inspector.inspect_call;
    struct root root = {.setup = {.out = -1, .is_traced = traced, .folder = launch.folder}};

    /* LeakSanitizer fails a program that is traced. */
    if (traced)
        launch.words = strings_concat(tree->arena, STRINGS("env", "LSAN_OPTIONS=detect_leaks=0"),
                                      launch.words);
    if ((launch.keep_out && !file_in_arena(tree->arena, &root.setup.out, failure)) ||
        !file_in_arena(tree->arena, &root.setup.err, failure) ||
        !process_start_as(tree->arena, launch.words, root.setup, &root.process, failure))
        return false;
    *ARENA_PUSH(tree->arena, tree->roots, tree->root_count) = root;
    return true;
}

static bool describe_end(struct arena *arena, const struct root *root, double seconds,
                         struct supervised *supervised, struct bb_failure *failure)
{
    struct mapping out = {0};
    struct mapping err;

    if ((root->setup.out >= 0 && !file_map(arena, root->setup.out, false, &out, failure)) ||
        !file_map(arena, root->setup.err, false, &err, failure))
        return false;

    const char *errors = err.size > 0 ? err.data : "";
    const size_t end = err.size - (err.size > 0 && errors[err.size - 1] == '\n');
    const size_t kept = end < KEPT_OF_ERRORS ? end : KEPT_OF_ERRORS;
    *supervised = (struct supervised){.overdue = root->overdue,
                                      .succeeded = root->process.status == 0,
                                      .ending = process_ending(arena, &root->process),
                                      .seconds = seconds,
                                      .out = {out.data, out.size},
                                      .err = arena_adopt(arena, strndup(errors + end - kept, kept)),
                                      .all_errors = {err.data, err.size}};
    return true;
}

bool supervise_together(struct arena *arena, const struct launch *launches, size_t count,
                        double seconds, struct ticker ticker, struct supervised *supervised,
                        struct bb_failure *failure)
{
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
    struct process_tree tree = {arena, .inspector = launches->inspector};
    bool ran = watchdog_start(failure);

    /* What a process leaves behind comes to us, however soon it ends. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (size_t i = 0; ran && i < count; i++)
        ran = start_root(&tree, launches[i], failure);
    follow(&tree, &(struct heartbeat){.allowance = ran ? seconds : 0}, ticker);
    if (process_interrupt())
        return bb_fail(failure, "interrupted");
    for (size_t i = 0; ran && i < tree.root_count; i++)
        ran = describe_end(arena, &tree.roots[i], clock_since(CLOCK_MONOTONIC, start),
                           &supervised[i], failure);
    supervised->peak_bytes = tree.peak_bytes;
    return ran;
}
