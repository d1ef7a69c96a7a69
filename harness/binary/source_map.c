#include "binary/source_map.h"

#include "base/process.h"

#include <fnmatch.h>
#include <inttypes.h>

/* So many addresses fit on any command line. */
enum { MOST_AT_ONCE = 4096 };

static bool is_borrowed(const char *file)
{
    return !file ||
           fnmatch("@(/usr/include/*|*/include/c++/*|*/lib/@(gcc|clang)/*|*include/boardbench*.h)",
                   file, FNM_EXTMATCH) == 0;
}

/* `position` is like "life/marker.c:23 (discriminator 2)", with "??" for what is unknown. */
static struct source_place parse_place(const char *function, char *position)
{
    char *colon = strrchr(position, ':');
    struct source_place place = {strcmp(function, "??") == 0 ? NULL : function};

    if (colon) {
        *colon = '\0';
        place.line = strtoull(colon + 1, NULL, 10);
        place.file = place.line > 0 ? position : NULL;
    }
    return place;
}

/* Each address is followed by a function and a position for each frame, the innermost first. */
static void parse_places(char *rest, size_t count, struct source_place *places)
{
    size_t started = 0;

    for (const char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
        if (strncmp(line, "0x", 2) == 0) {
            started++;
            continue;
        }
        char *position = strsep(&rest, "\n");
        if (position && started > 0 && started <= count && is_borrowed(places[started - 1].file))
            places[started - 1] = parse_place(line, position);
    }
}

bool source_map_read(struct arena *arena, const char *module, const uint64_t *addresses,
                     size_t count, struct source_place *places, struct bb_failure *failure)
{
    const struct strings program = STRINGS("addr2line", "--addresses", "--functions", "--inlines",
                                           "--demangle", "--exe", module);

    if (!process_require("addr2line", "binutils", "finding source lines", failure))
        return false;
    for (size_t first = 0; first < count; first += MOST_AT_ONCE) {
        const size_t taken = count - first < MOST_AT_ONCE ? count - first : MOST_AT_ONCE;
        struct strings words = strings_copy(arena, program);
        struct process_output output;
        for (size_t i = first; i < first + taken; i++) {
            places[i] = (struct source_place){0};
            strings_add(arena, &words, arena_format(arena, "%#" PRIx64, addresses[i]));
        }
        if (!process_capture(arena, words, &output, failure))
            return false;
        if (!output.succeeded)
            return bb_fail(failure, "addr2line cannot read %s: %s", module, output.err);
        parse_places(arena_copy(arena, output.out), taken, places + first);
    }
    return true;
}
