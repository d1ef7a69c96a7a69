#include "workflows/accepting.h"

#include "base/pattern.h"
#include "git/git_log.h"
#include "stats/changes.h"

static bool add_matches(struct arena *arena, const char *pattern, struct acceptable known,
                        struct strings *accepted, struct bb_failure *failure)
{
    struct strings matched;

    if (!pattern_choose(arena, STRINGS(pattern), known.names, known.noun, &matched, failure))
        return false;
    for (size_t i = 0; i < matched.count; i++)
        strings_add(arena, accepted, matched.items[i]);
    return true;
}

bool accepting_by_patterns(struct arena *arena, struct strings patterns, struct acceptable known,
                           struct strings *accepted, struct bb_failure *failure)
{
    struct strings words = {0};
    struct bb_failure none;

    pattern_split(arena, strings_join(arena, patterns, ","), known.names, &words);
    for (size_t i = 0; i < words.count; i++)
        if (!add_matches(arena, words.items[i], known, accepted, &none) && !known.is_partial)
            return bb_fail(failure, "%s", none.message);
    return true;
}

bool accepting_by_trailers(struct arena *arena, const char *base, const char *head,
                           struct acceptable known, struct strings *accepted, struct strings *notes,
                           struct bb_failure *failure)
{
    struct trailers trailers;
    struct strings words = {0};
    struct bb_failure none;

    if (!git_trailers(arena, base, head ? head : "HEAD", ACCEPT_TRAILER, &trailers, failure))
        return false;
    for (size_t i = 0; i < trailers.values.count; i++)
        pattern_split(arena, trailers.values.items[i], known.names, &words);
    for (size_t i = 0; i < words.count; i++)
        if (!add_matches(arena, words.items[i], known, accepted, &none))
            strings_add_once(arena, notes,
                             arena_format(arena,
                                          "The trailer '" ACCEPT_TRAILER ": %s' matches no %s.",
                                          words.items[i], known.noun));
    if (trailers.is_cut_off)
        strings_add(arena, notes,
                    "This clone is shallow, so a '" ACCEPT_TRAILER "' trailer in a commit that it "
                    "lacks was not seen. Run 'git fetch --unshallow', or clone it whole "
                    "(fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab).");
    return true;
}
