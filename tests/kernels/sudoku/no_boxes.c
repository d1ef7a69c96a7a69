#include "sudoku/sudoku.h"

static void validate(const struct sudoku_board *boards, size_t count, bool *valid)
{
    for (size_t i = 0; i < count; i++) {
        valid[i] = true;
        for (size_t a = 0; a < 81; a++) {
            const char digit = boards[i].cells[a / 9][a % 9];
            for (size_t b = 0; b < a && digit != '.'; b++)
                if ((a / 9 == b / 9 || a % 9 == b % 9) && boards[i].cells[b / 9][b % 9] == digit)
                    valid[i] = false;
        }
    }
}

SUDOKU_KERNEL(.summary = "forgets the boxes", .validate = validate);
