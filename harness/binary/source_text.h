/* The text of the files that a module's debug information names. */
#ifndef BINARY_SOURCE_TEXT_H
#define BINARY_SOURCE_TEXT_H

#include "base/strings.h"

/*
 * Debug information puts the compiler's working folder before each relative name. Compilers get
 * this name for it, so that such a name is not taken for a file of the checkout.
 */
#define COMPILATION_FOLDER "/proc/self/cwd"

struct source_file {
    const char *name;     /* as the debug information has it */
    struct strings lines; /* none if it cannot be found */
    bool is_own;          /* the kernel's file, rather than one that it includes or wraps */
};

/* Starts with the path of the kernel's file. Each file is read when it is first asked for. */
struct source_files {
    const char *kernel;
    struct source_file *items;
    size_t count;
};

struct source_file source_file_named(struct arena *arena, struct source_files *files,
                                     const char *name);

/* The line of that number, from 1, without its indent; "" if there is none. */
const char *source_file_line(struct source_file file, size_t number);

#endif
