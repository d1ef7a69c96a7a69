/* Help, made from the tables of commands and options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

/* `commands` ends with NULL. */
void help_overview(const struct page *page, const struct command *const *commands);

void help_command(const struct page *page, const struct command *command);

#endif
