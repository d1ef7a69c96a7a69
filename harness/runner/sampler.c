#include "runner/sampler.h"

#include <errno.h>
#include <link.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unwind.h>

/* The system's CPU-time clocks tick too seldom, so the timer is on the wall clock. */
enum {
    INTERVAL_NANOSECONDS = 97000,
    ENOUGH_SAMPLES = 4000,
    MOST_SAMPLES = 1 << 17,
    MOST_TICKS = 15000
};

/* A signal handler gets no context. */
static struct {
    timer_t timer;
    uintptr_t base; /* what the loader added to the module's addresses */
    uintptr_t end;
    atomic_bool is_sampling;
    atomic_size_t ticks;
    atomic_size_t count;
    uint64_t *addresses;
} sampler;

static _Unwind_Reason_Code find_program_frame(struct _Unwind_Context *frame, void *found)
{
    int was_interrupted = 0;
    const uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);

    if (address <= sampler.base || address >= sampler.end)
        return _URC_NO_REASON;
    /* A return address lies just past its call. */
    *(uint64_t *)found = address - sampler.base - (was_interrupted ? 0 : 1);
    return _URC_NORMAL_STOP;
}

static void take_sample(int signal)
{
    const int error = errno;
    uint64_t address = 0;

    (void)signal;
    sampler.ticks++;
    if (!sampler.is_sampling)
        return;
    _Unwind_Backtrace(find_program_frame, &address);
    const size_t index = sampler.count++;
    if (index < MOST_SAMPLES)
        sampler.addresses[index] = address;
    errno = error;
}

/* The program is the first object. */
static int find_program(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    (void)context;
    sampler.base = object->dlpi_addr;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
        if (segment->p_type == PT_LOAD)
            sampler.end = object->dlpi_addr + segment->p_vaddr + segment->p_memsz;
    return 1;
}

void sampler_close(void)
{
    timer_delete(sampler.timer);
}

bool sampler_open(struct arena *arena, struct bb_failure *failure)
{
    const struct timespec interval = {0, INTERVAL_NANOSECONDS};
    const struct sigaction action = {.sa_handler = take_sample, .sa_flags = SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGPROF};
    uint64_t ignored = 0;

    dl_iterate_phdr(find_program, NULL);
    sampler.addresses = arena_alloc(arena, MOST_SAMPLES, sizeof *sampler.addresses);
    _Unwind_Backtrace(find_program_frame,
                      &ignored); /* it sets itself up, which a handler may not */
    if (sigaction(SIGPROF, &action, NULL) != 0 ||
        timer_create(CLOCK_MONOTONIC, &event, &sampler.timer) != 0)
        return bb_fail(failure, "cannot make a timer for sampling: %s", strerror(errno));
    return timer_settime(sampler.timer, 0, &(struct itimerspec){interval, interval}, NULL) == 0 ||
           bb_fail(failure, "cannot start the timer for sampling: %s", strerror(errno));
}

void sampler_start(void)
{
    atomic_store_explicit(&sampler.is_sampling, true, memory_order_relaxed);
}

void sampler_stop(void)
{
    atomic_store_explicit(&sampler.is_sampling, false, memory_order_relaxed);
}

bool sampler_is_done(void)
{
    return sampler.count >= ENOUGH_SAMPLES || sampler.ticks >= MOST_TICKS;
}

struct bb_bytes sampler_addresses(void)
{
    const size_t count = sampler.count < MOST_SAMPLES ? sampler.count : MOST_SAMPLES;

    return (struct bb_bytes){sampler.addresses, count * sizeof *sampler.addresses};
}
