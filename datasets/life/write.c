#include "life/write.h"

enum { RLE_LINE_LENGTH = 70, LONGEST_RUN = 24 };

struct rle_writer {
    FILE *out;
    size_t used;
    size_t rows_owed; /* the row ends that are held back until a live cell follows */
    char line[RLE_LINE_LENGTH + LONGEST_RUN];
};

/* Ends the line before the run that began at `start`, which opens the next. */
static void break_line(struct rle_writer *writer, size_t start)
{
    fwrite(writer->line, 1, start, writer->out);
    fputc('\n', writer->out);
    writer->used -= start;
    memmove(writer->line, writer->line + start, writer->used);
}

/* Whether a short run has a count is a toss-up in a soup, so no branch depends on it. */
static inline void put_run(struct rle_writer *writer, size_t count, char tag)
{
    const size_t start = writer->used;
    size_t digits = count > 1;

    writer->line[start] = (char)('0' + count);
    if (count > 9) {
        for (size_t rest = count; rest > 9; rest /= 10)
            digits++;
        for (size_t i = digits; i-- > 0; count /= 10)
            writer->line[start + i] = (char)('0' + count % 10);
    }
    writer->line[start + digits] = tag;
    writer->used = start + digits + 1;
    if (writer->used > RLE_LINE_LENGTH)
        break_line(writer, start);
}

/* A run ends wherever a cell differs from the one before it. The last dead one is left out. */
static void put_row(struct rle_writer *writer, const uint64_t *words, size_t word_count)
{
    size_t start = 0;
    uint64_t carried = 0;

    for (size_t i = 0; i <= word_count; i++) {
        const uint64_t word = i < word_count ? words[i] : 0;
        if (word != 0 && writer->rows_owed > 0) {
            put_run(writer, writer->rows_owed, '$');
            writer->rows_owed = 0;
        }
        for (uint64_t ends = word ^ (word << 1 | carried); ends != 0; ends &= ends - 1) {
            const size_t bit = (size_t)__builtin_ctzll(ends);
            if (i * 64 + bit > start)
                put_run(writer, i * 64 + bit - start, "ob"[word >> bit & 1]);
            start = i * 64 + bit;
        }
        carried = word >> 63;
    }
    writer->rows_owed++;
}

void life_write_rle(FILE *out, const struct life_board *board)
{
    struct rle_writer writer = {.out = out};

    fprintf(out, "x = %zu, y = %zu, rule = B3/S23:P%zu,%zu\n", board->width, board->height,
            board->width, board->height);
    for (size_t row = 0; row < board->height; row++)
        put_row(&writer, board->words + row * life_row_words(board), life_row_words(board));
    put_run(&writer, 1, '!');
    break_line(&writer, writer.used);
}

void life_write_cells(FILE *out, const struct life_board *board)
{
    for (size_t row = 0; row < board->height; row++) {
        for (size_t col = 0; col < board->width; col++)
            putc_unlocked(life_cell(board, row, col) ? 'O' : '.', out);
        putc_unlocked('\n', out);
    }
}
