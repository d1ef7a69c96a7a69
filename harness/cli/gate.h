/* What the commands that compare revisions share. Failures go into `call->failure`. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/parts.h"
#include "report/changes/changes.h"

#define GATE_OPTIONS                                                                       \
    (PART_OPTIONS | TAKES(SUITE) | TAKES(BASE) | TAKES(HEAD) | TAKES(OUT) | TAKES(FORCE) | \
     TAKES(JSON) | TAKES(MARKDOWN) | TAKES(JUNIT))

/* Writes --markdown and --junit. Without a report, only finds out whether they can be written. */
bool gate_write_summaries(const struct invocation *call, const struct change_report *report);

/* Judges the outcome, names its sides and adds the notes. */
struct change_report gate_report(const struct invocation *call, const struct gate_request *request,
                                 struct gate_outcome *outcome);

/* Adds a sentence to those that the change has. */
void gate_add_reason(struct arena *arena, struct change *change, const char *reason);

/* The samples of all parts as a results file, or NULL if none was begun. The arena owns it. */
json_t *gate_samples(struct arena *arena, const struct gate_outcome *outcome);

/* Those of them that `compare` takes, for two programs. */
#define GATE_PROGRAM_OPTIONS                                                                 \
    (TAKES(FILTER) | TAKES(ROUNDS) | TAKES(MAX_TIME) | TAKES(TIMEOUT) | TAKES(ACCEPT) |      \
     TAKES(INCONCLUSIVE_LIMIT) | TAKES(ARGS) | TAKES(OUT) | TAKES(FORCE) | TAKES(MARKDOWN) | \
     TAKES(JUNIT))

/* Pairs the benchmarks of the two programs that are the operands, and prints as the gate does. */
enum status gate_built_programs(const struct invocation *call);

/* Writes results.json into the folder, and beside it, under `name`, what --json prints. */
bool gate_save(const struct invocation *call, const char *folder, const json_t *results,
               const char *name, const json_t *printed);

#endif
