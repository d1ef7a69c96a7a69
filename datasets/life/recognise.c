/* Telling the Life formats apart by content, and a title from a damaged first row. */
#include "life/pattern.h"

#include <ctype.h>

/* From this length on, a line of little but runs is no title, even with no '$' in it. */
enum { LONG_WORD = 12 };

struct guess {
    scanner *scan;
    enum likeness likeness;
    bool is_announced; /* by a header or brackets, so that nothing before it is a part of it */
};

static size_t count_of(struct line line, const char *characters)
{
    size_t count = 0;

    for (const char *at = line.start; at < line.end; at++)
        count += strchr(characters, *at) != NULL;
    return count;
}

static bool is_comment(struct line line)
{
    return scan_is_comment(line) || *line.start == '!';
}

static enum likeness rle_likeness(struct line line)
{
    const char *stop = scan_find(line, '!');
    const struct line runs = {line.start, stop ? stop : line.end};

    if (scan_only(line, "bo$!0123456789") && !scan_only(line, "0123456789"))
        return SURELY;
    const size_t length = (size_t)(runs.end - runs.start);
    if (!scan_find(runs, '$'))
        return length >= LONG_WORD && count_of(runs, "bo") > length / 3 &&
                       4 * count_of(runs, "bo0123456789") >= 3 * length
                   ? PERHAPS
                   : UNLIKE;
    if (scan_only(runs, "boBO.$0123456789 \t") && count_of(runs, "boBO") > 0)
        return SURELY;
    return count_of(runs, " \t") == 0 ? PERHAPS : UNLIKE;
}

static enum likeness plaintext_likeness(struct line line)
{
    const size_t marks = (size_t)(line.end - line.start) - count_of(line, " \t");

    if (scan_only(line, ".Oo* \t"))
        return SURELY;
    /* Stars with words between them decorate a title. */
    const bool has_words = marks < (size_t)(line.end - line.start) && !scan_only(line, ".O*X# \t");
    return 2 * count_of(line, has_words ? ".OX" : ".O*X#") >= marks ? PERHAPS : UNLIKE;
}

static struct guess guess_format(struct line line)
{
    const char *at = line.start;

    if (scan_word(&at, "#Life 1.05") || scan_word(&at, "#Life 1.06"))
        return (struct guess){scan_coordinates, SURELY, true};
    /* Some people draw live cells as '#', and such a row must not pass for a comment. */
    if (is_comment(line) && line.end - line.start > 1 && scan_only(line, "#.") &&
        scan_find(line, '.'))
        return (struct guess){scan_plaintext, PERHAPS};
    if (line.start == line.end || is_comment(line))
        return (struct guess){0};
    if (is_rle_header(line))
        return (struct guess){scan_rle, SURELY, true};
    if (find_json_matrix(line))
        return (struct guess){scan_json_matrix, SURELY, true};

    const struct guess guesses[] = {{scan_plaintext, plaintext_likeness(line)},
                                    {scan_rle, rle_likeness(line)},
                                    {scan_table, table_likeness(line)}};
    struct guess best = {0};
    for (size_t i = 0; i < sizeof guesses / sizeof *guesses; i++)
        if (guesses[i].likeness > best.likeness)
            best = guesses[i];
    return best;
}

/* "#r 23/3" in RLE, and "#R 23/3" in Life 1.05. In RLE, "#R" with two numbers is a position. */
static bool scan_rule_comments(struct pattern *pattern, struct bb_failure *failure)
{
    const char *cursor = pattern->text->content;
    struct line line;

    while (scan_line(&cursor, &line)) {
        const char *at = line.start;
        if (scan_word(&at, "#r") && at < line.end && isblank((unsigned char)*at) &&
            !scan_only((struct line){at, line.end}, "0123456789+- \t") &&
            !scan_rule(pattern, at, line.end, failure))
            return false;
    }
    return true;
}

/* A title or a comment may name a format or a rule, and then it is not just for people. */
static bool heed_title(struct pattern *pattern, struct line line, struct bb_failure *failure)
{
    const char *at = line.start;

    if (scan_word(&at, "[M2]") || scan_word(&at, "#MCell"))
        return scan_fail(failure, pattern->text, line.start,
                         "the %s format is not supported; save the pattern as RLE",
                         *line.start == '#' ? "MCell" : "macrocell");
    at += is_comment(line);
    if (scan_word(&at, "rule") && (scan_word(&at, "=") || scan_word(&at, ":")))
        return scan_rule(pattern, at, line.end, failure);
    return true;
}

static bool fail_for_no_board(const struct bb_text *text, const char *title,
                              struct bb_failure *failure)
{
    if (!title)
        return bb_fail(failure, "%s: no board in this file", text->name);
    return scan_fail(failure, text, title,
                     "no board in this file; use RLE, plaintext (.cells), Life 1.05 or 1.06, or a "
                     "matrix of 0 and 1");
}

bool recognise_format(struct pattern *pattern, scanner **scan, const char **start,
                      struct bb_failure *failure)
{
    const char *cursor = pattern->text->content;
    const char *title = NULL;
    const char *block = NULL;
    struct guess guess = {0};
    struct line line;

    *scan = NULL;
    while (guess.likeness != SURELY && scan_line(&cursor, &line)) {
        if (!heed_title(pattern, line, failure))
            return false;
        guess = guess_format(line);
        if (guess.is_announced || (guess.scan && !*scan)) {
            *scan = guess.scan;
            *start = line.margin;
        }
        if (!title && line.start < line.end && !is_comment(line))
            title = line.start;
        if (!block && !*scan && strncmp(line.start, "#P ", 3) == 0)
            block = line.margin;
    }
    if (!*scan)
        return fail_for_no_board(pattern->text, title, failure);
    /* Life 1.05 that has lost its first line. */
    if (*scan == scan_plaintext && block) {
        *scan = scan_coordinates;
        *start = block;
    }
    return scan_rule_comments(pattern, failure);
}
