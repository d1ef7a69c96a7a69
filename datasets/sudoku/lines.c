/* A board per line, as 81 characters. Other fields may follow it. */
#include "sudoku/boards.h"

#include "scan.h"

static bool read_board(const struct bb_text *text, struct line line, char board[SUDOKU_CELLS],
                       struct bb_failure *failure)
{
    const size_t length = strspn(line.start, "0123456789.-_*");
    const char *after = line.start + length;

    if (after < line.end && (length == 0 || !strchr(" \t,;:|#", *after)))
        return scan_expected(failure, text, after, "a cell: 1 to 9, or '.' or 0 for a blank");
    if (length != SUDOKU_CELLS)
        return scan_fail(failure, text, line.start,
                         "this board has %zu cells; write each board as one line of 81", length);
    memcpy(board, line.start, SUDOKU_CELLS);
    for (size_t cell = 0; cell < SUDOKU_CELLS; cell++)
        if (board[cell] < '1' || board[cell] > '9')
            board[cell] = '.';
    return true;
}

bool sudoku_read(const struct bb_text *text, struct bb_buffer *boards, struct bb_failure *failure)
{
    const char *cursor = text->content;
    struct line line;
    size_t count = 0;

    while (scan_line(&cursor, &line)) {
        if (line.start == line.end || *line.start == '#')
            continue;
        if (++count > SUDOKU_MAX_BOARDS)
            return scan_fail(failure, text, line.start, "more boards than the limit of %d",
                             SUDOKU_MAX_BOARDS);
        if (!read_board(text, line, bb_append(boards, SUDOKU_CELLS), failure))
            return false;
    }
    return count > 0 || bb_fail(failure, "%s: no board in this file", text->name);
}

void sudoku_write(FILE *out, struct bb_bytes boards)
{
    for (size_t at = 0; at < boards.size; at += SUDOKU_CELLS) {
        fwrite((const char *)boards.data + at, 1, SUDOKU_CELLS, out);
        fputc('\n', out);
    }
}
