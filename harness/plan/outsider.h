/* An outside program, to be timed beside the kernels. */
#ifndef PLAN_OUTSIDER_H
#define PLAN_OUTSIDER_H

#include "system/names.h"

/* What stands for the input file in its words. */
#define OUTSIDER_INPUT "{}"

struct outsider {
    const char *name;
    struct names words;
};

/*
 * Parses NAME=COMMAND. The command is split at spaces, with quotes and backslashes as in a shell.
 * No shell runs it, so a pipe or a redirection is a failure.
 */
bool outsider_parse(struct arena *arena, const char *text, struct outsider *outsider,
                    struct bb_failure *failure);

bool outsider_takes_input(const struct outsider *outsider);

/* Its words for that input file, which may be NULL if it takes none. */
struct names outsider_words(struct arena *arena, const struct outsider *outsider, const char *path);

#endif
