/* Turning a worker's bad outcome into a report that a person can act on. */
#ifndef MEASURE_FAULT_H
#define MEASURE_FAULT_H

#include "measure/trial.h"

/* Drops the module from the trial. `dataset` is what it was running on, or NULL for edge cases. */
void fault_record(const struct trial *trial, struct trial_module *module,
                  const struct trial_dataset *dataset, const struct worker *worker);

#endif
