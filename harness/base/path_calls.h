/* The system calls by which a program, and all that it starts, use paths and other shared names. */
#ifndef BASE_PATH_CALLS_H
#define BASE_PATH_CALLS_H

#include "base/supervise.h"

/* A set of these says what one call does. */
enum {
    PATH_READS = 1,    /* it needs what is there, as removing or renaming a file does too */
    PATH_CHANGES = 2,  /* it writes, makes or removes, or takes a port or a lock */
    PATH_REPLACES = 4, /* and nothing is left of what was there */
};

struct path_visitor {
    /* Comes before the call. `path` is absolute and without links, or NULL if it is not a file. */
    void (*visit)(void *context, uint32_t use, const char *path);
    void *context;
};

/* Runs it under ptrace, as supervise_together does. No call is seen where tracing is forbidden. */
bool path_calls_trace(struct arena *arena, struct launch launch, double seconds,
                      struct path_visitor visitor, struct supervised *ran,
                      struct bb_failure *failure);

#endif
