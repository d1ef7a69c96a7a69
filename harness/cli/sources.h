/* The kernels and families that a command can choose from: the program's, and those of --source. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "build/builder.h"
#include "cli/subcommand.h"

/* The modules that the kernel patterns and --build select. They are yet to be built. */
bool sources_select(const struct invocation *call, struct strings patterns,
                    struct catalog *selection);

/* Replaces each of its modules by one that is built and placed. */
bool sources_build(const struct invocation *call, struct catalog *selection);

/* The program's families and kernels, and those in `sources`. Its modules are not for use. */
bool sources_scan(const struct invocation *call, struct strings sources, struct catalog *catalog);

/* A builder with --compiler and --flags. After success, sources_finish must follow. */
bool sources_builder(const struct invocation *call, struct builder *builder);

/* Shows what the compilers said. */
void sources_finish(const struct builder *builder);

#endif
