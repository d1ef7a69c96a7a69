/* What the tests of charts share. */
#ifndef TESTS_PLOTTING_H
#define TESTS_PLOTTING_H

#include "sandbox.h"

#define CHART_SUITE(name) \
    TestSuite(name, .init = enter_with_gnuplot, .fini = sandbox_leave, .timeout = TEST_SECONDS)

#define RUN "boardbench run --build " TEST_BUILD " --rounds 1 --out out "
#define OURS "'" FORMAT_1 "' "

void enter_with_gnuplot(void);

/* Draws without a word from gnuplot, and gives the paths. */
const char *plot(const char *arguments);

/* Results in `out` with made-up times, which come much sooner than measured ones. */
void run_untimed(const char *arguments);

/* The value of a variable in a chart's script, by gnuplot's own reading. */
const char *variable(const char *chart, const char *expression);

#endif
