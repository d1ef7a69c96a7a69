/* What is known of each kernel's machine code. */
#ifndef REPORT_KERNELS_H
#define REPORT_KERNELS_H

#include "model/results.h"
#include "report/document/document.h"

/* A fold for each kernel: its code's size and use of vectors, by build, and its source. */
void kernels_add(struct document *document, const struct results *results);

/* A sentence for each kernel of the family that some builds compile to the same bytes. */
struct strings kernels_identical(struct arena *arena, const struct results *results,
                                 const char *family);

#endif
