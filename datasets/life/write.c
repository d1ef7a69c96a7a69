#include "life/write.h"

enum { RLE_LINE_LENGTH = 70 };

struct rle_writer {
    FILE *out;
    size_t column;
};

static void put_run(struct rle_writer *writer, size_t count, char tag)
{
    char reversed[24] = {tag};
    size_t length = 1;

    if (count == 0)
        return;
    for (size_t rest = count > 1 ? count : 0; rest > 0; rest /= 10)
        reversed[length++] = (char)('0' + rest % 10);
    if (writer->column + length > RLE_LINE_LENGTH) {
        putc_unlocked('\n', writer->out);
        writer->column = 0;
    }
    writer->column += length;
    while (length > 0)
        putc_unlocked(reversed[--length], writer->out);
}

/* The first column from `col` on whose state is `alive`, or the width if there is none. */
static size_t find(const struct life_board *board, size_t row, size_t col, bool alive)
{
    const uint64_t *words = board->words + row * life_row_words(board);

    for (; col < board->width; col += 64 - col % 64) {
        const uint64_t matches = (alive ? words[col / 64] : ~words[col / 64]) >> col % 64;
        if (matches)
            return col + (size_t)__builtin_ctzll(matches);
    }
    return board->width;
}

void life_write_rle(FILE *out, const struct life_board *board)
{
    struct rle_writer writer = {.out = out};
    size_t written_row = 0;

    fprintf(out, "x = %zu, y = %zu, rule = B3/S23:P%zu,%zu\n", board->width, board->height,
            board->width, board->height);
    for (size_t row = 0; row < board->height; row++) {
        size_t col = 0;
        for (size_t start = find(board, row, 0, true); start < board->width;
             start = find(board, row, col, true)) {
            put_run(&writer, row - written_row, '$');
            put_run(&writer, start - col, 'b');
            col = find(board, row, start, false);
            put_run(&writer, col - start, 'o');
            written_row = row;
        }
    }
    put_run(&writer, 1, '!');
    fputc('\n', out);
}

void life_write_cells(FILE *out, const struct life_board *board)
{
    for (size_t row = 0; row < board->height; row++) {
        for (size_t col = 0; col < board->width; col++)
            putc_unlocked(life_cell(board, row, col) ? 'O' : '.', out);
        putc_unlocked('\n', out);
    }
}
