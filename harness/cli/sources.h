/* The kernels and families that a command can choose from: the program's, and those of --source. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "cli/command.h"
#include "workshop/workshop.h"

/* The modules that the kernel patterns and --build select, built if need be. */
bool sources_select(const struct invocation *call, struct names patterns,
                    struct catalog *selection);

/* The program's families and kernels, and those in `sources`. Its modules are not for use. */
bool sources_survey(const struct invocation *call, struct names sources, struct catalog *catalog);

/* The options with which another command finds the same modules. */
struct names sources_words(const struct invocation *call);

/* A workshop with --compiler and --flags. After success, sources_finish must follow. */
bool sources_workshop(const struct invocation *call, struct workshop *workshop);

/* Shows what the compilers said. */
void sources_finish(const struct workshop *workshop);

#endif
