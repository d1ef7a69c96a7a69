#ifndef SUDOKU_CLAIMS_H
#define SUDOKU_CLAIMS_H

#include "boardbench_family.h"

extern const struct bb_claim SUDOKU_CLAIMS[];

#endif
