/* From a command's arguments to what the harness works with. Failures go into `call->failure`. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/subcommand.h"
#include "measure/experiment.h"

/* The options that every experiment has. */
#define EXPERIMENT_OPTIONS                                                                      \
    (SOURCE_OPTIONS | TAKES(THREADS) | TAKES(SUITE) | TAKES(BUILD) | TAKES(DATA) | TAKES(SET) | \
     TAKES(SEED) | TAKES(TIMEOUT) | TAKES(TIME_BUDGET) | TAKES(MEMORY_BUDGET))

/* Those of an experiment that measures. */
#define MEASURING_OPTIONS (TAKES(ROUNDS) | TAKES(MAX_TIME) | TAKES(PLACEMENTS) | TAKES(THRESHOLD))

/* The seconds after which a call has hung, unless --timeout is given. */
enum { EXPERIMENT_TIMEOUT = 10 };

/* The options with which another command finds the same modules. */
struct strings request_source_words(const struct invocation *call);

struct limits request_limits(const struct invocation *call, double default_timeout);

/* --data, --set and --threads. */
struct sweep_request request_sweep(const struct invocation *call, bool bare_sweeps);

const struct metric *request_metric(const struct invocation *call);

/* The settings for a plan of those kernels. */
struct plan_settings request_settings(const struct invocation *call,
                                      const struct catalog *selection);

/* The rule, with what --rounds and --max-time say. */
struct stop_rule request_stop_rule(const struct invocation *call, struct stop_rule rule);

/* Runs the plan with progress. From now on, an interrupt or a closed pipe loses no results. */
bool request_experiment(const struct invocation *call, const struct plan *plan,
                        const struct backend *backend, struct stop_rule rule,
                        struct results *results);

/* Writes results.json into the folder. */
bool request_save(const struct invocation *call, const struct results *results, const char *folder);

/* Has one of a family's printers print the bytes on standard output. */
bool request_print(const struct invocation *call, const struct family *family,
                   void (*print)(FILE *out, struct bb_bytes bytes, size_t format),
                   struct bb_bytes bytes, size_t format);

/* The one input that the second operand, --data, --set and --seed mean, owned by the arena. */
bool request_input(const struct invocation *call, const struct catalog *selection,
                   struct bb_bytes *input);

/* The index of --format among the family's formats. */
bool request_format(const struct invocation *call, const struct family *family, size_t *format);

#endif
