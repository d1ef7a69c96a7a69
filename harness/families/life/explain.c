#include "explain.h"

#include "staging.h"

#include <inttypes.h>

enum { MAP_HEIGHT = 10, MAP_WIDTH = 20 };
enum map { INPUT, EXPECTED, ACTUAL, DIFFERENCE, MAP_COUNT };

struct wrong_board {
    const struct life_board *boards[DIFFERENCE];
    const struct stray_cell *stray; /* or NULL */
};

static char symbol(const struct wrong_board *evidence, enum map map, size_t row, size_t col)
{
    const struct stray_cell *stray = evidence->stray;

    if (map >= ACTUAL && stray && stray->row == row && stray->col == col)
        return '?';
    if (map != DIFFERENCE)
        return life_cell(evidence->boards[map], row, col) ? 'O' : '.';
    const bool alive = life_cell(evidence->boards[ACTUAL], row, col);
    if (alive == life_cell(evidence->boards[EXPECTED], row, col))
        return '.';
    return alive ? '+' : '-';
}

/* Where a map of `length` starts, to have `focus` near its middle and stay on the board. */
static size_t map_start(size_t focus, size_t length, size_t side)
{
    const size_t start = focus > length / 2 ? focus - length / 2 : 0;

    return start + length > side ? side - length : start;
}

static void print_maps(FILE *out, const struct wrong_board *evidence, size_t focus_row,
                       size_t focus_col)
{
    static const char *const titles[MAP_COUNT] = {"input", "expected", "actual", "difference"};
    const struct life_board *board = evidence->boards[INPUT];
    const size_t height = board->height < MAP_HEIGHT ? board->height : MAP_HEIGHT;
    const size_t width = board->width < MAP_WIDTH ? board->width : MAP_WIDTH;
    const size_t top = map_start(focus_row, height, board->height);
    const size_t left = map_start(focus_col, width, board->width);
    const int pitch = (int)(width > 8 ? width : 8) + 3;

    fprintf(out, "rows %zu to %zu, columns %zu to %zu (+ should be dead, - should be alive):\n",
            top, top + height - 1, left, left + width - 1);
    for (enum map map = INPUT; map < MAP_COUNT; map++)
        fprintf(out, "%-*s", map == DIFFERENCE ? 0 : pitch, titles[map]);
    for (size_t row = top; row < top + height; row++) {
        fputc('\n', out);
        for (enum map map = INPUT; map < MAP_COUNT; map++) {
            char line[MAP_WIDTH + 1] = "";
            for (size_t i = 0; i < width; i++)
                line[i] = symbol(evidence, map, row, left + i);
            fprintf(out, "%-*s", map == DIFFERENCE ? 0 : pitch, line);
        }
    }
    fputc('\n', out);
}

void life_explain(FILE *out, struct bb_bytes input, struct bb_bytes expected,
                  struct bb_bytes actual)
{
    const struct life_board *board = input.data;
    struct wrong_board evidence = {.boards = {board, expected.data, actual.data}};
    size_t count = 0;
    size_t first_row = 0;
    size_t first_col = 0;

    if (actual.size != expected.size && actual.size != expected.size + sizeof *evidence.stray) {
        fputs("the kernel changed the size of the grid\n", out);
        return;
    }
    if (actual.size > expected.size)
        evidence.stray = (const void *)((const char *)actual.data + expected.size);
    for (size_t row = 0; row < board->height; row++) {
        for (size_t col = 0; col < board->width; col++) {
            if (symbol(&evidence, DIFFERENCE, row, col) != '.' && count++ == 0) {
                first_row = row;
                first_col = col;
            }
        }
    }

    fprintf(out, "a %zux%zu board after %zu generation%s: %zu cell%s wrong\n", board->width,
            board->height, (size_t)board->generations, board->generations == 1 ? "" : "s", count,
            count == 1 ? " is" : "s are");
    if (evidence.stray)
        fprintf(out, "row %zu, column %zu (?) holds %" PRId64 ", which is neither 0 nor 1\n",
                evidence.stray->row, evidence.stray->col, evidence.stray->value);
    print_maps(out, &evidence, first_row, first_col);
}
