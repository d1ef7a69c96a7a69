#include "runner/runner.h"

#include <errno.h>
#include <unistd.h>

/* How many times its expected length a batch may take, on top of the timeout. */
static const double HANG_FACTOR = 20;

struct runner runner;

void runner_announce(double expected_seconds)
{
    struct job *job = runner.job;

    job->running_input = runner.next_input;
    atomic_store_explicit(&job->allowance, job->timeout + HANG_FACTOR * expected_seconds,
                          memory_order_relaxed);
    atomic_store_explicit(&job->beats, job->beats + 1, memory_order_relaxed);
}

static _Noreturn void leave(enum job_outcome outcome)
{
    runner.job->outcome = outcome;
    fflush(stdout);
    _exit(EXIT_FAILURE);
}

void runner_fail(enum job_outcome outcome, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(runner.job->failure.message, sizeof runner.job->failure.message, format, arguments);
    va_end(arguments);
    leave(outcome);
}

void runner_output(struct bb_bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t count = pwrite(runner.descriptor, (const char *)bytes.data + done,
                                     bytes.size - done, (off_t)(sizeof(struct job) + done));
        if (count <= 0)
            runner_fail(JOB_FAILED, "cannot write to memory: %s", strerror(errno));
        done += (size_t)count;
    }
    runner.job->output_size = bytes.size;
}

void runner_abort(enum job_outcome outcome)
{
    runner_output(bb_contents(&runner.answer));
    leave(outcome);
}

size_t runner_private_bytes(void)
{
    FILE *status = fopen("/proc/self/status", "re");
    char line[256];
    int64_t kibibytes = 0;

    while (status && fgets(line, sizeof line, status)) {
        char *value = line;
        const char *key = strsep(&value, ":");
        if (value && strcmp(key, "VmHWM") == 0)
            kibibytes += strtoll(value, NULL, 10);
        else if (value && (strcmp(key, "RssFile") == 0 || strcmp(key, "RssShmem") == 0))
            kibibytes -= strtoll(value, NULL, 10);
    }
    if (status)
        fclose(status);
    return kibibytes > 0 ? (size_t)kibibytes << 10 : 0;
}
