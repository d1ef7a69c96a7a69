#include "life/read.h"

#include "life/pattern.h"

typedef bool scanner(struct pattern *pattern, const char *start, struct bb_failure *failure);

/* Finds the first line that is not a '#' comment. Of those, "#r" names the rule. */
static bool skip_comments(struct pattern *pattern, struct line *line, struct bb_failure *failure)
{
    const char *cursor = pattern->text->content;

    while (scan_line(&cursor, line)) {
        const char *at = line->start;
        if (scan_word(&at, "#Life 1.0") || scan_word(&at, "[M2]"))
            return scan_fail(failure, pattern->text, line->start,
                             "the %s format is not supported; save the pattern as RLE",
                             *line->start == '#' ? "Life 1.0x" : "macrocell");
        if (strncmp(at, "#r ", 3) == 0 && !scan_rule(pattern, at + 3, line->end, failure))
            return false;
        if (line->start < line->end && *line->start != '#')
            return true;
    }
    return bb_fail(failure, "%s: no board in this file", pattern->text->name);
}

static bool only(struct line line, const char *characters)
{
    return line.start + strspn(line.start, characters) >= line.end;
}

static scanner *recognise(struct line line)
{
    const char *at = line.start;

    if (*at == '!' || only(line, ".Oo*"))
        return scan_plaintext;
    if (scan_word(&at, "x") && scan_word(&at, "="))
        return scan_rle;
    if (only(line, "bo$!0123456789") && !only(line, "0123456789"))
        return scan_rle;

    /* LeetCode writes "Input: board = " before the matrix. */
    at = line.start;
    scan_word(&at, "Input:");
    if (scan_word(&at, "board") && !scan_word(&at, "="))
        return NULL;
    return at[strspn(at, " \t\n")] == '[' ? scan_json_matrix : NULL;
}

static bool choose_board(const struct pattern *pattern, struct life_placement *board,
                         struct bb_failure *failure)
{
    if (board->width)
        return true;
    board->height = pattern->plane_height;
    board->width = pattern->plane_width;
    if (board->width)
        return true;

    /* Nothing in Life travels faster than one cell per generation. */
    board->height = pattern->height + 2 * board->generations;
    board->width = pattern->width + 2 * board->generations;
    if (board->height > LIFE_MAX_SIDE || board->width > LIFE_MAX_SIDE)
        return bb_fail(failure,
                       "%s: %zu generations on an open plane need a board of %zux%zu, past the "
                       "limit of %dx%d; bound it with --set size=WxH",
                       pattern->text->name, board->generations, board->width, board->height,
                       LIFE_MAX_SIDE, LIFE_MAX_SIDE);
    return true;
}

/* Centres as Golly does. The pattern's dead margins are dropped only if they do not fit. */
static bool centre(struct pattern *pattern, struct life_placement board, struct bb_failure *failure)
{
    const bool whole = pattern->height <= board.height && pattern->width <= board.width;

    pattern->kept = whole ? (struct box){0, 0, pattern->height, pattern->width} : pattern->live;
    const size_t height = pattern->kept.bottom - pattern->kept.top;
    const size_t width = pattern->kept.right - pattern->kept.left;
    if (height > board.height || width > board.width)
        return bb_fail(failure,
                       "%s: the pattern is %zux%zu and does not fit a board of %zux%zu; choose a "
                       "larger one with --set size=WxH",
                       pattern->text->name, width, height, board.width, board.height);
    pattern->board_top = board.height / 2 - height / 2;
    pattern->board_left = board.width / 2 - width / 2;
    return true;
}

bool life_read(const struct bb_text *text, struct life_placement placement,
               struct bb_buffer *buffer, struct bb_failure *failure)
{
    struct pattern pattern = {.text = text};
    struct line first = {text->content, text->content};

    if (!skip_comments(&pattern, &first, failure))
        return false;
    scanner *scan = recognise(first);
    if (!scan)
        return scan_fail(failure, text, first.start,
                         "this is not RLE, plaintext (.cells) or a JSON matrix of 0 and 1");
    if (!scan(&pattern, first.start, failure))
        return false;
    if (scan == scan_plaintext && pattern.width == 0)
        return bb_fail(failure, "%s: no board in this file", text->name);
    if (scan == scan_json_matrix && placement.width &&
        (placement.width != pattern.width || placement.height != pattern.height))
        return bb_fail(failure, "%s: a matrix is its own board, here %zux%zu; leave out size",
                       text->name, pattern.width, pattern.height);
    if (!choose_board(&pattern, &placement, failure) || !centre(&pattern, placement, failure))
        return false;

    pattern.board = life_board_new(buffer, placement.height, placement.width);
    pattern.board->generations = placement.generations;
    return scan(&pattern, first.start, failure);
}
