#include "git/git.h"

#include "base/path.h"
#include "base/process.h"

#include <glib.h>

static bool git(struct arena *arena, struct strings words, struct process_output *said,
                struct bb_failure *failure)
{
    return process_capture(arena, strings_concat(arena, STRINGS("git"), words), said, failure);
}

bool git_top(struct arena *arena, const char **top, struct bb_failure *failure)
{
    struct process_output said;

    if (!process_require("git", "git", "the gate", failure) ||
        !git(arena, STRINGS("rev-parse", "--show-toplevel"), &said, failure))
        return false;
    *top = said.out;
    return said.succeeded ||
           bb_fail(failure, "run this inside the git working tree that has the code. Git says:\n%s",
                   said.err);
}

static const char *git_beside(struct arena *arena, const char *file, struct strings words)
{
    return git_try(
        arena, strings_concat(arena, STRINGS("--no-optional-locks", "-C", path_folder(arena, file)),
                              words));
}

const char *git_revision_of(struct arena *arena, struct strings files)
{
    const char *commit =
        git_beside(arena, files.items[0], STRINGS("rev-parse", "--short=12", "HEAD"));
    const char *changed =
        git_beside(arena, files.items[0], STRINGS("status", "--porcelain", "-uno"));

    if (!commit || !changed)
        return "unknown";
    for (size_t i = 0; changed && *changed == '\0' && i < files.count; i++)
        changed = git_beside(arena, files.items[i],
                             STRINGS("status", "--porcelain", "--", basename(files.items[i])));
    return arena_format(arena, "%s%s", commit, changed && *changed == '\0' ? "" : "-dirty");
}

bool git_resolve(struct arena *arena, const char *revision, const char **commit,
                 struct bb_failure *failure)
{
    const char *peeled = arena_format(arena, "%s^{commit}", revision);
    struct process_output said;

    if (!git(arena, STRINGS("rev-parse", "--verify", "--quiet", "--end-of-options", peeled), &said,
             failure))
        return false;
    *commit = said.out;
    if (said.succeeded)
        return true;
    if (git_is_shallow(arena))
        return bb_fail(failure,
                       "this shallow clone has no revision '%s'; run 'git fetch --unshallow', or "
                       "clone it whole (fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)",
                       revision);
    return bb_fail(failure,
                   "unknown revision '%s'; give a commit, branch or tag that 'git log' knows, or "
                   "'git fetch' it first",
                   revision);
}

bool git_ask(struct arena *arena, struct strings words, const char *purpose, const char **out,
             struct bb_failure *failure)
{
    struct process_output said;

    if (!git(arena, words, &said, failure))
        return false;
    *out = said.out;
    return said.succeeded || bb_fail(failure, "cannot %s. Git says:\n%s", purpose, said.err);
}

const char *git_try(struct arena *arena, struct strings words)
{
    struct process_output said;
    struct bb_failure ignored;

    return git(arena, words, &said, &ignored) && said.succeeded ? said.out : NULL;
}

bool git_is_shallow(struct arena *arena)
{
    return g_strcmp0(git_try(arena, STRINGS("rev-parse", "--is-shallow-repository")), "true") == 0;
}
