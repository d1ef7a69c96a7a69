#include "job/worker.h"

#include "base/machine.h"
#include "base/path.h"
#include "binary/sections.h"
#include "build/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUNNER_LIBRARY "sdk/runner/libboardbench_runner.so"
#define ALLOCATOR_LIBRARY "libboardbench_allocator.so"

enum {
    TICK_MILLISECONDS = 100,
    MOST_WORKERS = 256,
    FILES_PER_WORKER = 2,
    OTHER_FILES = 64,
    LOADER_FAILED = 127, /* an exit status */
};

static const double STARTING_SECONDS = 60;
static const double DESCRIBING_SECONDS = 10;

/* What is the same for every worker, and too slow to find out for each. */
static struct {
    struct arena arena;
    int folder; /* of the runner */
    const char *runner;
    size_t cache_bytes;
    size_t last_cache_bytes;
} shared;

static bool find_shared(struct bb_failure *failure)
{
    const char *path = NULL;

    if (shared.runner)
        return true;
    if (!paths_find(&shared.arena, RUNNER_LIBRARY, &path, failure) ||
        !file_open(&shared.arena, path_folder(&shared.arena, path), &shared.folder, failure))
        return false;
    shared.cache_bytes = machine_cache_bytes(&shared.arena, 2) / 2;
    shared.last_cache_bytes = machine_cache_bytes(&shared.arena, SIZE_MAX);
    shared.runner = file_real_path(&shared.arena, path);
    return true;
}

bool worker_runner_path(struct arena *arena, const char **path, struct bb_failure *failure)
{
    if (!find_shared(failure))
        return false;
    *path = arena_copy(arena, shared.runner);
    return true;
}

const char *program_uses(struct arena *arena, const char *program, const char *pattern)
{
    struct arena mapped = {0};
    struct bb_failure ignored;
    struct elf elf = {0};
    const struct elf_symbols symbols = elf_open(&mapped, program, &elf, &ignored)
                                           ? elf_symbols(&elf, SHT_DYNSYM)
                                           : (struct elf_symbols){0};
    const char *found = NULL;

    for (size_t i = 0; i < symbols.count && !found; i++)
        if (fnmatch(pattern, elf_symbol_name(&elf, symbols, i), FNM_EXTMATCH) == 0)
            found = arena_copy(arena, elf_symbol_name(&elf, symbols, i));
    arena_free(&mapped);
    return found;
}

static void release(void *resource)
{
    struct worker *worker = resource;

    if (worker->process.id > 0)
        process_kill(&worker->process);
    worker->process.id = 0;
    if (worker->socket >= 0)
        close(worker->socket);
    worker->socket = -1;
}

void workers_kill(struct worker *const *workers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (workers[i]->process.id > 0)
            kill(workers[i]->process.id, SIGKILL);
    for (size_t i = 0; i < count; i++)
        release(workers[i]);
}

bool worker_create(struct arena *arena, const struct module *module, const struct store *store,
                   struct worker **worker, struct bb_failure *failure)
{
    struct worker *made = arena_alloc(arena, 1, sizeof *made);
    struct mapping mapping;

    *worker = made;
    if (!find_shared(failure) || !file_in_arena(arena, &made->descriptor, failure))
        return false;
    fcntl(made->descriptor, F_SETFD, FD_CLOEXEC);
    if (ftruncate(made->descriptor, sizeof(struct job)) != 0)
        return bb_fail(failure, "cannot share memory with a process: %s", strerror(errno));
    if (!file_map(arena, made->descriptor, true, &mapping, failure))
        return false;
    made->arena = arena;
    made->program = module->path;
    made->socket = -1;
    made->job = mapping.data;
    made->job->store = store ? store->descriptor : -1;
    made->job->cache_bytes = shared.cache_bytes;
    made->job->last_cache_bytes = shared.last_cache_bytes;
    made->job->threads = made->job->repeats = 1;
    snprintf(made->job->family_path, PATH_MAX, "%s", module->kernel->family->path);
    arena_defer(arena, release, made);
    return true;
}

/* A list for the loader, with that entry first. */
static char *put_first(struct arena *arena, const char *variable, const char *entry)
{
    const char *others = getenv(variable);

    return arena_format(arena, "%s=%s%s%s", variable, entry, others && *others ? ":" : "",
                        others ? others : "");
}

/*
 * OpenMP's variables would change how many threads run, and where. Idle threads must sleep, or they
 * spin through the next case's slices. The loader would split a path at spaces and colons, so it
 * gets the runner's folder as an open file. A sanitizer has an allocator and hooks of its own.
 */
static char **make_environment(struct arena *arena, const struct worker *worker)
{
    const char *folder = arena_format(arena, "/proc/self/fd/%d", shared.folder);
    const bool preloads =
        worker->job->counts_allocations && !program_uses(arena, worker->program, "__[atm]san_init");
    char **entries = NULL;
    size_t count = 0;

    for (char *const *entry = environ; *entry; entry++)
        if (fnmatch("@(OMP_|GOMP_|KMP_|LD_LIBRARY_PATH=)*", *entry, FNM_EXTMATCH) != 0 &&
            !(preloads && fnmatch("LD_PRELOAD=*", *entry, 0) == 0))
            *ARENA_PUSH(arena, entries, count) = *entry;
    if (preloads)
        *ARENA_PUSH(arena, entries, count) = put_first(arena, "LD_PRELOAD", ALLOCATOR_LIBRARY);
    *ARENA_PUSH(arena, entries, count) = put_first(arena, "LD_LIBRARY_PATH", folder);
    *ARENA_PUSH(arena, entries, count) = arena_format(arena, "OMP_WAIT_POLICY=passive");
    *ARENA_PUSH(arena, entries, count) = NULL;
    return entries;
}

static bool start(struct worker *worker, struct bb_failure *failure)
{
    struct arena *arena = worker->arena;
    char **const ours = environ;
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return bb_fail(failure, "cannot start %s: %s", worker->program, strerror(errno));
    worker->socket = ends[0];
    worker->job->socket = ends[1];
    const int inherited[] = {ends[1], worker->descriptor, shared.folder};
    const struct strings words =
        strings_concat(arena, worker->launcher,
                       STRINGS(worker->program, arena_format(arena, "%09d", worker->descriptor)));

    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; i++)
        fcntl(inherited[i], F_SETFD, 0);
    environ = make_environment(arena, worker);
    const bool started = process_start(arena, words, &worker->process, failure);
    environ = ours;
    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; i++)
        fcntl(inherited[i], F_SETFD, FD_CLOEXEC);
    close(ends[1]);
    if (!started)
        worker->process.id = 0;
    return started;
}

static bool send_task(struct worker *worker, enum job_task task, struct bb_failure *failure)
{
    struct job *job = worker->job;

    job->task = task;
    job->outcome = JOB_CRASHED;
    job->output_size = 0;
    job->allowance = job->timeout + (worker->process.id == 0 ? STARTING_SECONDS : 0);
    if (worker->process.id == 0 && !start(worker, failure))
        return false;
    /* If it has died, waiting for it will tell. */
    send(worker->socket, "", 1, MSG_NOSIGNAL);
    return true;
}

enum reply { REPLIED, ENDED, SILENT };

/* Silence is counted in ticks, not read off a clock, so that a suspended run has not hung. */
static enum reply await_reply(const struct worker *worker)
{
    struct pollfd ready = {worker->socket, POLLIN};
    size_t beats = worker->job->beats;
    double silence = 0;
    char byte = 0;

    while (!process_interrupt() && silence <= worker->job->allowance) {
        if (poll(&ready, 1, TICK_MILLISECONDS) > 0)
            return read(worker->socket, &byte, 1) == 1 ? REPLIED : ENDED;
        silence = worker->job->beats == beats ? silence + TICK_MILLISECONDS * 1e-3 : 0;
        beats = worker->job->beats;
    }
    return SILENT;
}

/* Takes the exit status of a worker that has closed its socket, or else kills it. */
static void end(struct worker *worker, enum reply reply)
{
    bool has_ended = false;

    for (double waited = 0;
         reply == ENDED && !has_ended && !process_interrupt() && waited <= worker->job->allowance;
         waited += TICK_MILLISECONDS * 1e-3)
        has_ended = process_wait(&worker->process, TICK_MILLISECONDS * 1e-3);
    if (has_ended)
        worker->process.id = 0;
    else
        worker->job->outcome = JOB_HUNG;
    release(worker);
    worker->ending = process_ending(worker->arena, &worker->process);
}

static bool receive_outcome(struct worker *worker, struct bb_failure *failure)
{
    const struct job *job = worker->job;
    const enum reply reply = await_reply(worker);
    struct mapping whole;

    if (reply != REPLIED)
        end(worker, reply);
    if (process_interrupt())
        return bb_fail(failure, "interrupted");
    if (job->outcome == JOB_FAILED)
        return bb_fail(failure, "%s", job->failure.message);
    if (reply == ENDED && job->running_step == JOB_LOADING && WIFEXITED(worker->process.status) &&
        WEXITSTATUS(worker->process.status) == LOADER_FAILED)
        return bb_fail(failure,
                       "cannot start %s, for the reason above; add a missing library's folder to "
                       "LD_LIBRARY_PATH",
                       worker->program);
    worker->output = (struct bb_bytes){"", 0};
    if (job->output_size == 0)
        return true;
    if (!file_map(worker->arena, worker->descriptor, false, &whole, failure))
        return false;
    worker->output = (struct bb_bytes){(const char *)whole.data + sizeof *job, job->output_size};
    return true;
}

bool worker_ask(struct worker *worker, enum job_task task, struct bb_failure *failure)
{
    return workers_ask(&worker, 1, 1, task, failure);
}

bool workers_ask(struct worker *const *workers, size_t count, size_t at_once, enum job_task task,
                 struct bb_failure *failure)
{
    for (size_t sent = 0, received = 0; received < count; received++) {
        for (; sent < count && sent < received + at_once; sent++)
            if (!send_task(workers[sent], task, failure))
                return false;
        if (!receive_outcome(workers[received], failure))
            return false;
    }
    return true;
}

bool worker_run(struct worker *worker, enum job_task task, struct bb_failure *failure)
{
    if (!worker_ask(worker, task, failure))
        return false;
    if (worker->process.id == 0)
        return true;
    shutdown(worker->socket, SHUT_WR);
    end(worker, await_reply(worker));
    /* A destructor or a sanitizer can still object after the work is done. */
    if (worker->job->outcome == JOB_DONE && worker->process.status != 0)
        worker->job->outcome = JOB_CRASHED;
    return !process_interrupt() || bb_fail(failure, "interrupted");
}

const char *worker_fault(struct arena *arena, const struct worker *worker)
{
    static const char *const steps[] = {[JOB_LOADING] = " while being loaded",
                                        [JOB_IN_KERNEL] = "",
                                        [JOB_IN_STAGE] = " in its family's `stage`",
                                        [JOB_IN_COLLECT] = " in its family's `collect`"};
    const char *step = steps[worker->job->running_step % (sizeof steps / sizeof *steps)];

    switch (worker->job->outcome) {
    case JOB_WRONG:
        return "gave a wrong answer";
    case JOB_OVERRAN:
        return "wrote outside its buffers";
    case JOB_REJECTED:
        return arena_copy(arena, worker->job->failure.message);
    case JOB_HUNG:
        return arena_format(arena, "hung%s: no answer in %.3g s (see --timeout)", step,
                            (double)worker->job->allowance);
    default:
        return arena_format(arena, "crashed (%s)%s", worker->ending, step);
    }
}

size_t worker_limit(void)
{
    struct rlimit files = {0};

    getrlimit(RLIMIT_NOFILE, &files);
    const size_t room =
        files.rlim_cur > OTHER_FILES ? (files.rlim_cur - OTHER_FILES) / FILES_PER_WORKER : 0;
    return room > MOST_WORKERS ? MOST_WORKERS : room > 0 ? room : 1;
}

bool worker_describe(const struct module *module, struct kernel_description *description,
                     struct bb_failure *failure)
{
    struct arena arena = {0};
    struct worker *worker = NULL;
    bool described = worker_create(&arena, module, NULL, &worker, failure);

    if (described) {
        worker->job->timeout = DESCRIBING_SECONDS;
        described =
            worker_ask(worker, JOB_DESCRIBE, failure) &&
            (worker->job->outcome == JOB_DONE ||
             bb_fail(failure, "%s %s", module->kernel->full_name, worker_fault(&arena, worker)));
        *description = worker->job->description;
    }
    arena_free(&arena);
    return described;
}

const char *kernel_lacks(struct arena *arena, const struct kernel_description *description)
{
    const char *lacking = description->needs[0] ? machine_lacks(arena, description->needs) : NULL;

    return lacking ? arena_format(arena, "needs %s, which this %s lacks", lacking,
                                  strcmp(lacking, "OpenMP") == 0 ? "compiler" : "CPU")
                   : NULL;
}
