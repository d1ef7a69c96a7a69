#include "life/board.h"

struct life_board *life_board_new(struct bb_buffer *buffer, size_t height, size_t width)
{
    const struct life_board shape = {.height = height, .width = width};
    struct life_board *board = bb_append(buffer, life_board_bytes(&shape));

    *board = shape;
    return board;
}

void life_set_run(struct life_board *board, size_t row, size_t col, size_t count)
{
    uint64_t *words = board->words + row * life_row_words(board);

    while (count > 0) {
        const size_t room = 64 - col % 64;
        const size_t taken = count < room ? count : room;
        words[col / 64] |= life_last_word_mask(taken) << col % 64;
        col += taken;
        count -= taken;
    }
}

void life_set_word(struct life_board *board, size_t row, size_t col, uint64_t cells)
{
    uint64_t *word = board->words + row * life_row_words(board) + col / 64;
    const uint64_t spilled = cells >> 1 >> (63 - col % 64);

    word[0] |= cells << col % 64;
    if (spilled)
        word[1] |= spilled;
}

bool life_afford(struct bb_budget *budget, const struct life_board *shape,
                 struct bb_failure *failure)
{
    const uint64_t cells = shape->height * shape->width;

    return bb_afford(budget,
                     (struct bb_demand){life_board_bytes(shape), cells, cells * shape->generations},
                     failure);
}
