/*
 * Life 1.05, with blocks of '.' and '*' placed by "#P x y", and Life 1.06, with "x y" per live
 * cell. Coordinates may be negative, so a first walk finds the corner from which to count.
 */
#include "life/pattern.h"

#include <inttypes.h>

static const int64_t MAX_COORDINATE = INT64_C(1000000000000000000);

struct point {
    int64_t x;
    int64_t y;
};

struct walk {
    struct pattern *pattern;
    bool knows_corner;
    struct point corner;
    struct point block;
    int64_t rows; /* of the block so far */
    struct bb_failure *failure;
};

static bool scan_coordinate(const struct walk *walk, const char **cursor, int64_t *coordinate)
{
    const char *start = scan_blanks(*cursor);
    uint64_t size = 0;

    *cursor = start + (*start == '-' || *start == '+');
    if (!scan_number(cursor, &size))
        return scan_expected(walk->failure, walk->pattern->text, *cursor,
                             "two whole numbers, x and y");
    if (size > (uint64_t)MAX_COORDINATE)
        return scan_fail(walk->failure, walk->pattern->text, start,
                         "this coordinate is past the limit of %" PRId64, MAX_COORDINATE);
    *coordinate = *start == '-' ? -(int64_t)size : (int64_t)size;
    return true;
}

static bool scan_point(const struct walk *walk, struct line line, struct point *point)
{
    const char *at = line.start;

    if (!scan_coordinate(walk, &at, &point->x))
        return false;
    scan_word(&at, ",");
    if (!scan_coordinate(walk, &at, &point->y))
        return false;
    return at == line.end ||
           scan_expected(walk->failure, walk->pattern->text, scan_blanks(at), "nothing after x y");
}

static bool visit(struct walk *walk, const char *at, struct point offset, bool alive)
{
    const struct point cell = {walk->block.x + offset.x, walk->block.y + offset.y};

    if (walk->knows_corner)
        return pattern_add(walk->pattern, at, (size_t)(cell.y - walk->corner.y),
                           (size_t)(cell.x - walk->corner.x), 1, alive, walk->failure);
    walk->corner.x = cell.x < walk->corner.x ? cell.x : walk->corner.x;
    walk->corner.y = cell.y < walk->corner.y ? cell.y : walk->corner.y;
    return true;
}

static bool visit_row(struct walk *walk, struct line line)
{
    for (const char *at = line.start; at < line.end; at++) {
        if (!strchr(".*Oo", *at))
            return scan_expected(walk->failure, walk->pattern->text, at, "'.' or '*'");
        if (!visit(walk, at, (struct point){at - line.start, walk->rows}, *at != '.'))
            return false;
    }
    walk->rows++;
    return true;
}

static bool visit_line(struct walk *walk, struct line line)
{
    struct point point = {0};

    if (scan_word(&line.start, "#P")) {
        walk->rows = 0;
        walk->block = point;
        return line.start == line.end || scan_point(walk, line, &walk->block);
    }
    if (line.start == line.end || *line.start == '#')
        return true;
    if (strchr(".*Oo", *line.start))
        return visit_row(walk, line);
    return scan_point(walk, line, &point) && visit(walk, line.start, point, true);
}

static bool visit_all(struct walk *walk, const char *cursor)
{
    struct line line;

    walk->block = (struct point){0};
    walk->rows = 0;
    while (scan_line(&cursor, &line))
        if (!visit_line(walk, line))
            return false;
    return true;
}

bool scan_coordinates(struct pattern *pattern, const char *start, struct bb_failure *failure)
{
    struct walk walk = {pattern, .corner = {INT64_MAX, INT64_MAX}, .failure = failure};

    if (!visit_all(&walk, start))
        return false;
    walk.knows_corner = true;
    return visit_all(&walk, start);
}
