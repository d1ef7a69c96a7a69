/* From a command's arguments to what the harness works with. Failures go into `call->failure`. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/command.h"
#include "results/write.h"

/* The options that `request_trial` reads. */
#define TRIAL_OPTIONS                                                                              \
    (TAKES(BUILD) | TAKES(DATA) | TAKES(SET) | TAKES(SEED) | TAKES(TIMEOUT) | TAKES(TIME_BUDGET) | \
     TAKES(MEMORY_BUDGET))

/* The modules that `kernels` and --build select. */
bool request_selection(const struct invocation *call, struct names kernels,
                       struct catalog *selection);

struct limits request_limits(const struct invocation *call, double default_timeout);

/* Prepares a trial on the datasets asked for. Its later steps show progress, for the caller to
 * clear. */
bool request_trial(const struct invocation *call, const struct catalog *selection, size_t rounds,
                   struct trial *trial);

struct run_facts request_facts(const struct invocation *call);

/* The one input that the second operand, --data, --set and --seed mean, owned by the arena. */
bool request_input(const struct invocation *call, const struct catalog *selection,
                   struct bb_bytes *input);

/* The index of --format among the family's formats. */
bool request_format(const struct invocation *call, const struct family *family, size_t *format);

#endif
