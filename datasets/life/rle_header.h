#ifndef DATASETS_LIFE_RLE_HEADER_H
#define DATASETS_LIFE_RLE_HEADER_H

#include "life/pattern.h"

/* Reads the size and the rule from a line that is_rle_header, and finds where the runs start. */
bool scan_rle_header(struct pattern *pattern, struct line line, struct box *declared,
                     const char **runs, struct bb_failure *failure);

#endif
