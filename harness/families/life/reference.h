/* The plain reference that every Life kernel must agree with. */
#ifndef FAMILIES_LIFE_REFERENCE_H
#define FAMILIES_LIFE_REFERENCE_H

#include "life/board.h"

/* Fills the empty `answer` with the input board after its generations. */
void life_reference(struct bb_bytes input, struct bb_buffer *answer);

/* True when the reference would take many seconds. */
bool life_reference_is_slow(struct bb_bytes input);

/*
 * Checks windows of the answer: the corners, the middle of each edge, the centre, and some at
 * random. False if one is wrong, and also if they would cost as much as the whole reference.
 */
bool life_spot_check(struct bb_bytes input, struct bb_bytes answer, struct bb_random *random);

#endif
