/* A command holds a lock on each of its trees' homes, so one that nobody holds is abandoned. */
#include "git/trees.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/process.h"
#include "binary/program_files.h"
#include "git/clone.h"
#include "git/git.h"
#include "git/lfs.h"

#include <errno.h>
#include <glib.h>
#include <sys/file.h>
#include <unistd.h>

#define TREES_FOLDER "trees"
#define HOME_PATTERN "XXXXXX"

struct tree_slot {
    struct arena arena;
    struct tree tree;
    size_t last_use; /* 0 unless it has a whole tree */
};

struct trees {
    const char *checkout;
    const char *folder; /* that has the homes */
    struct tree_slot *slots;
    size_t count;
    size_t uses;
};

/* False if another command holds it, or it is not there. */
static bool lock(struct arena *arena, const char *folder, int kind)
{
    struct bb_failure ignored;
    int descriptor = -1;

    return file_open(arena, folder, &descriptor, &ignored) && flock(descriptor, kind) == 0;
}

void trees_remove_abandoned(void)
{
    struct arena arena = {0};
    const char *folder = cache_find(&arena, TREES_FOLDER);
    const struct strings names = folder && lock(&arena, folder, LOCK_EX | LOCK_NB)
                                     ? folder_names(&arena, folder)
                                     : (struct strings){0};

    for (size_t i = 0; i < names.count; i++) {
        char *home = arena_format(&arena, "%s/%s", folder, names.items[i]);
        if (lock(&arena, home, LOCK_EX | LOCK_NB))
            folder_remove_with(&arena, home);
    }
    arena_free(&arena);
}

/* Settings are kept, as git keeps them for a submodule: they may say that a folder is safe. */
static bool leave_repository(struct arena *arena, const char *checkout, struct bb_failure *failure)
{
    const char *variables = NULL;
    const char *found = NULL;

    if (!git_ask(arena, STRINGS("rev-parse", "--local-env-vars"), "ask for git's variables",
                 &variables, failure))
        return false;
    const struct strings names = strings_pieces(arena, variables, '\n');
    for (size_t i = 0; i < names.count; i++)
        if (!g_str_has_prefix(names.items[i], "GIT_CONFIG_"))
            unsetenv(names.items[i]);
    return (git_top(arena, &found, failure) && strcmp(found, checkout) == 0) ||
           bb_fail(failure,
                   "git finds the repository of %s only through GIT_DIR; give that folder a file "
                   ".git with the line 'gitdir: PATH'",
                   checkout);
}

static void close_trees(void *resource)
{
    const struct trees *trees = resource;

    for (size_t i = 0; i < trees->count; i++)
        arena_free(&trees->slots[i].arena);
}

bool trees_open(struct arena *arena, size_t count, struct trees **trees, struct bb_failure *failure)
{
    struct trees *opened = *trees = arena_alloc(arena, 1, sizeof *opened);

    *opened = (struct trees){.slots = arena_alloc(arena, count, sizeof *opened->slots), count};
    if (!git_top(arena, &opened->checkout, failure) ||
        !leave_repository(arena, opened->checkout, failure) ||
        !cache_folder(arena, TREES_FOLDER, &opened->folder, failure))
        return false;
    /* The cache may be inside the checkout, which git would then find from a tree's parent. */
    setenv("GIT_CEILING_DIRECTORIES", opened->folder, 1);
    process_defer_interrupts();
    arena_defer(arena, close_trees, opened);
    return true;
}

/* The lock on the folder above keeps a new home from being taken for an abandoned one. */
static bool make_home(const struct trees *trees, struct tree *tree, struct bb_failure *failure)
{
    struct arena brief = {0};
    char *home = arena_format(tree->arena, "%s/" HOME_PATTERN, trees->folder);

    lock(&brief, trees->folder, LOCK_SH);
    const bool made = mkdtemp(home) || bb_fail(failure, "cannot make a folder in %s: %s",
                                               trees->folder, strerror(errno));
    if (made) {
        lock(tree->arena, home, LOCK_EX);
        folder_remove_with(tree->arena, home);
    }
    arena_free(&brief);
    tree->home = home;
    tree->parent = arena_format(tree->arena, "%s/t", home);
    return made;
}

static bool is_data(const char *path)
{
    struct arena arena = {0};
    const struct strings inner = folder_list(&arena, path).files;
    bool is = inner.count > 0 || (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                                  !program_is_elf(path) && !lfs_pointer_hash(&arena, path));

    for (size_t i = 0; is && i < inner.count; i++)
        is = !program_is_elf(arena_format(&arena, "%s/%s", path, inner.items[i]));
    arena_free(&arena);
    return is;
}

static bool lend(struct tree *tree, const char *path, struct bb_failure *failure)
{
    const char *source =
        path_plain(tree->arena, arena_format(tree->arena, "%s/%s", tree->checkout, path));

    return !path_is_in(source, tree->checkout) || path_is_in(tree->home, source) ||
           !is_data(source) || tree_put(tree, source, source + strlen(tree->checkout) + 1, failure);
}

static bool write_tree(const struct trees *trees, struct tree_slot *slot, const char *commit,
                       struct bb_failure *failure)
{
    struct arena *arena = &slot->arena;
    struct tree *tree = &slot->tree;
    const char *name = basename(trees->checkout);
    struct arena brief = {0};
    struct clone_gaps gaps = {0};

    *tree = (struct tree){arena, arena_copy(arena, commit),
                          commit ? arena_format(arena, "%.12s", commit) : "the working tree",
                          trees->checkout};
    if (!make_home(trees, tree, failure))
        return false;
    tree->folder = arena_format(arena, "%s/%s", tree->parent, *name ? name : "root");
    bool written = clone_write(&brief, trees->checkout, commit, tree->folder, &gaps, failure);
    for (size_t i = 0; written && i < gaps.pointers.count; i++)
        written = lend(tree, gaps.pointers.items[i], failure);
    if (gaps.submodules.count > 0)
        tree->empty_submodule = arena_copy(arena, gaps.submodules.items[0]);
    arena_free(&brief);
    return written;
}

bool trees_get(struct trees *trees, const char *commit, struct tree **tree,
               struct bb_failure *failure)
{
    struct tree_slot *chosen = trees->slots;
    bool is_kept = false;

    for (struct tree_slot *slot = trees->slots; !is_kept && slot < trees->slots + trees->count;
         slot++) {
        is_kept = slot->last_use > 0 && g_strcmp0(slot->tree.commit, commit) == 0;
        if (is_kept || slot->last_use < chosen->last_use)
            chosen = slot;
    }
    if (!is_kept) {
        arena_free(&chosen->arena);
        *chosen = (struct tree_slot){0};
        if (!write_tree(trees, chosen, commit, failure))
            return false;
    }
    chosen->last_use = ++trees->uses;
    *tree = &chosen->tree;
    return true;
}

const char *path_in_tree(struct arena *arena, const char *path, const char *checkout,
                         const char *folder)
{
    const char *parent = path_folder(arena, folder);
    const size_t above = (size_t)(basename(checkout) - checkout);

    if (path_is_in(path, parent))
        return path;
    if (path_is_in(path, checkout))
        return arena_format(arena, "%s%s", folder, path + strlen(checkout));
    if (strncmp(path, checkout, above) != 0 || path[above] == '\0')
        return path;
    const char *beside = path + above;
    const char *first = arena_format(arena, "%s/%.*s", parent, (int)strcspn(beside, "/"), beside);
    return access(first, F_OK) == 0 ? arena_format(arena, "%s/%s", parent, beside) : path;
}

const char *tree_path(struct arena *arena, const struct tree *tree, const char *path)
{
    const size_t home = strlen(tree->home);

    if (strlen(path) >= home && strncmp(path, tree->home, home - strlen(HOME_PATTERN)) == 0)
        return arena_format(arena, "%s%s", tree->home, path + home);
    return path_in_tree(arena, path, tree->checkout, tree->folder);
}

/* Whether each folder on the way is a real one inside the tree, or is yet to be made. */
static bool stays_inside(const struct tree *tree, const char *path)
{
    g_autofree char *whole = g_build_filename(tree->folder, path, NULL);

    for (char *end; strlen(whole) > strlen(tree->folder) && (end = strrchr(whole, '/'));) {
        *end = '\0';
        if (strcmp(end + 1, "..") == 0 || g_file_test(whole, G_FILE_TEST_IS_SYMLINK))
            return false;
    }
    return true;
}

bool tree_remove(const struct tree *tree, const char *path, struct bb_failure *failure)
{
    if (stays_inside(tree, path))
        return folder_remove(arena_format(tree->arena, "%s/%s", tree->folder, path), failure);
    return bb_fail(failure,
                   "cannot give %s the checkout's %s, since a link on that path may lead out of "
                   "its tree; use a path without links",
                   tree->name, path);
}

bool tree_put(struct tree *tree, const char *source, const char *path, struct bb_failure *failure)
{
    struct arena *arena = tree->arena;
    const char *copy = arena_format(arena, "%s/%s", tree->folder, path);

    name_index_add(arena, &tree->lent, path);
    return tree_remove(tree, path, failure) &&
           file_make_folder(path_folder(arena, copy), failure) &&
           process_run(arena, STRINGS("cp", "-RH", "--", source, copy), NULL, failure);
}

void tree_restore(struct tree *tree, const char *path)
{
    const struct strings lent = tree->lent.names;

    if (!tree->commit ||
        !git_try(tree->arena, STRINGS("-C", tree->folder, "checkout-index", "--force", "--", path)))
        return;
    tree->lent = (struct name_index){0};
    for (size_t i = 0; i < lent.count; i++)
        if (strcmp(lent.items[i], path) != 0)
            name_index_add(tree->arena, &tree->lent, lent.items[i]);
}

bool tree_lend_data(struct tree *tree, struct strings paths, struct bb_failure *failure)
{
    for (size_t i = 0; i < paths.count; i++)
        if (access(arena_format(tree->arena, "%s/%s", tree->folder, paths.items[i]), F_OK) != 0 &&
            !lend(tree, paths.items[i], failure))
            return false;
    return true;
}
