/* A matrix as CSV, TSV or space-separated text, or as rows of 0 and 1 with nothing between. */
#include "life/pattern.h"

struct table {
    char separator;  /* ' ' stands for any run of blanks, and '\0' for none at all */
    bool has_index;  /* each row starts with its number, as pandas writes it */
    size_t left_gap; /* empty columns before the first row's cells */
    size_t rows;
};

static bool is_empty(struct line line)
{
    return scan_only(line, ",;|\" \t");
}

/* A comma comes late, since beside another separator it is a decimal mark. */
static char find_separator(struct line line)
{
    for (const char *separator = ";|\t, "; *separator != '\0'; separator++)
        if (scan_find(line, *separator))
            return *separator;
    return scan_only(line, "01") ? '\0' : ' ';
}

/* Takes the next field off the front of `rest`. False when there are no more. */
static bool take_field(struct line *rest, char separator, struct line *field)
{
    const char *end = rest->start;

    if (rest->start >= rest->end)
        return false;
    if (separator == '\0') {
        *field = (struct line){end, ++rest->start};
        return true;
    }
    while (end < rest->end && *end != separator && (separator != ' ' || *end != '\t'))
        end++;
    *field = scan_field(rest->start, end);
    rest->start = separator == ' ' ? scan_blanks(end) : end + (end < rest->end);
    return true;
}

static bool read_cell(struct line field, char separator, bool *alive)
{
    const char *at = field.start;

    if (field.end - at == 1) {
        *alive = *at == '1';
        return (*at | 1) == '1';
    }
    return at < field.end && scan_cell(&at, separator == ',' ? '.' : ',', alive) && at == field.end;
}

static bool holds_number(struct line field, size_t wanted)
{
    const char *at = field.start;
    uint64_t number = 0;

    return scan_number(&at, &number) && at == field.end && number == wanted;
}

/* The header that pandas writes: 0,1,2 and so on, after an empty field if there is an index. */
static bool numbers_the_columns(struct line line, char separator, bool *has_index)
{
    const bool indexed = *line.margin == separator && separator != ' ';
    struct line field;
    size_t count = 0;

    line.start += indexed && *line.start == separator;
    while (take_field(&line, separator, &field))
        if (!holds_number(field, count++))
            return false;
    *has_index = indexed && count > 2;
    return count > 2;
}

enum likeness table_likeness(struct line line)
{
    const char separator = find_separator(line);
    struct line field;
    size_t fields = 0;
    size_t numbers = 0;
    size_t cells = 0;
    bool alive = false;

    while (take_field(&line, separator, &field)) {
        if (field.start == field.end)
            continue;
        fields++;
        cells += read_cell(field, separator, &alive);
        numbers += scan_only(field, "0123456789.") || scan_only(field, "01-");
    }
    if (cells > 0 && cells == fields)
        return SURELY;
    if (2 * numbers > fields || 2 * cells > fields || (cells > 0 && separator != ' '))
        return PERHAPS;
    return UNLIKE;
}

/* Empty columns may stand beside the matrix, but must not shift one row against another. */
static bool skip_left_gap(const struct pattern *pattern, struct table *table, struct line *line,
                          struct bb_failure *failure)
{
    struct line rest = *line;
    struct line field;
    size_t gap = 0;

    if (table->separator == '\t' || line->end - line->start == 1)
        for (const char *at = line->margin; at < line->start; at++)
            gap += *at == '\t';
    for (; take_field(&rest, table->separator, &field) && field.start == field.end; gap++)
        *line = rest;
    if (table->rows == 0)
        table->left_gap = gap;
    return gap == table->left_gap ||
           scan_fail(failure, pattern->text, line->margin,
                     "this row starts in another column than the first; write 0 in empty cells");
}

static bool scan_row(struct pattern *pattern, struct table *table, struct line line,
                     struct bb_failure *failure)
{
    const char *start = line.start;
    struct line field;
    size_t col = 0;
    bool alive = false;

    if (!skip_left_gap(pattern, table, &line, failure))
        return false;
    if (table->has_index &&
        !(take_field(&line, table->separator, &field) && holds_number(field, table->rows)))
        return scan_fail(failure, pattern->text, start,
                         "expected the row number %zu; save the matrix without an index",
                         table->rows);
    while (take_field(&line, table->separator, &field)) {
        if (field.start == field.end && is_empty(line))
            break;
        if (!read_cell(field, table->separator, &alive))
            return scan_fail(failure, pattern->text, field.start,
                             "the cell '%.*s' is neither 0 nor 1; a matrix holds only these, and "
                             "other lines need a '#'",
                             (int)(field.end - field.start < 30 ? field.end - field.start : 30),
                             field.start);
        if (!pattern_add_word(pattern, field.start, table->rows, col++, 1, alive, failure))
            return false;
    }
    return pattern_end_row(pattern, start, table->rows++, col, failure);
}

bool scan_table(struct pattern *pattern, const char *start, struct bb_failure *failure)
{
    struct table table = {0};
    struct line line;

    for (bool is_first = true; scan_line(&start, &line); is_first = false) {
        if (is_first) {
            table.separator = find_separator(line);
            if (numbers_the_columns(line, table.separator, &table.has_index))
                continue;
        }
        if (!scan_is_comment(line) && !is_empty(line) && !scan_row(pattern, &table, line, failure))
            return false;
    }
    return true;
}
