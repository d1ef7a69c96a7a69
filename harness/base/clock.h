#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t clock_nanoseconds(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Seconds from `start`, an earlier reading of the same clock, to now. */
static inline double clock_since(clockid_t clock, int64_t start)
{
    return (double)(clock_nanoseconds(clock) - start) * 1e-9;
}

/* Linux interrupts a busy core at every multiple of this, by CLOCK_MONOTONIC. */
static inline int64_t clock_tick_nanoseconds(void)
{
    struct timespec period;

    clock_getres(CLOCK_MONOTONIC_COARSE, &period);
    return period.tv_nsec;
}

/* Returns once no tick is due within that time. It spins, since a sleep would slow the core. */
static inline void clock_avoid_tick(double seconds)
{
    const int64_t period = clock_tick_nanoseconds();
    const int64_t now = clock_nanoseconds(CLOCK_MONOTONIC);
    const int64_t tick = now - now % period + period;

    if ((double)(tick - now) * 1e-9 < seconds)
        while (clock_nanoseconds(CLOCK_MONOTONIC) < tick)
            continue;
}

#endif
