/*
 * Life's rule as a circuit, for a vector of cells at once. A cell's window is three triples. Cells
 * go in pairs, whose windows have two triples in common:
 *
 *     side    here     partner   the partner's side
 *      .      first       .         .
 *      .      middle      .         .
 *      .      last        .         .
 *
 * A cell takes 17.5 gates of two inputs: 5 for its triple, half of the 7 that add the common
 * triples, and 9 more. Triples that overlap can share 2 of their 5, which makes it 16.5. With gates
 * of three inputs a cell takes 8. Tom Rokicki's "Life Algorithms" reports circuits of 19 and 8.
 */
#ifndef LIFE_CIRCUIT_H
#define LIFE_CIRCUIT_H

#include "vector.h"

struct triple {
    vector first;
    vector middle;
    vector last;
    struct sum sum;
};

VECTOR_INLINE struct triple sum_triple(vector first, vector middle, vector last)
{
    return (struct triple){first, middle, last, add_bits(first, middle, last)};
}

/* The six cells that two windows have in common, summed. */
struct six {
    vector ones;
    vector twos;
    vector fours;
};

VECTOR_INLINE struct six add_sums(struct sum a, struct sum b)
{
    const struct sum high = add_bits(a.twos, b.twos, a.ones & b.ones);

    return (struct six){a.ones ^ b.ones, high.ones, high.twos};
}

/*
 * The whole window must hold 3, or 4 with the cell alive. So it has a single two if it has any one,
 * and else two twos or a four. It cannot be empty, since it is odd or has the live cell.
 */
VECTOR_INLINE vector by_two_inputs(struct six six, struct sum side, vector alive)
{
    const vector odd_or_alive = (six.ones ^ side.ones) | alive;
    const vector mismatch = (six.twos ^ side.twos) ^ (six.ones | side.ones);
    const vector over_four = six.fours & (side.ones | side.twos);

    return odd_or_alive & ~(mismatch | over_four);
}

#define JUST_ONE(a, b, c) (ODD(a, b, c) & ~((a) & (b)))
#define ONE_MORE(a, b, alive) (((a) | (b) | (alive)) & ~((a) & (b)))
#define ONLY_FIRST(a, b, c) ((a) & ~(b) & ~(c))
#define VERDICT(one_two, one_more, sparse) \
    (((one_two) & (one_more)) | (~(one_two) & ~(one_more) & (sparse)))

/*
 * The neighbours come to three twos and two ones. With one two, a cell needs one more neighbour,
 * or none if it is alive. A live cell with no two needs both ones.
 */
VECTOR_INLINE vector by_three_inputs(struct sum before, struct triple here, struct sum after)
{
    const struct sum low = add_bits(before.ones, here.first, here.last);
    const vector one_two = GATE(JUST_ONE, before.twos, low.twos, after.twos);
    const vector one_more = GATE(ONE_MORE, low.ones, after.ones, here.middle);
    const vector sparse = GATE(ONLY_FIRST, here.middle, low.twos, after.twos);

    return GATE(VERDICT, one_two, one_more, sparse);
}

/* Inlined for both cells of a pair, each as the other's partner, it adds their sums only once. */
VECTOR_INLINE vector next_state(struct sum side, struct triple here, struct triple partner)
{
    if (GATE_INPUTS == 3)
        return by_three_inputs(side, here, partner.sum);
    return by_two_inputs(add_sums(here.sum, partner.sum), side, here.middle);
}

#endif
