/* The kind of target that is a whole process, or the figures that it prints. */
#ifndef WORKFLOWS_KINDS_COMMAND_H
#define WORKFLOWS_KINDS_COMMAND_H

#include "workflows/kind.h"

/* A part's `targets` is one `struct command`. */
extern const struct kind KIND_COMMAND;

#endif
