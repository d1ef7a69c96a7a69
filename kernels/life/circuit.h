/*
 * Life's rule as a circuit, for a vector of cells at once. A cell's window is three triples side by
 * side. Each triple is summed once, and serves three cells.
 *
 *     before   here     after
 *       .      first      .
 *       .      middle     .
 *       .      last       .
 *
 * With its triple, a cell takes 19 gates of two inputs, or 8 of three. Those counts, and the first
 * circuit, are from Tom Rokicki's "Life Algorithms".
 */
#ifndef LIFE_CIRCUIT_H
#define LIFE_CIRCUIT_H

#include "vector.h"

struct triple {
    vector first;
    vector middle;
    vector last;
    struct sum ends; /* first + last, which the whole sum yields on the way */
    struct sum all;
};

VECTOR_INLINE struct triple sum_triple(vector first, vector middle, vector last)
{
    return (struct triple){
        first, middle, last, {first ^ last, first & last}, add_bits(first, last, middle)};
}

/* Two or three neighbours make exactly one of the four twos. */
VECTOR_INLINE vector by_two_inputs(struct sum before, struct triple here, struct sum after)
{
    const struct sum low = add_bits(before.ones, here.ends.ones, after.ones);
    const vector odd_twos = (low.twos ^ after.twos) ^ (before.twos ^ here.ends.twos);
    const vector one_side = (low.twos | after.twos) ^ (before.twos | here.ends.twos);

    return odd_twos & one_side & (low.ones | here.middle);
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

VECTOR_INLINE vector next_state(struct sum before, struct triple here, struct sum after)
{
    return GATE_INPUTS == 3 ? by_three_inputs(before, here, after)
                            : by_two_inputs(before, here, after);
}

#endif
