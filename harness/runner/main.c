/* Loading the kernel and its family, and serving the harness's requests until it hangs up. */
#include "runner/benchmark.h"
#include "runner/exceptions.h"
#include "runner/tasks.h"

#include <alloca.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STACK_PADDING = 4096, BAD_USAGE = 2 };

/* The program is linked with --wrap=main, so that the code that it wraps may have a `main` too. */
BB_EXPORT int runner_main(int count, char **arguments) __asm__("__wrap_main");

/* The program defines it, as a struct that may be longer. */
BB_EXPORT __attribute__((weak)) extern const struct bb_kernel boardbench_kernel;

static void *map_whole(int descriptor, int protection)
{
    struct stat status;

    if (fstat(descriptor, &status) != 0 || status.st_size == 0)
        return NULL;
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    void *mapped = mmap(NULL, (size_t)status.st_size, protection, MAP_SHARED, descriptor, 0);
    return mapped == MAP_FAILED ? NULL : mapped;
}

/* The harness has checked the family. The fields that an older descriptor lacks stay zero. */
static void load_family(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const struct bb_family *found = library ? dlsym(library, "boardbench_family") : NULL;

    if (!found)
        runner_fail(JOB_FAILED, "cannot load %s; build it again", dlerror());
    memcpy(&runner.family, found, found->size < sizeof *found ? found->size : sizeof *found);
}

static void load_kernel(const char *program)
{
    const struct bb_kernel *found = &boardbench_kernel;
    const size_t size = runner.family.kernel_size;

    if (!found)
        runner_fail(JOB_FAILED,
                    "%s has no descriptor; its source must end with one, such as LIFE_KERNEL(...)",
                    program);
    if (found->version != BB_KERNEL_VERSION)
        runner_fail(JOB_FAILED,
                    "%s was built for interface version %" PRIu32
                    ", and this is %d; build it again",
                    program, found->version, BB_KERNEL_VERSION);
    if (found->contract != runner.family.contract)
        runner_fail(JOB_FAILED,
                    "%s was built for version %" PRIu32 " of its family's contract, and this is "
                    "%" PRIu32 "; build it again",
                    program, found->contract, runner.family.contract);
    runner.kernel =
        memcpy(arena_alloc(&runner.arena, 1, size), found, found->size < size ? found->size : size);
    memcpy(&runner.head, runner.kernel, sizeof runner.head);
}

static void reject(const char *reason)
{
    runner_fail(JOB_REJECTED, "%s", reason);
}

/* Only a program that has a C++ library already gets the part that needs one. */
static void report_exceptions(void)
{
    void *library =
        dlsym(RTLD_DEFAULT, "__cxa_throw") ? dlopen(EXCEPTIONS_LIBRARY, RTLD_NOW) : NULL;
    __typeof__(&boardbench_report_exceptions) install =
        library ? __extension__(__typeof__(install)) dlsym(library, "boardbench_report_exceptions")
                : NULL;

    if (install)
        install(reject);
}

static void describe(void)
{
    struct kernel_description *description = &runner.job->description;

    memcpy(description->summary, runner.head.summary, BB_SUMMARY_SIZE - 1);
    snprintf(description->needs, sizeof description->needs, "%s",
             runner.head.needs ? runner.head.needs : "");
    description->threaded = runner.head.threaded;
    description->unit_bytes =
        runner.family.unit_bytes ? runner.family.unit_bytes(runner.kernel) : 0;
}

static void set_up(struct bb_random *random)
{
    struct job *job = runner.job;

    runner.store = map_whole(job->store, PROT_READ);
    if (!runner.store && (job->pool.count > 0 || job->benchmark.has_file))
        runner_fail(JOB_FAILED, "cannot map the inputs: %s", strerror(errno));
    if (!workspace_open(&runner.arena, job->memory_budget, random, &runner.workspace,
                        &job->failure))
        runner_abort(JOB_FAILED);
    runner.workspace->calls.threads = job->threads;
    /* Before the kernel can start a thread, since only later threads are counted. */
    if (job->reads_counters)
        counters_open(&runner.arena, &runner.counters, &job->failure);
    runner_announce(0);
    if (runner.head.setup)
        runner.head.setup();
}

static void serve(struct bb_random *random)
{
    static void (*const tasks[])(void) = {
        [JOB_DESCRIBE] = describe,        [JOB_TRY] = task_try,
        [JOB_RECORD] = task_record,       [JOB_EDGE_CASES] = task_edge_cases,
        [JOB_VERIFY] = task_verify,       [JOB_CALIBRATE] = task_verify,
        [JOB_LONG_PASS] = task_long_pass, [JOB_SLICE] = task_slice,
        [JOB_COUNT] = task_count,         [JOB_APPLY] = task_apply,
        [JOB_SAMPLE] = task_sample};
    struct job *job = runner.job;
    char byte = 0;

    for (ssize_t count = 0; (count = read(job->socket, &byte, 1)) != 0;) {
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return;
        if (job->task != JOB_DESCRIBE && !runner.workspace)
            set_up(random);
        tasks[job->task]();
        fflush(stdout);
        job->outcome = JOB_DONE;
        send(job->socket, &byte, 1, MSG_NOSIGNAL);
    }
}

/* A child that kept the socket open would hide the end of its parent. */
static void leave_socket(void)
{
    close(runner.job->socket);
}

int runner_main(int count, char **arguments)
{
    runner.descriptor = count == 2 ? (int)strtol(arguments[1], NULL, 10) : -1;
    runner.job = runner.descriptor > STDERR_FILENO
                     ? map_whole(runner.descriptor, PROT_READ | PROT_WRITE)
                     : NULL;
    if (!runner.job) {
        fputs("This is a kernel's program, which only boardbench can start.\n", stderr);
        return BAD_USAGE;
    }
    struct bb_random random = {runner.job->seed};

    /* A crashing kernel is an expected event, and should leave no core file behind. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* What a kernel prints may have no reader. */
    signal(SIGPIPE, SIG_IGN);
    fcntl(runner.job->socket, F_SETFD, FD_CLOEXEC);
    pthread_atfork(NULL, NULL, leave_socket);
    report_exceptions();
    runner.is_benchmark = runner.job->family_path[0] == '\0';
    if (runner.is_benchmark)
        runner.family = BENCHMARK_FAMILY;
    else
        load_family(runner.job->family_path);
    load_kernel(arguments[0]);
    runner.job->running_step = JOB_IN_KERNEL;

    /* The system moves the stack of each process too, unless that has been turned off. */
    volatile char *padding = alloca(1 + bb_random_below(&random, STACK_PADDING));
    *padding = 0;
    serve(&random);
    return EXIT_SUCCESS;
}
