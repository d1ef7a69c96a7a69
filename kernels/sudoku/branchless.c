/*
 * Each cell is read once, becomes a bit, and goes into the masks of its row, column and box.
 * Nothing is tested on the way. A mask loses a repeated bit where a sum would not, so the board is
 * valid just when the 27 masks add up to three times the sum of all the bits.
 *
 * Extra memory: nine masks for the columns, three for a band of boxes, one for a row, and two sums.
 */
#include "sudoku.h"

/* By the low four bits of a character, which for '.' are 14. */
static const uint32_t BIT_OF[16] = {0, 1, 2, 4, 8, 16, 32, 64, 128, 256};

static bool is_valid(const struct sudoku_board *board)
{
    uint32_t columns[9] = {0};
    uint32_t bits = 0;
    uint32_t masks = 0;

    for (size_t band = 0; band < 9; band += 3) {
        uint32_t boxes[3] = {0};
        for (size_t row = band; row < band + 3; row++) {
            uint32_t in_row = 0;
#pragma GCC unroll 9
            for (size_t col = 0; col < 9; col++) {
                const uint32_t bit = BIT_OF[board->cells[row][col] & 15];
                bits += bit;
                in_row |= bit;
                columns[col] |= bit;
                boxes[col / 3] |= bit;
            }
            masks += in_row;
        }
        masks += boxes[0] + boxes[1] + boxes[2];
    }
    for (size_t col = 0; col < 9; col++)
        masks += columns[col];
    return masks == 3 * bits;
}

static void validate(const struct sudoku_board *boards, size_t count, bool *valid)
{
    for (size_t i = 0; i < count; i++)
        valid[i] = is_valid(&boards[i]);
}

SUDOKU_KERNEL(.summary = "each cell read once, masks checked against sums", .validate = validate,
              .extra_bytes = sizeof BIT_OF + 15 * sizeof(uint32_t));
