#include "formats/printed.h"

#include <glib.h>
#include <math.h>

/* The groups that hold figures. */
struct groups {
    struct strings names; /* "" for an unnamed one */
    int *numbers;
    size_t count;
};

/* GLib does not list a pattern's names, but can confirm each word that looks like one. */
static struct groups find_groups(struct arena *arena, const GRegex *regex)
{
    const int label = g_regex_get_string_number(regex, "name");
    const int unit = g_regex_get_string_number(regex, "unit");
    g_auto(GStrv) words = g_strsplit_set(g_regex_get_pattern(regex), "<>'", -1);
    struct groups groups = {0};

    for (char **word = words; *word; word++) {
        const int number = g_regex_get_string_number(regex, *word);
        if (number > 0 && number != label && number != unit && !strings_has(groups.names, *word)) {
            strings_add(arena, &groups.names, arena_copy(arena, *word));
            *ARENA_PUSH(arena, groups.numbers, groups.count) = number;
        }
    }
    for (int number = 1; groups.count == 0 && number <= g_regex_get_capture_count(regex);
         number++) {
        if (number != label && number != unit) {
            strings_add(arena, &groups.names, "");
            *ARENA_PUSH(arena, groups.numbers, groups.count) = number;
        }
    }
    return groups;
}

bool printed_check(struct arena *arena, const char *option, const char *pattern,
                   struct bb_failure *failure)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, &error);

    if (!regex)
        return bb_fail(failure, "%s '%s' is not a regular expression: %s", option, pattern,
                       error->message);
    return find_groups(arena, regex).count > 0 ||
           bb_fail(failure,
                   "%s '%s' has no group for a figure; put the number in parentheses, as in "
                   "'([\\d.]+) MB/s'",
                   option, pattern);
}

/* Commas may set thousands apart. Below 0 unless all of the text is a number. */
static double parse_number(char *text)
{
    char *kept = text;
    char *end = NULL;

    for (const char *at = text; *at != '\0'; at++)
        if (*at != ',' || strspn(at + 1, "0123456789") != 3)
            *kept++ = *at;
    *kept = '\0';
    const double value = g_ascii_strtod(text, &end);
    return end > text && *end == '\0' && value < 1e18 ? value : -1;
}

static struct printed_figure without_prefix(struct arena *arena, double value, const char *unit)
{
    static const struct {
        const char *pattern;
        double seconds;
    } TIMES[] = {
        {"^(p|pico)s(ec(ond)?s?)?\\b", 1e-12},
        {"^(n|nano)s(ec(ond)?s?)?\\b", 1e-9},
        {"^(u|\\x{b5}|\\x{3bc}|micro)s(ec(ond)?s?)?\\b", 1e-6},
        {"^(m|milli)s(ec(ond)?s?)?\\b", 1e-3},
        {"^s(ec(ond)?s?)?\\b", 1},
        {"^m(in(ute)?s?)?$", 60},
    };
    static const char LARGE[] = "KMGT";
    const char *large = *unit ? strchr(LARGE, *unit == 'k' ? 'K' : *unit) : NULL;

    if (large) {
        const bool is_binary = unit[1] == 'i' && g_ascii_tolower(unit[2]) == 'b';
        return (struct printed_figure){
            value * pow(is_binary ? 1024 : 1000, (double)(large - LARGE + 1)),
            arena_copy(arena, unit + 1 + is_binary)};
    }
    for (size_t i = 0; *unit && i < G_N_ELEMENTS(TIMES); i++)
        if (g_regex_match_simple(TIMES[i].pattern, unit, 0, 0))
            return (struct printed_figure){value * TIMES[i].seconds,
                                           arena_format(arena, "s%s", unit + strcspn(unit, "/ "))};
    return (struct printed_figure){value, arena_copy(arena, unit)};
}

/* Without blanks at its ends; "" for a group that is not there, or took no part. */
static char *own_stripped(struct arena *arena, char *fetched)
{
    return fetched ? g_strstrip(arena_adopt(arena, fetched)) : arena_alloc(arena, 1, 1);
}

static void add_match(struct arena *arena, const GMatchInfo *match, struct groups groups,
                      struct printed_figures *figures)
{
    const char *label = own_stripped(arena, g_match_info_fetch_named(match, "name"));
    const char *unit = own_stripped(arena, g_match_info_fetch_named(match, "unit"));

    for (size_t i = 0; i < groups.count; i++) {
        const char *group = groups.names.items[i];
        const double value =
            parse_number(own_stripped(arena, g_match_info_fetch(match, groups.numbers[i])));
        if (value < 0)
            continue;
        const size_t index = name_index_add(
            arena, &figures->names,
            arena_format(arena, "%s%s%s", label, *label && *group ? "/" : "", group));
        if (index == figures->count)
            *ARENA_PUSH(arena, figures->items, figures->count) = (struct printed_figure){0};
        figures->items[index] = without_prefix(arena, value, unit);
    }
}

void printed_find(struct arena *arena, const char *pattern, struct bb_bytes text,
                  struct printed_figures *figures)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text.size > 0 ? text.data : "", (gssize)text.size);
    const struct groups groups = find_groups(arena, regex);

    for (char *rest = valid; rest;) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, strsep(&rest, "\r\n"), 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            add_match(arena, match, groups, figures);
    }
}
