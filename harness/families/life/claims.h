#ifndef LIFE_CLAIMS_H
#define LIFE_CLAIMS_H

#include "boardbench_family.h"

extern const struct bb_claim LIFE_CLAIMS[];

#endif
