/* A fuzz target is target.c, with one family's reader and writer. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "boardbench_dataset.h"

/* `choice` is a number from the input, for a reader that has settings. It is 0 for reading back. */
bool target_read(const struct bb_text *text, size_t choice, struct bb_buffer *input,
                 struct bb_failure *failure);

void target_write(FILE *out, struct bb_bytes input);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
