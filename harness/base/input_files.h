/* Copies of the files that a command reads and then changes, so that each run starts alike. */
#ifndef BASE_INPUT_FILES_H
#define BASE_INPUT_FILES_H

#include "base/supervise.h"

struct input_files;

/*
 * Runs the command once, and copies each file just before the command changes it. Only files under
 * its folder count, and those that its words name. The result lasts as long as `kept`.
 */
bool input_files_learn(struct arena *kept, struct arena *scratch, struct launch launch,
                       double seconds, struct input_files **inputs, struct supervised *ran,
                       struct bb_failure *failure);

/*
 * Puts back each input that a run changes. What a run makes is removed with them, as the file.gz
 * that would stop gzip the second time; but in our own folder only if there is such an input.
 */
bool input_files_restore(const struct input_files *inputs, struct bb_failure *failure);

#endif
