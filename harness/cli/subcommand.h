/* What a command is, and what it is given. Each command has a file of its own. */
#ifndef CLI_SUBCOMMAND_H
#define CLI_SUBCOMMAND_H

#include "cli/options.h"
#include "report/page.h"

/* Exit statuses. An interrupted command exits with 128 plus the signal's number. */
enum status {
    STATUS_FINE = 0,
    STATUS_FINDING = 1, /* a kernel is at fault, or has become slower */
    STATUS_TROUBLE = 2, /* bad usage, bad input or a missing tool; the failure says which */
};

struct invocation {
    struct arena *arena;
    struct strings words; /* the whole command line */
    struct arguments arguments;
    struct page page; /* standard output */
    struct bb_failure *failure;
    const char *place; /* "FILE:LINE:COLUMN" if the arguments are those of a suite's line */
};

/* The last value that the call gives the option, "" for a flag, or NULL. */
#define GIVEN(call, name) option_given(&(call)->arguments, OPTION_##name)

/* Sets the call's failure as bb_fail does, and yields STATUS_TROUBLE. */
#define TROUBLE(call, ...) (bb_fail((call)->failure, __VA_ARGS__), STATUS_TROUBLE)

struct subcommand {
    const char *name;
    const char *operands;
    size_t min_operands;
    size_t max_operands;
    uint64_t options;
    const char *summary;
    const char *description;
    const char *const *examples; /* ends with NULL */
    enum status (*run)(const struct invocation *call);
};

extern const struct subcommand LIST_COMMAND;
extern const struct subcommand VERIFY_COMMAND;
extern const struct subcommand RUN_COMMAND;
extern const struct subcommand DATASET_COMMAND;
extern const struct subcommand APPLY_COMMAND;
extern const struct subcommand COMPARE_COMMAND;
extern const struct subcommand GATE_COMMAND;
extern const struct subcommand BISECT_COMMAND;
extern const struct subcommand HISTORY_COMMAND;
extern const struct subcommand CALIBRATE_COMMAND;
extern const struct subcommand PLOT_COMMAND;
extern const struct subcommand REPORT_COMMAND;
extern const struct subcommand CLAIMS_COMMAND;
extern const struct subcommand ASM_COMMAND;
extern const struct subcommand EXPLAIN_COMMAND;
extern const struct subcommand NEW_COMMAND;

#endif
