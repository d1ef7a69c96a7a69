/* What a solution from an online judge takes for granted. */
#ifndef PASTED_H
#define PASTED_H

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A helper that is `inline` but not `static` would link only at the levels that inline it. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wkeyword-macro"
#endif
#define inline inline __attribute__((gnu_inline))

#endif
