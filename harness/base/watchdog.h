/*
 * A process outside our session that waits for us to end, however we do, and then kills the process
 * groups that we were still watching.
 */
#ifndef BASE_WATCHDOG_H
#define BASE_WATCHDOG_H

#include "base/arena.h"

#include <sys/types.h>

/* Starts it, unless it runs already. The other two need that. */
bool watchdog_start(struct bb_failure *failure);

/* May be called in a child, before its exec. */
void watchdog_watch(pid_t group);

void watchdog_forget(pid_t group);

#endif
