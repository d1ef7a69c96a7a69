#include "git/git_log.h"

#include "base/name_index.h"

#include <glib.h>

/* `git merge --squash` indents each message by so much, under a line "commit HASH". */
enum { SQUASH_INDENT = 4, LEAST_HASH_LENGTH = 40 };

static bool starts_squashed_commit(const char *text)
{
    return g_str_has_prefix(text, "commit ") &&
           strspn(text + strlen("commit "), "0123456789abcdef") >= LEAST_HASH_LENGTH;
}

/* What follows the key and its colon, or NULL. GitHub and GitLab put a bullet before a subject. */
static const char *trailer_value(const char *text, const char *key)
{
    text += g_str_has_prefix(text, "* ") ? strlen("* ") : 0;
    if (g_ascii_strncasecmp(text, key, strlen(key)) != 0)
        return NULL;
    text += strlen(key) + strspn(text + strlen(key), " ");
    return *text == ':' ? text + 1 : NULL;
}

/*
 * Git reads trailers only in a message's last paragraph, but squashing moves them up. So one counts
 * wherever it starts at its own message's margin, outside a fenced block. A line that is indented
 * further continues it.
 */
static void find_trailers(struct arena *arena, struct strings lines, const char *key,
                          struct strings *values)
{
    size_t margin = 0;
    bool is_open = false;
    bool is_fenced = false;

    for (size_t i = 0; i < lines.count; i++) {
        const size_t indent = strspn(lines.items[i], " ");
        const char *text = lines.items[i] + indent;
        const bool is_blank = text[strspn(text, "\t \r")] == '\0';
        const bool is_header = g_str_has_prefix(text, "Author:") ||
                               g_str_has_prefix(text, "Date:") || g_str_has_prefix(text, "Merge:");
        if (is_open && !is_blank && (indent > margin || *text == '\t')) {
            strings_add(arena, values, lines.items[i] + margin);
            continue;
        }
        is_open = false;
        if (is_blank || is_header || indent > margin)
            continue;
        is_fenced = is_fenced && indent == margin;
        margin = indent - indent % SQUASH_INDENT;
        if (g_str_has_prefix(text, "```") || g_str_has_prefix(text, "~~~"))
            is_fenced = !is_fenced;
        if (is_fenced || indent > margin)
            continue;
        margin += starts_squashed_commit(text) ? SQUASH_INDENT : 0;
        is_open = trailer_value(text, key) != NULL;
        if (is_open)
            strings_add(arena, values, trailer_value(text, key));
    }
}

/* In a shallow clone, a commit whose parents were left out looks like a first commit. */
static bool is_cut_off(struct arena *arena, const char *range)
{
    const char *roots = git_is_shallow(arena)
                            ? git_try(arena, STRINGS("rev-list", "--max-parents=0", range, "--"))
                            : NULL;

    return roots && *roots != '\0';
}

bool git_trailers(struct arena *arena, const char *base, const char *head, const char *key,
                  struct trailers *trailers, struct bb_failure *failure)
{
    const char *range = arena_format(arena, "%s..%s", base, head);
    const char *out = NULL;
    struct strings messages = {0};

    *trailers = (struct trailers){.is_cut_off = is_cut_off(arena, range)};
    if (!git_ask(arena, STRINGS("log", "--no-show-signature", "--format=%B%x1e", range, "--"),
                 arena_format(arena, "read the commits since %.12s", base), &out, failure))
        return false;
    strings_split(arena, &messages, out, '\x1e');
    for (size_t i = 0; i < messages.count; i++)
        find_trailers(arena, strings_pieces(arena, messages.items[i], '\n'), key,
                      &trailers->values);
    return true;
}

/* From a line of `log`: the hash, the parents, the date and the subject, with tabs between. */
static struct commit parse_commit(struct arena *arena, const char *line)
{
    const struct strings fields = strings_pieces(arena, line, '\t');

    return (struct commit){
        fields.items[0], strings_pieces(arena, fields.items[1], ' '), fields.items[2],
        strings_join(arena, (struct strings){fields.items + 3, fields.count - 3}, " ")};
}

static bool read_log(struct arena *arena, struct strings selection, struct commits *commits,
                     struct bb_failure *failure)
{
    const struct strings log =
        STRINGS("log", "--no-show-signature", "--encoding=UTF-8", "--format=%H%x09%P%x09%cs%x09%s");
    const char *out = NULL;

    if (!git_ask(arena, strings_concat(arena, log, selection), "read the commits", &out, failure))
        return false;
    const struct strings lines = strings_pieces(arena, out, '\n');
    for (size_t i = 0; i < lines.count; i++)
        *ARENA_PUSH(arena, commits->items, commits->count) = parse_commit(arena, lines.items[i]);
    return true;
}

/* `all` has children before their parents. The path takes the first parent that is among them. */
static struct commits follow_parents(struct arena *arena, struct commits all)
{
    struct name_index hashes = {0};
    struct commit *items = arena_alloc(arena, all.count, sizeof *items);
    size_t first = all.count;

    for (size_t i = 0; i < all.count; i++)
        name_index_add(arena, &hashes, all.items[i].hash);
    for (size_t at = 0; at < all.count;) {
        const struct strings parents = all.items[at].parents;
        items[--first] = all.items[at];
        at = all.count;
        for (size_t i = 0; at == all.count && i < parents.count; i++)
            at = name_index_find(&hashes, parents.items[i]);
    }
    return (struct commits){items + first, all.count - first};
}

bool git_range(struct arena *arena, const char *range, struct commits *commits,
               struct bb_failure *failure)
{
    const char *dots = strstr(range, "..");
    const char *top = NULL;
    const char *first = NULL;
    const char *last = NULL;
    struct commits all = {0};

    if (!dots || dots == range || dots[2] == '.')
        return bb_fail(failure, "'%s' is not a range of commits; write OLD..NEW, as in v1.0..HEAD",
                       range);
    const char *from = arena_format(arena, "%.*s", (int)(dots - range), range);
    const char *to = dots[2] != '\0' ? dots + 2 : "HEAD";
    if (!git_top(arena, &top, failure) || !git_resolve(arena, from, &first, failure) ||
        !git_resolve(arena, to, &last, failure))
        return false;
    const char *resolved = arena_format(arena, "%s..%s", first, last);
    if (!read_log(arena, STRINGS("--ancestry-path", "--topo-order", resolved, "--"), &all, failure))
        return false;
    if (all.count == 0 && is_cut_off(arena, resolved))
        return bb_fail(
            failure, "this shallow clone lacks commits of %s; run 'git fetch --unshallow'", range);
    if (all.count == 0)
        return bb_fail(failure,
                       "the range %s is empty: no commits lead from %s to %s; name the older "
                       "commit first, and one that the newer descends from ('git merge-base' finds "
                       "one)",
                       range, from, to);
    if (!read_log(arena, STRINGS("-1", first, "--"), &all, failure))
        return false;
    *commits = follow_parents(arena, all);
    return true;
}

bool git_merge_base(struct arena *arena, const char *one, const char *other, const char **commit,
                    struct bb_failure *failure)
{
    return git_ask(arena, STRINGS("merge-base", one, other), "find where two branches part", commit,
                   failure);
}
