/* What a command is, and what it is given. Each command has a file of its own. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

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
    struct names words; /* the whole command line */
    struct arguments arguments;
    struct page page; /* standard output */
    struct bb_failure *failure;
};

struct command {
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

extern const struct command LIST_COMMAND;
extern const struct command VERIFY_COMMAND;
extern const struct command RUN_COMMAND;
extern const struct command DATASET_COMMAND;
extern const struct command APPLY_COMMAND;
extern const struct command COMPARE_COMMAND;
extern const struct command GATE_COMMAND;
extern const struct command CALIBRATE_COMMAND;
extern const struct command PLOT_COMMAND;
extern const struct command REPORT_COMMAND;
extern const struct command CLAIMS_COMMAND;
extern const struct command ASM_COMMAND;
extern const struct command NEW_COMMAND;

#endif
