/* Google Benchmark behind a C interface. shim.cc is the project's only C++. */
#ifndef MEASURE_SHIM_H
#define MEASURE_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct shim_slice {
    size_t iterations;
    double seconds; /* the result: all iterations together */
};

/*
 * Runs the slices in order, as benchmarks with fixed iteration counts and manual time. `iterate`
 * does one iteration of a slice and returns the seconds that count. False if the library did not
 * report every slice as it was asked to run it.
 */
bool shim_run(struct shim_slice *slices, size_t count,
              double (*iterate)(void *context, size_t slice), void *context);

enum { SHIM_MAX_CACHES = 8 };

struct shim_cache {
    const char *type;
    int32_t level;
    int64_t bytes;
    int32_t sharing;
};

/* What Google Benchmark puts in a file's context. The strings are static. */
struct shim_machine {
    const char *host;
    int32_t cpus;
    double mhz;
    bool scaling;
    struct shim_cache caches[SHIM_MAX_CACHES];
    size_t cache_count;
};

void shim_describe(struct shim_machine *machine);

#ifdef __cplusplus
}
#endif

#endif
