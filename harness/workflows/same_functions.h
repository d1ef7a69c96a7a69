/* Whether a program with one placement became slower only because its functions moved. */
#ifndef WORKFLOWS_SAME_FUNCTIONS_H
#define WORKFLOWS_SAME_FUNCTIONS_H

#include "workflows/kind.h"

/*
 * Makes a slower case inconclusive if its time went into functions that have the same instructions
 * on both sides, at other addresses, and both sides run the same number of instructions. Where it
 * cannot tell, the verdict stands.
 */
void same_functions_excuse(struct pairing *pairing);

#endif
