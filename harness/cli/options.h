/* The one table of options, and parsing by it. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "plan/setting.h"

enum option {
    OPTION_BASE,
    OPTION_HEAD,
    OPTION_MAKE,
    OPTION_GBENCH,
    OPTION_ARGS,
    OPTION_FILTER,
    OPTION_SOURCE,
    OPTION_COMPILER,
    OPTION_FLAGS,
    OPTION_INCLUDE_DIR,
    OPTION_MACRO,
    OPTION_LIBRARY,
    OPTION_DEFINE,
    OPTION_KERNEL,
    OPTION_BUILD,
    OPTION_DATA,
    OPTION_SET,
    OPTION_THREADS,
    OPTION_SUITE,
    OPTION_BASELINE,
    OPTION_BASELINE_BUILD,
    OPTION_ROUNDS,
    OPTION_MAX_TIME,
    OPTION_PLACEMENTS,
    OPTION_SEED,
    OPTION_THRESHOLD,
    OPTION_METRIC,
    OPTION_COMMAND,
    OPTION_COST,
    OPTION_RATE,
    OPTION_FIXED_WORK,
    OPTION_PREPARE,
    OPTION_MODULE,
    OPTION_FAMILY,
    OPTION_STRICT,
    OPTION_INCONCLUSIVE_LIMIT,
    OPTION_ANSWERS_DIFFER,
    OPTION_ACCEPT,
    OPTION_TRIALS,
    OPTION_PLANT,
    OPTION_SHARD,
    OPTION_TIMEOUT,
    OPTION_TIME_BUDGET,
    OPTION_MEMORY_BUDGET,
    OPTION_CHART,
    OPTION_Y,
    OPTION_FORMAT,
    OPTION_THEME,
    OPTION_SIZE,
    OPTION_TITLE,
    OPTION_SUBTITLE,
    OPTION_LABEL,
    OPTION_X_LABEL,
    OPTION_Y_LABEL,
    OPTION_REFERENCE,
    OPTION_LIKE,
    OPTION_DETAIL,
    OPTION_OUT,
    OPTION_FORCE,
    OPTION_NO_CHARTS,
    OPTION_JSON,
    OPTION_MARKDOWN,
    OPTION_JUNIT,
    OPTION_HELP,
    OPTION_COUNT
};

/* A set of options. */
#define TAKES(name) (UINT64_C(1) << OPTION_##name)
_Static_assert(OPTION_COUNT <= 64, "a set of options is a uint64_t");

/* What decides which modules there are. */
#define SOURCE_OPTIONS                                                                    \
    (TAKES(SOURCE) | TAKES(COMPILER) | TAKES(FLAGS) | TAKES(INCLUDE_DIR) | TAKES(MACRO) | \
     TAKES(LIBRARY) | TAKES(DEFINE))

enum option_shape {
    FLAG,
    TEXT,     /* the last one given counts */
    CHECKED,  /* the same, parsed and checked as `setting` says */
    REPEATED, /* each one given counts */
    LIST,     /* the same, and each is split at commas */
};

struct option_spec {
    enum option_shape shape;
    const char *placeholder;
    struct bb_setting setting; /* has every option's name, summary and default, if any */
    char letter;               /* of its short form, as in -I, or 0 */
};

extern const struct option_spec OPTIONS[OPTION_COUNT];

struct shard {
    size_t index; /* from 1 */
    size_t count;
};

struct arguments {
    uint64_t allowed; /* the options that the command takes */
    struct strings operands;
    struct strings files;  /* the operands that are source files, for a command that builds them */
    struct strings linked; /* likewise, those that are objects or libraries */
    struct strings given[OPTION_COUNT];
    double number[OPTION_COUNT]; /* of a CHECKED option: as given, or its default, or 0 */
    struct shard shard;          /* 1 of 1 unless it was given */
};

/* Takes "--name VALUE", "--name=VALUE", "-X VALUE" and "-XVALUE" anywhere among the operands, up
 * to a "--". */
bool options_parse(struct arena *arena, struct strings words, uint64_t allowed,
                   struct arguments *arguments, struct bb_failure *failure);

/* The options of a set, each as "--name". */
struct strings options_names(struct arena *arena, uint64_t options);

/* The last value given for the option, "" for a flag, or NULL if it was not given. */
const char *option_given(const struct arguments *arguments, enum option option);

/* The set of those that were given. */
uint64_t options_given(const struct arguments *arguments);

/* The name of the first option of the set that was given, or NULL. */
const char *options_first_given(const struct arguments *arguments, uint64_t options);

/* The words, each split at its commas. */
struct strings options_split(struct arena *arena, struct strings words);

#endif
