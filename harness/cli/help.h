/* Help, made from the tables of commands and options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/subcommand.h"

#define HELP_PURPOSE                                                                   \
    "Verifies and times the variants of a C function, built in or your own, at every " \
    "optimisation level."
#define HELP_KERNELS "KERNELS are names or globs: life, life/lut512, 'life/bit*'."
#define HELP_STATUS "0 if all is fine, 1 on a fault or a slowdown, 2 on bad usage or input."

/* The example, with that folder in place of the source tree's samples. */
const char *help_example(struct arena *arena, const char *example, const char *samples);

/* Such as "--rounds N", and what that means, with the default. */
const char *help_option_usage(struct arena *arena, enum option option);
const char *help_option_summary(struct arena *arena, enum option option);

/* `commands` ends with NULL. */
void help_overview(const struct page *page, const struct subcommand *const *commands);

void help_command(const struct page *page, const struct subcommand *command);

/* The manual page, in roff. */
void manual_print(const struct page *page, const struct subcommand *const *commands);

#endif
