/* From the costs at a program's addresses to those of its source lines. */
#ifndef MEASURE_PROFILE_H
#define MEASURE_PROFILE_H

#include "base/name_index.h"
#include "binary/source_text.h"
#include "build/catalog.h"
#include "measure/callgrind.h"

/* Starts with its first three. */
struct profiler {
    struct arena *arena;
    struct profile *profile; /* starts as {0} */
    struct source_files sources;
    struct name_index lines; /* of the profile */
};

/* Each has `samples`. One without an object is outside the user's code. */
bool profile_add_samples(struct profiler *profiler, struct address_costs *samples, size_t count,
                         struct bb_failure *failure);

/* Comes after the samples, since its vector width is the better one. */
bool profile_add_simulation(struct profiler *profiler, const struct simulation *simulation,
                            struct bb_failure *failure);

/*
 * Both for a kernel. `samples` are the sampler's, of the module's first placement. The simulation
 * is of its `path`, since valgrind does not know placed code. Either may be empty.
 */
bool profile_make(struct arena *arena, const struct module *module, struct bb_bytes samples,
                  const struct simulation *simulation, struct profile *profile,
                  struct bb_failure *failure);

#endif
