/* The files and folders that a command is told to write, and what it may replace there. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/file.h"
#include "cli/subcommand.h"

/*
 * Makes the folder that --out names, or a new dated one, and locks it until the program ends.
 * Fails if it cannot be written, if another run holds it, or if it has anything that matches one of
 * the globs in `ours` and --force was not given.
 */
bool output_reserve(const struct invocation *call, struct strings ours, const char **folder);

/* The same for a command that saves nothing unless --out is given. The folder is then NULL. */
bool output_reserve_if_asked(const struct invocation *call, struct strings ours,
                             const char **folder);

/* Writes a file of the folder as page_json prints it. */
bool output_json(const struct invocation *call, const char *folder, const char *name,
                 const json_t *value);

/*
 * As draft_open. Unless --force was given, it fails on a file that is neither empty nor just as
 * output_commit_signed left it.
 */
bool output_open(const struct invocation *call, const char *path, struct draft *draft);

/* As draft_commit, for Markdown or XML. A comment with the checksum of the text ends the file. */
bool output_commit_signed(const struct invocation *call, struct draft *draft);

#endif
