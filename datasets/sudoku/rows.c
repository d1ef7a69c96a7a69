/* One line of a grid or a spreadsheet: a row, a ruler or text. Or a whole board, cell by cell. */
#include "sudoku/reader.h"

#include <ctype.h>

/* U+2500 to U+257F, in UTF-8. */
static bool is_box_drawing(const char *at)
{
    return at[0] == '\xE2' && (at[1] == '\x94' || at[1] == '\x95') &&
           ((unsigned char)at[2] & 0xC0) == 0x80;
}

static void add_cell(struct row *row, char cell)
{
    if (row->count < SUDOKU_CELLS)
        row->cells[row->count] = cell;
    row->count++;
}

/* NumPy and pandas write a 5 as 5.0 or 5.000e+00. */
static char sheet_cell(struct line field, char separator)
{
    const ptrdiff_t length = field.end - field.start;

    if (length == 0)
        return separator == ' ' ? '\0' : '.';
    if (length == 1 || (length > 2 && isdigit((unsigned char)*field.start) &&
                        scan_zero_fraction(field.start + 1, ',') == field.end))
        return cell_of(*field.start);
    return '\0';
}

/* Here an empty field is a blank cell, so the line's outer tabs count. */
static bool parse_sheet(struct line line, char separator, struct row *row)
{
    size_t first = SIZE_MAX;
    size_t filled = 0;

    if (separator == '\t')
        line = (struct line){line.margin, line.end + strspn(line.end, " \t")};
    if (separator == '|' && line.end - line.start > 1 && *line.start == '|' && line.end[-1] == '|')
        line = (struct line){line.start + 1, line.end - 1};
    if (!scan_find(line, separator) || (separator == ' ' && !scan_find(line, '0')))
        return false;
    row->count = 0;
    for (const char *end = line.start; end < line.end; line.start = end + 1) {
        end = scan_find(line, separator);
        end = end ? end : line.end;
        const struct line field = scan_field(line.start, end);
        if (!sheet_cell(field, separator))
            return false;
        if (field.start < field.end) {
            first = filled == 0 ? row->count : first;
            filled = row->count + 1;
        }
        add_cell(row, sheet_cell(field, separator));
    }
    if (row->count == SUDOKU_CELLS && filled > 0) {
        row->kind = ROW_BOARD;
        return true;
    }
    if (row->count < 9 || filled > 9)
        return false;
    row->kind = ROW_NINE;
    row->is_unfilled = filled == 0;
    row->may_be_shifted = row->count > 9 && first > 0;
    return true;
}

/* What a line is made of. A group is a run of cells between separators. */
struct census {
    size_t digits;
    size_t intruders;
    size_t first_group;
    bool uneven_groups;
    char blank; /* the first one */
    bool mixed_blanks;
};

static const char *take_group(const char *at, const char *end, struct row *row,
                              struct census *census)
{
    const char *start = at;

    for (; at < end && cell_of(*at); at++) {
        add_cell(row, cell_of(*at));
        census->digits += *at >= '0' && *at <= '9';
        if (cell_of(*at) == '.' && !census->blank)
            census->blank = *at;
        census->mixed_blanks |= cell_of(*at) == '.' && *at != census->blank;
    }
    if (census->first_group == 0)
        census->first_group = (size_t)(at - start);
    census->uneven_groups |= census->first_group != (size_t)(at - start);
    return at;
}

static struct census take_census(struct line line, struct row *row)
{
    struct census census = {0};

    row->count = 0;
    for (const char *at = line.start; at < line.end;) {
        if (cell_of(*at)) {
            at = take_group(at, line.end, row, &census);
        } else if (is_box_drawing(at)) {
            at += 3;
        } else {
            if (!strchr(" \t|!:,;/+=~\"'`[]{}()", *at) && census.intruders++ == 0)
                row->intruder = at;
            at++;
        }
    }
    return census;
}

/* A line without digits or letters. */
static enum row_kind classify_drawing(struct line line, const struct row *row, struct census census)
{
    const bool is_regular = !census.uneven_groups && !census.mixed_blanks;

    if (row->count == 0)
        return scan_only(line, " \t,;\"[]{}()") ? ROW_NOTHING : ROW_RULER;
    if (row->count == 9 && is_regular && census.blank != '-')
        return ROW_NINE;
    if (row->count == 9 && is_regular && !scan_find(line, '+'))
        return scan_only(line, "- \t,;\"'[]") ? ROW_NINE : ROW_DASHES;
    if (strchr("-_*", census.blank) || census.mixed_blanks)
        return ROW_RULER;
    return row->count == SUDOKU_CELLS && is_regular ? ROW_BOARD : ROW_DAMAGED;
}

static enum row_kind classify(struct line line, struct row *row)
{
    const struct census census = take_census(line, row);

    if (census.intruders > 0)
        return row->count > 2 * census.intruders ? ROW_DAMAGED : ROW_TEXT;
    if (census.digits == 0)
        return classify_drawing(line, row, census);
    /* "10 2 3 4 5 6 7 8" has nine digits, but is no row. A board in one piece is for lines.c. */
    if (census.uneven_groups || census.first_group == SUDOKU_CELLS)
        return ROW_DAMAGED;
    if (row->count == 9)
        return ROW_NINE;
    return row->count == SUDOKU_CELLS ? ROW_BOARD : ROW_DAMAGED;
}

void row_parse(struct line line, struct row *row)
{
    const char *comment = scan_find(line, '#');
    const char *opening = scan_find(line, '[');

    *row = (struct row){.start = line.start};
    if (comment && comment > line.start)
        line.end = comment;
    for (const char *separator = ";\t,| "; *separator != '\0'; separator++)
        if (parse_sheet(line, *separator, row))
            return;
    /* A list may have a name before it. */
    if (opening && opening < line.end) {
        const char *closing = memrchr(opening, ']', (size_t)(line.end - opening));
        row->kind = classify((struct line){opening, closing ? closing : line.end}, row);
        if (row->kind == ROW_BOARD || row->kind == ROW_NINE)
            return;
        row->intruder = NULL;
    }
    row->kind = classify(line, row);
}

bool row_fail(const struct reader *reader, const struct row *row)
{
    if (row->intruder)
        return scan_expected(reader->failure, reader->text, row->intruder,
                             "a cell: 1 to 9, or '.' or 0 for a blank");
    if (row->count == 9 || row->count == SUDOKU_CELLS)
        return scan_fail(reader->failure, reader->text, row->start,
                         "the cells of this line are grouped unevenly; a cell is one character");
    return scan_fail(reader->failure, reader->text, row->start,
                     "this line has %zu cells, but a row has 9 and a board 81; fill it in, or put "
                     "'#' before it",
                     row->count);
}
