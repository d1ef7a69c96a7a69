#include "base/process.h"

#include "base/file.h"
#include "base/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glob.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t interrupt;

/* Runs in the child, which shares our memory until its exec. */
__attribute__((noinline)) static _Noreturn void
become(char *const *arguments, const struct process_setup *setup, pid_t parent, int report)
{
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    const int out = setup->out < 0 ? nothing : setup->out;

    /* In our group, Ctrl-C reaches the child too, where it would look like a crash. We end it. */
    const bool is_apart = !setup->shares_group && setpgid(0, 0) == 0;
    signal(SIGINT, is_apart ? SIG_DFL : SIG_IGN);
    signal(SIGTERM, is_apart ? SIG_DFL : SIG_IGN);
    if (is_apart)
        watchdog_watch(getpid());
    if (setup->is_traced)
        ptrace(PTRACE_TRACEME, 0, NULL, NULL);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
        dup2(nothing, STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0 &&
        dup2(setup->err, STDERR_FILENO) >= 0 && (!setup->folder || chdir(setup->folder) == 0))
        execvp(arguments[0], arguments);
    const int error = errno;
    _exit(write(report, &error, sizeof error) < 0 ? 126 : 127);
}

/* posix_spawn is as quick, but can neither have the child traced nor have it die with us. */
__attribute__((noinline)) static pid_t spawn(char *const *arguments,
                                             const struct process_setup *setup, int report)
{
    const pid_t parent = getpid();
    const pid_t id = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)

    if (id == 0)
        become(arguments, setup, parent, report); // NOLINT(clang-analyzer-unix.Vfork)
    return id;
}

bool process_start_as(struct arena *arena, struct strings words, struct process_setup setup,
                      struct process *process, struct bb_failure *failure)
{
    char **arguments = arena_alloc(arena, words.count + 1, sizeof *arguments);
    int report[2]; /* stays silent and closes if the exec succeeds */

    memcpy(arguments, words.items, words.count * sizeof *arguments);
    signal(SIGCHLD, SIG_DFL);
    if (!setup.shares_group && !watchdog_start(failure))
        return false;
    if (pipe2(report, O_CLOEXEC) != 0)
        return bb_fail(failure, "cannot start %s: %s", words.items[0], strerror(errno));
    *process =
        (struct process){spawn(arguments, &setup, report[1]), .leads_group = !setup.shares_group};
    int error = process->id < 0 ? errno : 0;
    close(report[1]);
    if (process->id > 0 && read(report[0], &error, sizeof error) > 0)
        process_kill(process);
    close(report[0]);
    return error == 0 || bb_fail(failure, "cannot start %s: %s", words.items[0], strerror(error));
}

bool process_fork(struct process *process, struct bb_failure *failure)
{
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL);
    if (!watchdog_start(failure))
        return false;
    *process = (struct process){fork(), .leads_group = true};
    if (process->id < 0)
        return bb_fail(failure, "cannot start a process: %s", strerror(errno));
    if (process->id == 0) {
        setpgid(0, 0);
        watchdog_watch(getpid());
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    return true;
}

bool process_start(struct arena *arena, struct strings words, struct process *process,
                   struct bb_failure *failure)
{
    return process_start_as(arena, words, (struct process_setup){STDERR_FILENO, STDERR_FILENO},
                            process, failure);
}

void process_end_group(const struct process *process)
{
    if (!process->leads_group)
        return;
    kill(-process->id, SIGKILL);
    watchdog_forget(process->id);
}

static void add_children(struct arena *arena, pid_t id, struct process_ids *ids)
{
    glob_t threads = {0};

    glob(arena_format(arena, "/proc/%d/task/*/children", (int)id), GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        char *rest = arena_copy(arena, file_content(arena, threads.gl_pathv[i]));
        for (; g_ascii_isdigit(*rest); rest += *rest == ' ')
            *ARENA_PUSH(arena, ids->items, ids->count) = (pid_t)strtol(rest, &rest, 10);
    }
    globfree(&threads);
}

struct process_ids process_descendants(struct arena *arena, pid_t id)
{
    struct process_ids ids = {0};

    add_children(arena, id, &ids);
    for (size_t i = 0; i < ids.count; i++)
        add_children(arena, ids.items[i], &ids);
    return ids;
}

/* A line of `maps` is "START-END MODE OFFSET DEVICE INODE   PATH". */
struct memory_regions process_regions(struct arena *arena, pid_t id)
{
    const char *maps = file_content(arena, arena_format(arena, "/proc/%d/maps", (int)id));
    struct memory_regions regions = {0};

    for (const char *line = maps; strchr(line, '\n'); line = strchr(line, '\n') + 1) {
        struct memory_region *region = ARENA_PUSH(arena, regions.items, regions.count);
        char *rest = NULL;
        region->start = strtoull(line, &rest, 16);
        region->end = strtoull(rest + 1, &rest, 16);
        region->is_code = rest[3] == 'x';
        region->offset = strtoull(strchr(rest + 1, ' '), &rest, 16);
        region->file = arena_copy_until(arena, rest + strcspn(rest, "/[\n"), "\n");
    }
    return regions;
}

static bool has_ended(struct process *process)
{
    if (waitpid(process->id, &process->status, WNOHANG) == 0)
        return false;
    process_end_group(process);
    return true;
}

bool process_wait(struct process *process, double seconds)
{
    const time_t whole = (time_t)seconds;
    const struct timespec limit = {whole, (int32_t)((seconds - (double)whole) * 1e9)};
    sigset_t child;
    sigset_t before;

    /* Blocked, the signal cannot slip by between the first look and the wait. */
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child, &before);
    bool ended = has_ended(process);
    if (!ended) {
        sigtimedwait(&child, NULL, &limit);
        ended = has_ended(process);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ended;
}

void process_kill(struct process *process)
{
    process_end_group(process);
    kill(process->id, SIGKILL);
    waitpid(process->id, &process->status, 0);
}

static bool finish(struct process *process, struct bb_failure *failure)
{
    while (!process_wait(process, 1)) {
        if (interrupt) {
            process_kill(process);
            return bb_fail(failure, "interrupted");
        }
    }
    return true;
}

bool process_run(struct arena *arena, struct strings words, const char *folder,
                 struct bb_failure *failure)
{
    const struct process_setup setup = {STDERR_FILENO, STDERR_FILENO, folder, .shares_group = true};
    struct process process = {0};

    if (!process_start_as(arena, words, setup, &process, failure) || !finish(&process, failure))
        return false;
    return process.status == 0 || bb_fail(failure, "%s failed: %s", strings_command(arena, words),
                                          process_ending(arena, &process));
}

const char *process_printed(struct arena *arena, int descriptor)
{
    const off_t end = lseek(descriptor, 0, SEEK_END);
    char *text = arena_alloc(arena, (size_t)MAX(end, 0) + 1, 1);
    const ssize_t size = pread(descriptor, text, (size_t)MAX(end, 0), 0);

    if (size > 0 && text[size - 1] == '\n')
        text[size - 1] = '\0';
    return text;
}

bool process_capture(struct arena *arena, struct strings words, struct process_output *output,
                     struct bb_failure *failure)
{
    struct arena brief = {0};
    struct process_setup setup = {.shares_group = true};
    struct process process = {0};
    const bool has_run =
        file_in_arena(&brief, &setup.out, failure) && file_in_arena(&brief, &setup.err, failure) &&
        process_start_as(&brief, words, setup, &process, failure) && finish(&process, failure);

    if (has_run)
        *output = (struct process_output){process.status == 0, process_printed(arena, setup.out),
                                          process_printed(arena, setup.err)};
    arena_free(&brief);
    return has_run;
}

const char *process_ending(struct arena *arena, const struct process *process)
{
    if (WIFSIGNALED(process->status))
        return arena_copy(arena, strsignal(WTERMSIG(process->status)));
    return arena_format(arena, "exit status %d", WEXITSTATUS(process->status));
}

bool process_require(const char *program, const char *package, const char *purpose,
                     struct bb_failure *failure)
{
    g_autofree char *found = g_find_program_in_path(program);

    return found ||
           bb_fail(failure, "%s needs %s; install the package %s", purpose, program, package);
}

bool process_own_path(struct arena *arena, const char **path, struct bb_failure *failure)
{
    *path = file_real_path(arena, "/proc/self/exe");
    return *path || bb_fail(failure, "cannot find this program through /proc: %s", strerror(errno));
}

static void note_interrupt(int number)
{
    interrupt = number;
}

static void do_nothing(int number)
{
    (void)number;
}

/* By a handler, since the programs that we start would inherit an ignored signal. */
void process_outlive_readers(void)
{
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_RESTART}, NULL);
}

void process_defer_interrupts(void)
{
    /* A second signal ends the program at once. */
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    struct sigaction hangup;

    /* Under nohup it is ignored, and stays so. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

int process_interrupt(void)
{
    return interrupt;
}
