/* Seeded Life boards. Each function fills a board that is dead on entry. */
#ifndef DATASETS_LIFE_GENERATE_H
#define DATASETS_LIFE_GENERATE_H

#include "life/board.h"

/* Every cell is alive with probability `density`, rounded to a multiple of 2^-24. */
void life_soup(struct life_board *board, double density, struct bb_random *random);

/*
 * What a soup of that density leaves behind: still lifes and oscillators. A board of more than
 * 256 cells a side is made of tiles that cannot touch each other; they repeat after 1024 cells.
 */
void life_ash(struct life_board *board, double density, struct bb_random *random);

#endif
