/* Running a user's command, each time on the same inputs, and what its first runs tell about it. */
#ifndef MEASURE_COMMANDS_H
#define MEASURE_COMMANDS_H

#include "base/input_files.h"
#include "formats/printed.h"
#include "plan/plan.h"

/* What a run printed, without the path of its tree. */
struct command_output {
    uint64_t out; /* checksums */
    uint64_t errors;
    const char *start; /* of its standard output */
};

struct command_state {
    struct input_files *inputs;
    double seconds;      /* of one run */
    size_t peak_bytes;   /* 0 if it is not known */
    const char *skipped; /* why it is too slow to measure, or NULL */
    const char *fault;   /* as in "failed (exit status 3)", or NULL; ... */
    const char *detail;  /* ... and the end of its errors */
    bool has_answer;     /* its standard output is the same each time, and holds no figures */
    struct command_output output;
    struct printed_figures figures; /* those of its first run */

    /* From command_examine; see measure/core_sharing.h. */
    bool is_examined;
    bool only_computes;
    bool can_share_core;
};

/*
 * Gives the command its state, from two runs or so. A command that goes wrong is no failure. One
 * that may be timing itself without an option for that is, and so is a pattern that is invalid or
 * finds nothing.
 */
bool command_try(struct arena *arena, struct command *command, struct limits limits,
                 struct bb_failure *failure);

/* Finds out, once, how a command that has been tried may be run. */
bool command_examine(const struct command *command, struct limits limits,
                     struct bb_failure *failure);

/* Tries it, and gives its cases: one for each figure that it prints, or else itself. */
bool commands_list(struct arena *arena, const struct command *command, struct limits limits,
                   struct benchmarks *cases, struct bb_failure *failure);

/* Starts `words` as the command is started: in its folder, and with its variables. */
struct launch command_launch(struct arena *arena, const struct command *command,
                             struct strings words);

/* Runs its --prepare, if it has one. */
bool command_prepare(struct arena *arena, const struct command *command,
                     struct bb_failure *failure);

/*
 * Puts its inputs back, and passes on whether it `has_run`. They go back after a failure or an
 * interrupt too, since they may be the user's own files.
 */
bool command_restore(bool has_run, const struct command *command, struct bb_failure *failure);

/*
 * Prepares it, runs `words`, which are its own or start it, and puts its inputs back. What it
 * prints is kept.
 */
bool command_run(struct arena *arena, const struct command *command, struct strings words,
                 double seconds, struct supervised *ran, struct bb_failure *failure);

/* The same for several at once. Each launch is from command_launch. */
bool commands_run_together(struct arena *arena, const struct command *const *commands,
                           const struct launch *launches, size_t count, double seconds,
                           struct supervised *ran, struct bb_failure *failure);

/* The figures in its output and then in its errors. */
struct printed_figures command_figures(struct arena *arena, const struct command *command,
                                       const struct supervised *ran);

/* The last lines of a run's output and errors. */
const char *command_last_lines(struct arena *arena, const struct supervised *ran);

/* The seconds after which a run of a command that has been tried has hung. */
double command_allowance(const struct command *command, struct limits limits);

/* Runs it once more. Whether it ends well, and gives the answer or the figures that it first did.
 */
bool command_behaves(const struct command *command, struct limits limits);

/* Lines that show how two commands' answers differ; NULL if they agree, or either has none. */
const char *command_answers_differ(struct arena *arena, const struct command *base,
                                   const struct command *head);

#endif
