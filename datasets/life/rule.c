/* The rule that a pattern file names. Only Life's is accepted, on an open or a bounded plane. */
#include "life/pattern.h"

#include <ctype.h>
#include <strings.h>

static bool is_life(const char *name, size_t length)
{
    static const char *const spellings[] = {
        "B3/S23", "B3/S32", "B3S23", "S23/B3", "S32/B3", "S23B3", "23/3", "32/3", "Life",
    };

    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (strlen(spellings[i]) == length && strncasecmp(name, spellings[i], length) == 0)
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
                         surface_name(*start));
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
    if (!is_life(name, length))
        return scan_fail(failure, pattern->text, name, "rule %.*s is not supported; only B3/S23 is",
                         (int)(length < 60 ? length : 60), name);
    return !colon || scan_plane(pattern, colon + 1, end, failure);
}
