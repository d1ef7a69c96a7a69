#include "model/metric.h"

#include <string.h>

const struct metric METRIC_TIME = {"time", "time", "second", "ns", 1e9};

const struct metric METRIC_INSTRUCTIONS = {"instructions",
                                           "instructions",
                                           "instruction",
                                           "instructions",
                                           1,
                                           "counted by callgrind",
                                           .exact = true,
                                           .caption = "Exact instruction counts, by callgrind.",
                                           .is_simulated = true};

const struct metric METRIC_PROCESS = {"process", "time", "second", "ns", 1e9, .per_process = true};

const struct metric METRIC_ALLOCATIONS = {"allocations",
                                          "allocations",
                                          "allocation",
                                          "allocations",
                                          1,
                                          "counted at malloc and new",
                                          .exact = true,
                                          .may_be_zero = true,
                                          .caption = "Exact counts of one call's allocations."};

const char *const METRIC_NAMES[] = {"time", "instructions", "process", "allocations", NULL};

const struct metric *metric_find(const char *name)
{
    static const struct metric *const all[] = {&METRIC_TIME, &METRIC_INSTRUCTIONS, &METRIC_PROCESS,
                                               &METRIC_ALLOCATIONS, NULL};
    size_t i = 0;

    while (all[i] && strcmp(all[i]->name, name) != 0)
        i++;
    return all[i];
}
