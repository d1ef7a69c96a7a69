/* The files that a tool says it read, by their content. Dates are never trusted. */
#ifndef BUILD_DEPENDENCIES_H
#define BUILD_DEPENDENCIES_H

#include "base/strings.h"

/* Each file as it was when it was first asked for. It lasts as long as the arena. */
struct file_contents *contents_open(struct arena *arena);

/* 0 if the file cannot be read. */
uint64_t contents_hash(struct file_contents *contents, const char *path);

/* The same, as the file is now. */
uint64_t contents_hash_now(const char *path);

/* The inputs in a Makefile rule, as compilers and assemblers write one. */
struct strings dependencies_of_rule(struct arena *arena, const char *text);

/* The same for a linker's rule, which has a name on each line and may leave spaces unescaped. */
struct strings dependencies_of_link(struct arena *arena, const char *text);

#endif
