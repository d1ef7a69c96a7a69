/* The rule that a pattern file names. Only Life's is accepted, on an open or a bounded plane. */
#include "life/pattern.h"

#include <ctype.h>

/* Spellings differ in case, spacing and punctuation, so these are dropped or made one. */
static void simplify(const char *name, size_t length, char *simple, size_t size)
{
    size_t used = 0;

    for (size_t i = 0; i < length && used + 1 < size; i++) {
        if (name[i] == '_' || name[i] == '\\')
            simple[used++] = '/';
        else if (!strchr(" \t'\"", name[i]))
            simple[used++] = (char)tolower((unsigned char)name[i]);
    }
    while (used > 0 && strchr(",;", simple[used - 1]))
        used--;
    simple[used] = '\0';
}

static bool drop_suffix(char *name, const char *suffix)
{
    if (strlen(name) < strlen(suffix) || strcmp(name + strlen(name) - strlen(suffix), suffix) != 0)
        return false;
    name[strlen(name) - strlen(suffix)] = '\0';
    return true;
}

static bool is_life(const char *name, size_t length, bool *has_history)
{
    /* clang-format off */
    static const char *const spellings[] = {
        "b3/s23", "b3s23", "b3,s23", "s23/b3", "s23b3", "s23,b3", "23/3",
        "life", "conway", "conwaylife", "conwayslife", "gameoflife", "conwaysgameoflife",
        /* As a Generations rule of two states, and as a Larger than Life rule of range 1. */
        "23/3/2", "b3/s23/2", "b3/s23/c2", "b3/s23/g2", "g2b3s23",
        "r1,c0,m0,s2..3,b3..3,nm", "r1,c0,m1,s3..4,b3..3,nm", "r1,c2,s2-3,b3", "r1,c0,s2-3,b3",
    };
    /* clang-format on */
    char simple[64] = "";

    simplify(name, length, simple, sizeof simple);
    *has_history = drop_suffix(simple, "history");
    char *reversed = strstr(simple, "32");
    if (reversed) {
        reversed[0] = '2';
        reversed[1] = '3';
    }
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (strcmp(simple, spellings[i]) == 0)
            return true;
    return false;
}

static const char *surface_name(char letter)
{
    switch (toupper((unsigned char)letter)) {
    case 'T':
        return "a torus";
    case 'K':
        return "a Klein bottle";
    case 'C':
        return "a cross-surface";
    case 'S':
        return "a sphere";
    default:
        return "of an unknown shape";
    }
}

/* What follows the colon: "P80,25", or "P80" for a square. */
static bool scan_plane(struct pattern *pattern, const char *start, const char *end,
                       struct bb_failure *failure)
{
    const char *at = start;
    uint64_t width = 0;

    if (!scan_word(&at, "P"))
        return scan_fail(failure, pattern->text, start,
                         "the board is %s; only a plane is supported, open or bounded (:PW,H)",
                         surface_name(*scan_blanks(start)));
    scan_number(&at, &width);
    uint64_t height = width;
    if (scan_word(&at, ",") && !scan_number(&at, &height))
        height = 0;
    if (at != end || width < 1 || height < 1 || width > LIFE_MAX_SIDE || height > LIFE_MAX_SIDE)
        return scan_fail(failure, pattern->text, start,
                         "a bounded plane is written :PW,H, each from 1 to the limit of %d",
                         LIFE_MAX_SIDE);
    pattern->plane_height = height;
    pattern->plane_width = width;
    return true;
}

bool scan_rule(struct pattern *pattern, const char *at, const char *end, struct bb_failure *failure)
{
    const char *name = scan_blanks(at);

    if (name >= end)
        return scan_expected(failure, pattern->text, name, "a rule");
    const char *colon = memchr(name, ':', (size_t)(end - name));
    const size_t length = (size_t)((colon ? colon : end) - name);
    if (!is_life(name, length, &pattern->has_history))
        return scan_fail(failure, pattern->text, name, "rule %.*s is not supported; only B3/S23 is",
                         (int)(length < 60 ? length : 60), name);
    return !colon || scan_plane(pattern, colon + 1, end, failure);
}
