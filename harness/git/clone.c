/*
 * `git clone --shared` shares nothing with a shallow checkout, so the new repository is given the
 * objects through `alternates`. Its files are written by the user's repository, whose filters and
 * settings then apply, with the index and the object folder of the new one.
 */
#include "git/clone.h"

#include "base/file.h"
#include "base/name_index.h"
#include "base/path.h"
#include "base/process.h"
#include "binary/program_files.h"
#include "git/git.h"
#include "git/lfs.h"

#include <glib.h>
#include <unistd.h>

/* Of the user's repository, or of a submodule. */
struct clone {
    const char *repository; /* the user's .git folder */
    const char *checkout;
    const char *commit; /* NULL for the working tree */
    const char *folder;
    const char *path; /* from the top of the outermost, with a final slash; "" for that one */
};

struct cloning {
    struct arena *arena;
    struct clone *queue;
    size_t count;
    struct clone clone; /* the one being written */
    const char *common; /* the .git folder that its worktrees share */
    struct clone_gaps *gaps;
    struct bb_failure *failure;
};

static const char *in_clone(const struct cloning *cloning, const char *name)
{
    return arena_format(cloning->arena, "%s/.git/%s", cloning->clone.folder, name);
}

static bool run(const struct cloning *cloning, struct strings program, struct strings words,
                const char **out)
{
    struct process_output said;

    if (!process_capture(cloning->arena, strings_concat(cloning->arena, program, words), &said,
                         cloning->failure))
        return false;
    if (out)
        *out = said.out;
    return said.succeeded || bb_fail(cloning->failure, "cannot copy the files of %s. Git says:\n%s",
                                     cloning->clone.checkout, said.err);
}

static bool ask_user_repository(const struct cloning *cloning, struct strings words,
                                const char **out)
{
    return run(cloning,
               STRINGS("git", "-C", cloning->clone.repository, "--git-dir=.", "--work-tree=."),
               words, out);
}

static bool ask_clone(const struct cloning *cloning, struct strings words, const char **out)
{
    return run(cloning,
               STRINGS("env", "GIT_TERMINAL_PROMPT=0", "git", "-C", cloning->clone.folder,
                       "--git-dir=.git", "--work-tree=.", "-c", "core.hooksPath=/dev/null", "-c",
                       "core.fsmonitor=false"),
               words, out);
}

static bool write_text(const struct cloning *cloning, const char *name, const char *text)
{
    return file_write_text(in_clone(cloning, name),
                           arena_format(cloning->arena, *text ? "%s\n" : "%s", text),
                           cloning->failure);
}

/*
 * Runs the user's repository on the clone's index and objects, and on the files in `files`. The
 * settings keep git from skipping files, running hooks, writing to that repository or downloading.
 */
static bool work_on(const struct cloning *cloning, const char *files, struct strings words,
                    const char *input, const char **out)
{
    struct arena *arena = cloning->arena;

    return write_text(cloning, "input", input) &&
           run(cloning,
               STRINGS("sh", "-c", "exec \"$@\" <\"$0\"", in_clone(cloning, "input"), "env",
                       arena_format(arena, "GIT_INDEX_FILE=%s", in_clone(cloning, "index")),
                       arena_format(arena, "GIT_OBJECT_DIRECTORY=%s", in_clone(cloning, "objects")),
                       "GIT_LFS_SKIP_SMUDGE=1", "git", "-C", files, "--git-dir",
                       cloning->clone.repository, "--work-tree=.", "-c",
                       "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c",
                       "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", "-c",
                       "core.safecrlf=false", "-c", "core.ignoreStat=false", "-c",
                       "core.looseCompression=0", "-c", "submodule.recurse=false"),
               words, out);
}

static bool make_repository(struct cloning *cloning)
{
    struct arena *arena = cloning->arena;
    const char *format = NULL;
    const char *refs = NULL;
    g_autofree char *shallow = NULL;

    if (!ask_user_repository(cloning, STRINGS("rev-parse", "--git-common-dir"), &cloning->common) ||
        !ask_user_repository(cloning, STRINGS("rev-parse", "--show-object-format"), &format) ||
        !ask_user_repository(cloning,
                             STRINGS("for-each-ref", "--format=%(objectname) %(refname)",
                                     "refs/heads", "refs/remotes", "refs/tags"),
                             &refs))
        return false;
    cloning->common =
        arena_adopt(arena, g_canonicalize_filename(cloning->common, cloning->clone.repository));
    g_file_get_contents(arena_format(arena, "%s/shallow", cloning->common), &shallow, NULL, NULL);
    return run(cloning, STRINGS("env", "GIT_DEFAULT_REF_FORMAT=files", "git"),
               STRINGS("init", "--template=", "--object-format", format, cloning->clone.folder),
               NULL) &&
           write_text(cloning, "objects/info/alternates",
                      arena_format(arena, "%s/objects", cloning->common)) &&
           write_text(cloning, "packed-refs", refs) &&
           (!shallow || write_text(cloning, "shallow", g_strchomp(shallow)));
}

/* Git writes an unusual name as a C string. */
static const char *unquoted(struct arena *arena, const char *name)
{
    return *name != '"' ? name
                        : arena_adopt(arena, g_strcompress(arena_format(
                                                 arena, "%.*s", (int)strlen(name) - 2, name + 1)));
}

/* NULL unless it is a .git folder, or a file that names one. */
static const char *repository_at(struct arena *arena, const char *place)
{
    return git_try(arena,
                   STRINGS("--git-dir", place, "--work-tree=.", "rev-parse", "--absolute-git-dir"));
}

/* A submodule that has since been moved or removed is still kept under its name. */
static const char *repository_by_name(const struct cloning *cloning, const char *path)
{
    struct arena *arena = cloning->arena;
    const char *key = "";

    if (!ask_clone(cloning,
                   STRINGS("config", "--file", ".gitmodules", "--name-only", "--fixed-value",
                           "--get-regexp", "^submodule\\..*\\.path$", path),
                   &key))
        return NULL;
    return repository_at(arena, arena_format(arena, "%s/modules/%.*s", cloning->clone.repository,
                                             (int)(strlen(key) - strlen("submodule..path")),
                                             key + strlen("submodule.")));
}

/* Queues the repository at `path`, unless it was never fetched. */
static void add_inner(struct cloning *cloning, const char *path, const char *commit)
{
    struct arena *arena = cloning->arena;
    const struct clone outer = cloning->clone;
    const char *checkout = arena_format(arena, "%s/%s", outer.checkout, path);
    const char *present = repository_at(arena, arena_format(arena, "%s/.git", checkout));
    const char *repository = present ? present : repository_by_name(cloning, path);

    if (!repository)
        strings_add(arena, &cloning->gaps->submodules,
                    arena_format(arena, "%s%s", outer.path, path));
    else
        *ARENA_PUSH(arena, cloning->queue, cloning->count) =
            (struct clone){repository, checkout, present && !outer.commit ? NULL : commit,
                           arena_format(arena, "%s/%s", outer.folder, path),
                           arena_format(arena, "%s%s/", outer.path, path)};
}

/* A shallow clone's submodules have only the commits that its head records. */
static bool fetch_if_missing(const struct cloning *cloning)
{
    struct arena *arena = cloning->arena;
    const struct clone clone = cloning->clone;

    return ask_clone(cloning, STRINGS("cat-file", "-e", clone.commit), NULL) ||
           ask_clone(cloning,
                     STRINGS("-c", arena_format(arena, "include.path=%s/config", cloning->common),
                             "fetch", "--depth=1", "--no-tags", "--no-recurse-submodules",
                             "--no-auto-gc", "origin", clone.commit),
                     NULL) ||
           bb_fail(cloning->failure,
                   "the submodule %.*s lacks the commit %.12s, and it could not be fetched; get it "
                   "with: git -C %s fetch origin %s",
                   (int)strlen(clone.path) - 1, clone.path, clone.commit,
                   strings_command(arena, STRINGS(clone.checkout)), clone.commit);
}

/* `folders` has those that a build system has marked as its own, and marks at the top. */
static bool is_build_product(const struct cloning *cloning, const struct name_index *folders,
                             const char *path)
{
    g_autofree char *start = g_strdup(path);
    g_autofree char *whole = g_build_filename(cloning->clone.checkout, path, NULL);

    for (char *end = start + strlen(start); end; end = strrchr(start, '/')) {
        *end = '\0';
        if (name_index_has(folders, start) || path_is_named(start, "CMakeFiles"))
            return true;
    }
    return path_is_named(path, "*.@(a|o|d|lo|la|gch)") || program_is_elf(whole);
}

/* Gives the untracked files to copy, a line each. Repositories among them are queued. */
static const char *choose_untracked(struct cloning *cloning, struct strings lines)
{
    struct arena *arena = cloning->arena;
    struct name_index folders = {0};
    struct strings chosen = {0};

    for (size_t i = 0; i < lines.count; i++) {
        const char *path = unquoted(arena, lines.items[i]);
        if (path_is_named(path, "@(CMakeCache.txt|build.ninja)"))
            name_index_add(arena, &folders, strchr(path, '/') ? path_folder(arena, path) : path);
    }
    for (size_t i = 0; i < lines.count; i++) {
        const char *path = unquoted(arena, lines.items[i]);
        if (is_build_product(cloning, &folders, path))
            continue;
        if (g_str_has_suffix(path, "/"))
            add_inner(cloning, arena_format(arena, "%.*s", (int)strlen(path) - 1, path), NULL);
        else
            strings_add(arena, &chosen, lines.items[i]);
    }
    return strings_join(arena, chosen, "\n");
}

/*
 * Stores the working tree in the clone, as two of git's trees. The index is made anew, so that no
 * date, and no mark such as assume-unchanged, can hide an edit.
 */
static bool store_working_tree(struct cloning *cloning, const char **tracked, const char **all)
{
    const char *checkout = cloning->clone.checkout;
    const char *entries = NULL;
    const char *others = NULL;

    return ask_user_repository(cloning, STRINGS("ls-files", "--stage"), &entries) &&
           work_on(cloning, checkout, STRINGS("update-index", "--index-info"), entries, NULL) &&
           work_on(cloning, checkout, STRINGS("add", "--update"), "", NULL) &&
           work_on(cloning, checkout, STRINGS("write-tree"), "", tracked) &&
           work_on(cloning, checkout, STRINGS("ls-files", "--others", "--exclude-standard"), "",
                   &others) &&
           work_on(cloning, checkout,
                   STRINGS("update-index", "--add", "--remove", "--replace", "--stdin"),
                   choose_untracked(cloning, strings_pieces(cloning->arena, others, '\n')), NULL) &&
           work_on(cloning, checkout, STRINGS("write-tree"), "", all) &&
           unlink(in_clone(cloning, "index")) == 0;
}

static bool fill_large_files(const struct cloning *cloning)
{
    struct arena *arena = cloning->arena;
    const char *out = NULL;

    if (!work_on(cloning, cloning->clone.folder, STRINGS("ls-files", ":(attr:filter=lfs)"), "",
                 &out))
        return false;
    const struct strings lines = strings_pieces(arena, out, '\n');
    for (size_t i = 0; i < lines.count; i++) {
        const char *path = unquoted(arena, lines.items[i]);
        const char *file = arena_format(arena, "%s/%s", cloning->clone.folder, path);
        const char *hash =
            g_file_test(file, G_FILE_TEST_IS_SYMLINK) ? NULL : lfs_pointer_hash(arena, file);
        if (!hash)
            continue;
        const char *content = arena_format(arena, "%s/lfs/objects/%.2s/%.2s/%s", cloning->common,
                                           hash, hash + 2, hash);
        if (access(content, R_OK) != 0)
            strings_add(arena, &cloning->gaps->pointers,
                        arena_format(arena, "%s%s", cloning->clone.path, path));
        else if (!process_run(arena, STRINGS("cp", content, file), NULL, cloning->failure))
            return false;
    }
    return true;
}

/* From lines such as "160000 commit HASH\tPATH". */
static bool find_submodules(struct cloning *cloning, const char *files)
{
    static const char mark[] = "160000 commit ";
    struct arena *arena = cloning->arena;
    const char *out = NULL;

    if (!ask_clone(cloning, STRINGS("ls-tree", "-rd", files), &out))
        return false;
    const struct strings lines = strings_pieces(arena, out, '\n');
    for (size_t i = 0; i < lines.count; i++) {
        if (!g_str_has_prefix(lines.items[i], mark))
            continue;
        const char *hash = lines.items[i] + strlen(mark);
        add_inner(cloning, unquoted(arena, strchr(hash, '\t') + 1),
                  arena_copy_until(arena, hash, "\t"));
    }
    return true;
}

static bool write_clone(struct cloning *cloning)
{
    const struct clone clone = cloning->clone;
    const char *head = clone.commit;
    const char *tracked = clone.commit;
    const char *all = clone.commit;

    if (!make_repository(cloning) || (clone.commit && *clone.path && !fetch_if_missing(cloning)) ||
        (!clone.commit && !store_working_tree(cloning, &tracked, &all)))
        return false;
    /* A repository may have no commit yet. */
    const bool has_head =
        head || ask_user_repository(cloning, STRINGS("rev-parse", "--verify", "HEAD"), &head);
    return (!has_head || write_text(cloning, "HEAD", head)) &&
           work_on(cloning, clone.folder, STRINGS("read-tree", "--reset", "-u", all), "", NULL) &&
           fill_large_files(cloning) && find_submodules(cloning, all) &&
           (strcmp(all, tracked) == 0 ||
            work_on(cloning, clone.folder, STRINGS("read-tree", "--reset", tracked), "", NULL));
}

bool clone_write(struct arena *arena, const char *top, const char *commit, const char *folder,
                 struct clone_gaps *gaps, struct bb_failure *failure)
{
    struct cloning cloning = {arena, .gaps = gaps, .failure = failure};
    struct clone outermost = {NULL, top, commit, folder, ""};

    if (!git_ask(arena, STRINGS("-C", top, "rev-parse", "--absolute-git-dir"),
                 "find the repository", &outermost.repository, failure))
        return false;
    *ARENA_PUSH(arena, cloning.queue, cloning.count) = outermost;
    for (size_t i = 0; i < cloning.count; i++) {
        cloning.clone = cloning.queue[i];
        if (!write_clone(&cloning))
            return false;
    }
    return true;
}
