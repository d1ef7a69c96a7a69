/* Hyperfine only times each process: the order and the statistics are ours. */
#ifndef MEASURE_HYPERFINE_H
#define MEASURE_HYPERFINE_H

#include "plan/command.h"

#define FAILED_IN_ROUND "failed in a round"
#define HUNG_IN_ROUND "hung in a round; if it only takes long, raise --timeout"

struct process_sample {
    double seconds;
    double cpu_seconds;  /* its children's too */
    const char *problem; /* how the run went wrong, or NULL */
};

/* Fails, naming the package, if hyperfine is missing. */
bool hyperfine_check(struct bb_failure *failure);

/* Times one run of each of these tried commands, all at once. After `seconds` they have hung. */
bool hyperfine_time(struct arena *arena, const struct command *const *commands, size_t count,
                    double seconds, struct process_sample *samples, struct bb_failure *failure);

#endif
