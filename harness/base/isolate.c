#include "base/isolate.h"

#include "base/file.h"
#include "base/supervise.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

struct shared {
    struct heartbeat heartbeat;
    double seconds;
    char step[400];
    bool returned;
    bool succeeded;
    struct bb_failure failure;
};

static struct shared *current; /* only in the child */

void isolate_allow(double seconds)
{
    if (current)
        heartbeat_beat(&current->heartbeat, current->seconds + seconds);
}

void isolate_step(const char *format, ...)
{
    va_list arguments;

    if (!current)
        return;
    va_start(arguments, format);
    vsnprintf(current->step, sizeof current->step, format, arguments);
    va_end(arguments);
    isolate_allow(0);
}

static _Noreturn void work_in_child(struct isolated isolated, struct shared *shared, int descriptor)
{
    FILE *out = bb_must(fdopen(dup(descriptor), "w"));

    current = shared;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(STDERR_FILENO, STDOUT_FILENO);
    shared->succeeded =
        isolated.work(isolated.context, out, &shared->failure) &&
        ((fflush(out) == 0 && !ferror(out)) ||
         bb_fail(&shared->failure, "cannot write %s: %s",
                 isolated.out ? "to standard output" : "to memory", strerror(errno)));
    fflush(stdout);
    shared->returned = true;
    _exit(EXIT_SUCCESS);
}

static bool run(struct arena *arena, struct isolated isolated, struct shared *shared,
                int descriptor, struct bb_failure *failure)
{
    struct process child;

    if (!process_fork(&child, failure))
        return false;
    if (child.id == 0)
        work_in_child(isolated, shared, descriptor);

    const bool ended = supervise_child(&child, &shared->heartbeat);
    if (process_interrupt())
        return bb_fail(failure, "interrupted");
    if (shared->returned)
        return shared->succeeded || bb_fail(failure, "%s", shared->failure.message);
    if (!ended)
        return bb_fail(failure, "%s hung %s: no end in %.3g s (see --timeout)", isolated.subject,
                       shared->step, (double)shared->heartbeat.allowance);
    if (isolated.out && WIFSIGNALED(child.status) && WTERMSIG(child.status) == SIGPIPE)
        raise(SIGPIPE); /* our reader has gone */
    return bb_fail(failure, "%s %s (%s) %s", isolated.subject,
                   WIFSIGNALED(child.status) ? "crashed" : "exited", process_ending(arena, &child),
                   shared->step);
}

bool isolate(struct arena *arena, struct isolated isolated, struct bb_bytes *kept,
             struct bb_failure *failure)
{
    int descriptor = isolated.out ? fileno(isolated.out) : -1;
    struct mapping output = {0};

    if (!isolated.out && !file_in_arena(arena, &descriptor, failure))
        return false;
    struct shared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return bb_fail(failure, "cannot share memory: %s", strerror(errno));
    shared->seconds = isolated.seconds;
    shared->heartbeat.allowance = isolated.seconds;

    const bool done = run(arena, isolated, shared, descriptor, failure) &&
                      (isolated.out || file_map(arena, descriptor, false, &output, failure));
    munmap(shared, sizeof *shared);
    if (kept)
        *kept = (struct bb_bytes){output.data, output.size};
    return done;
}
