/* Google Benchmark behind a C interface. */
#ifndef BASE_SHIM_H
#define BASE_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Runs the slices in order, as benchmarks of one iteration with manual time. `iterate` does a slice
 * and returns the seconds that count; `seconds` gets them as the library reports them. False if it
 * did not report every slice as it was asked to run it.
 */
bool shim_run(double *seconds, size_t count, double (*iterate)(void *context, size_t slice),
              void *context);

/* The library's own JSON for a run without benchmarks, from malloc; NULL if that fails. */
char *shim_empty_report(void);

#ifdef __cplusplus
}
#endif

#endif
