#include "base/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_IDS = 1 << 22, WORD_BITS = 64, USUAL_DESCRIPTORS = 1024 };

static _Atomic uint64_t *groups; /* a bit for each id that Linux can give */
static int lifeline = -1;        /* our end of the pipe that the watchdog reads */

static _Noreturn void keep_watch(int descriptor)
{
    char nothing = 0;

    setsid();
    dup2(descriptor, STDIN_FILENO);
    for (int other = STDIN_FILENO + 1; other < USUAL_DESCRIPTORS; other++)
        close(other);
    while (read(STDIN_FILENO, &nothing, 1) < 0 && errno == EINTR)
        continue;
    for (pid_t first = 0; first < MOST_IDS; first += WORD_BITS)
        for (uint64_t word = groups[first / WORD_BITS]; word != 0; word &= word - 1)
            kill(-(first + __builtin_ctzll(word)), SIGKILL);
    _exit(EXIT_SUCCESS);
}

/* A copy of us that held the pipe would keep the watchdog waiting. */
static void close_lifeline(void)
{
    if (lifeline >= 0)
        close(lifeline);
    lifeline = -1;
}

bool watchdog_start(struct bb_failure *failure)
{
    int ends[2];

    if (groups)
        return true;
    void *shared =
        mmap(NULL, MOST_IDS / 8, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || pipe2(ends, O_CLOEXEC) != 0)
        return bb_fail(failure, "cannot start a process: %s", strerror(errno));
    groups = shared;
    lifeline = ends[1];
    pthread_atfork(NULL, NULL, close_lifeline);

    /* Through a second fork, so that it is no child for us to wait for. */
    const pid_t between = fork();
    if (between == 0 && fork() == 0)
        keep_watch(ends[0]);
    if (between == 0)
        _exit(EXIT_SUCCESS);
    close(ends[0]);
    if (between < 0)
        return bb_fail(failure, "cannot start a process: %s", strerror(errno));
    waitpid(between, NULL, 0);
    return true;
}

void watchdog_watch(pid_t group)
{
    if (group > 1)
        groups[group / WORD_BITS] |= UINT64_C(1) << group % WORD_BITS;
}

void watchdog_forget(pid_t group)
{
    groups[group / WORD_BITS] &= ~(UINT64_C(1) << group % WORD_BITS);
}
