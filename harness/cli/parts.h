/* From a command line and its suite file to the parts of a gate. */
#ifndef CLI_PARTS_H
#define CLI_PARTS_H

#include "cli/request.h"
#include "workflows/gate.h"

/* What names a project's own programs, and says how they are built and run. */
#define PROJECT_OPTIONS                                                                         \
    (TAKES(MAKE) | TAKES(GBENCH) | TAKES(FILTER) | TAKES(COMMAND) | TAKES(ARGS) | TAKES(COST) | \
     TAKES(RATE) | TAKES(FIXED_WORK) | TAKES(PREPARE) | TAKES(ANSWERS_DIFFER))

/* What may differ from part to part, and so may stand in a suite file. */
#define PART_OPTIONS                                                                              \
    ((EXPERIMENT_OPTIONS & ~TAKES(SUITE)) | PROJECT_OPTIONS | MEASURING_OPTIONS | TAKES(METRIC) | \
     TAKES(STRICT) | TAKES(INCONCLUSIVE_LIMIT) | TAKES(ACCEPT))

/* How the commands that compare revisions differ. */
struct parts_use {
    size_t tree_count;           /* to keep for each --make; 0 for two */
    struct strings usual_builds; /* for kernels without --build; none for their default */
};

/* Checks all that can be known before a build. `call` must outlive the request. */
bool parts_request(const struct invocation *call, struct parts_use use,
                   struct gate_request *request);

/* The same for the two Google Benchmark programs that are the operands. */
bool parts_request_built(const struct invocation *call, struct gate_request *request);

#endif
