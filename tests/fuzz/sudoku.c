#include "target.h"

#include "sudoku/boards.h"

bool target_read(const struct bb_text *text, size_t choice, struct bb_buffer *input,
                 struct bb_failure *failure)
{
    (void)choice;
    return sudoku_read(text, input, failure);
}

void target_write(FILE *out, struct bb_bytes input)
{
    sudoku_write(out, input);
}
