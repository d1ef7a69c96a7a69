/* A suite: lines of arguments, each with its own targets and options. */
#ifndef CLI_SUITE_H
#define CLI_SUITE_H

#include "cli/subcommand.h"

struct suite_line {
    struct invocation call; /* the file's options, overridden by the line's, then the command's */
    struct arguments own;   /* the line's alone */
    uint64_t from_suite;    /* the options whose values are the file's or the line's */
    struct strings accept;  /* the file's and the line's */
    bool filters_programs; /* its --filter was given beside a --gbench, and so is for those alone */
};

struct suite_lines {
    struct suite_line *items;
    size_t count;
    struct arguments whole;   /* the file's options, overridden by the command's */
    struct strings narrowing; /* the command's patterns, which choose among the lines' cases */
};

bool suite_names_programs(const struct arguments *arguments);
bool suite_names_kernels(const struct arguments *arguments);

/* Gives the lines that have targets or a sweep, each with the options that hold for it. */
bool suite_parse(const struct invocation *call, struct bb_text text, uint64_t allowed,
                 struct suite_lines *lines);

/*
 * The lines of the file that --suite names, and one more for any other targets of the command.
 * Without such a file, the command is the only line.
 */
bool suite_read(const struct invocation *call, uint64_t allowed, struct suite_lines *lines);

#endif
