/* A dataset's rankings in brief: a line per build and a column per kernel. */
#ifndef REPORT_OVERVIEW_H
#define REPORT_OVERVIEW_H

#include "analysis/ranking.h"
#include "report/page.h"

/* It measures every build against one kernel, which must therefore be in all of them. */
bool overview_suits(struct rankings rankings);

/* Takes as many blocks of columns as the page's width calls for. */
void overview_print(const struct page *page, struct rankings rankings);

/* The cost per item, with a star if the harness's overhead matters. */
const char *cost_cell(struct arena *arena, const struct standing *standing);

#endif
