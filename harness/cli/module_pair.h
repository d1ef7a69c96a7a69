/* The two modules that a command sets against each other. Failures go into `call->failure`. */
#ifndef CLI_MODULE_PAIR_H
#define CLI_MODULE_PAIR_H

#include "cli/request.h"

/* What --build gives, or else the first compiler's O2. */
struct strings module_pair_builds(const struct invocation *call);

/*
 * A selection of the old module and the new one. Two operands, each KERNEL or KERNEL@BUILD, name
 * one each; fewer must select two, with --build.
 */
bool module_pair_request(const struct invocation *call, struct catalog *pair);

/* What tells the module of that index from the other one: its kernel, its build, or both. */
const char *module_pair_label(struct arena *arena, const struct catalog *pair, size_t index);

#endif
