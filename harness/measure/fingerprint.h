/* A hash of a module's code and data. Modules with equal fingerprints do the same work. */
#ifndef MEASURE_FINGERPRINT_H
#define MEASURE_FINGERPRINT_H

#include "system/arena.h"

/* Leaves out what is never loaded, such as debug information, and the build id and summary. */
bool fingerprint_module(const char *path, uint64_t *fingerprint, struct bb_failure *failure);

#endif
