/* Whether a program can be kept on one core, and can share that with its rival. Each question is
 * answered by one traced run, and gets the safe answer where tracing is forbidden. */
#ifndef MEASURE_CORE_SHARING_H
#define MEASURE_CORE_SHARING_H

#include "base/supervise.h"

#define AT_ONCE_NOTE "Pairs ran at once on one core, and are compared by CPU time."

/* Whether it has one thread, starts no process and never waits, so that its CPU time is its time.
 */
bool launch_only_computes(struct arena *arena, struct launch launch, double seconds,
                          bool *only_computes, struct bb_failure *failure);

/* Whether it writes a file, or takes a port or a lock, as a second copy of it would too. */
bool launch_may_clash(struct arena *arena, struct launch launch, double seconds, bool *may_clash,
                      struct bb_failure *failure);

#endif
