/* The kernels and families that a command can choose from. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "cli/command.h"
#include "plan/catalog.h"

/* The modules that the kernel patterns and --build select. */
bool sources_select(const struct invocation *call, struct names patterns,
                    struct catalog *selection);

#endif
