/*
 * What the Life formats share. A format's scanner runs twice over its text: once to measure the
 * pattern, and once more, when the board exists, to draw it.
 */
#ifndef DATASETS_LIFE_PATTERN_H
#define DATASETS_LIFE_PATTERN_H

#include "life/board.h"
#include "scan.h"

/* Rows from top up to bottom, columns from left up to right, the ends not included. */
struct box {
    size_t top;
    size_t left;
    size_t bottom;
    size_t right;
};

struct pattern {
    const struct bb_text *text;
    size_t height; /* as the file draws or declares it, dead margins included */
    size_t width;
    struct box live;     /* all zero while there is no live cell */
    size_t plane_height; /* the bounded board that the file names, or 0 */
    size_t plane_width;

    struct life_board *board; /* NULL while measuring */
    struct box kept;          /* the part of the pattern that goes on the board ... */
    size_t board_top;         /* ... and where */
    size_t board_left;
};

/* Adds `count` cells, from (row, col) eastwards. `at` is where the text says so. */
bool pattern_add(struct pattern *pattern, const char *at, size_t row, size_t col, size_t count,
                 bool alive, struct bb_failure *failure);

/* The scanners. `start` is the first line that is neither blank nor a '#' comment. */
bool scan_rle(struct pattern *pattern, const char *start, struct bb_failure *failure);
bool scan_plaintext(struct pattern *pattern, const char *start, struct bb_failure *failure);
bool scan_json_matrix(struct pattern *pattern, const char *start, struct bb_failure *failure);

/* Reads the rule from `at` to `end`, such as B3/S23:P80,25. Any rule but Life's is a failure. */
bool scan_rule(struct pattern *pattern, const char *at, const char *end,
               struct bb_failure *failure);

#endif
