/* An outside program, or one of its benchmarks. */
#ifndef PLAN_COMMAND_H
#define PLAN_COMMAND_H

#include "base/strings.h"

/* What stands for the input file in its words. */
#define COMMAND_INPUT "{}"

/* What the user said about one program. Each may be absent. */
struct command_options {
    struct strings arguments; /* for a Google Benchmark program */
    const char *pattern;      /* of the figures that a command prints, ... */
    bool is_rate;             /* ... and whether more is better */
    bool fixed_work;          /* its output varies, and it is timed all the same */
    bool answers_differ;      /* its output may differ from the base's */
    const char *prepare;      /* for a shell, before each run */
};

struct command {
    const char *name;
    struct strings words;
    const char *folder; /* to run in; NULL for ours */

    /* For one benchmark of a Google Benchmark program: */
    const char *benchmark; /* its name there */
    size_t namesakes;      /* how many of that name come before it */

    struct strings environment; /* the NAME=VALUE words that came before the program */
    struct command_options options;

    struct placed_trees *placed; /* NULL if it runs only as the project linked it */
    size_t placements;
    size_t side; /* 0 for the base's tree, and 1 for the new one */

    /* Once a command has been listed: */
    struct command_state *state; /* shared by its figures */
    const char *figure;          /* LABEL/GROUP, which may be ""; NULL to time the process */
};

/* The cases of one program. */
struct benchmarks {
    struct command *items;
    size_t count;
};

/*
 * Parses NAME=COMMAND. The command is split at spaces, with quotes and backslashes as in a shell.
 * No shell runs it, so a pipe or a redirection is a failure. NAME=VALUE may come first.
 */
bool command_parse(struct arena *arena, const char *text, struct command *command,
                   struct bb_failure *failure);

/*
 * Parses several, whose names must differ and whose programs must exist. Unless they `run_here`,
 * one with a relative path is not looked for.
 */
bool commands_parse(struct arena *arena, struct strings texts, struct command_options options,
                    bool run_here, const struct command **parsed, struct bb_failure *failure);

bool command_takes_input(const struct command *command);

/* Its words for that input file, or as they are for NULL. */
struct strings command_words(struct arena *arena, const struct command *command, const char *path);

#endif
