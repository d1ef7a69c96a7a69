#include "workflows/tree_runs.h"

#include "base/opened_files.h"
#include "base/path.h"
#include "binary/program_files.h"
#include "git/lfs.h"

#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A library goes by its name without the version: "libz.so" for /lib/libz.so.1.2.13. */
static const char *plain_name(struct arena *arena, const char *path)
{
    const char *name = basename(path);
    const char *version = strstr(name, ".so.");

    return version ? arena_format(arena, "%.*s.so", (int)(version - name), name) : name;
}

/* The tree's own file that one loaded from elsewhere stands in for, or NULL. */
static const char *find_own(struct arena *arena, const struct tree *tree, const char *loaded)
{
    const char *name = plain_name(arena, loaded);
    const char *same = tree_path(arena, tree, loaded);

    if (same != loaded && access(same, F_OK) == 0)
        return same;
    for (size_t i = 0; i < tree->products.count; i++) {
        if (strcmp(plain_name(arena, tree->products.items[i]), name) != 0)
            continue;
        const char *own = arena_format(arena, "%s/%s", tree->parent, tree->products.items[i]);
        if (g_file_test(own, G_FILE_TEST_IS_REGULAR) &&
            (access(own, X_OK) == 0 || program_is_elf(own)))
            return own;
    }
    return NULL;
}

static bool was_written_in_build(const struct tree *tree, const char *path)
{
    struct stat about;

    if (stat(path, &about) != 0)
        return false;
    const int64_t date = about.st_mtim.tv_sec * 1000000000 + about.st_mtim.tv_nsec;
    return tree->is_built && date >= tree->build_dates[0] && date <= tree->build_dates[1];
}

/* A run may use the system's libz, say through Python, as long as it uses its own as well. */
static bool check_loaded(struct arena *arena, const char *name, const struct tree_run *run,
                         struct strings loaded, struct bb_failure *failure)
{
    const struct tree *tree = run->tree;
    struct name_index own_names = {0};

    for (size_t i = 0; i < run->opened.count; i++)
        name_index_add(arena, &own_names, plain_name(arena, run->opened.items[i]));
    for (size_t i = 0; i < loaded.count; i++)
        if (path_is_in(loaded.items[i], tree->home))
            name_index_add(arena, &own_names, plain_name(arena, loaded.items[i]));
    for (size_t i = 0; i < loaded.count; i++) {
        const char *path = loaded.items[i];
        if (path_is_in(path, tree->home))
            continue;
        if (was_written_in_build(tree, path))
            return bb_fail(failure,
                           "%s loads %s, which was written during the build of %s but is outside "
                           "its tree, so both sides would run the same code. Have --make write to "
                           "a relative path",
                           name, path, tree->name);
        const char *own = name_index_has(&own_names, plain_name(arena, path))
                              ? NULL
                              : find_own(arena, tree, path);
        if (own)
            return bb_fail(failure,
                           "%s loads %s, and not the %s%s of %s, so both sides would run the same "
                           "code. Name a program by its path from the top of the repository, and "
                           "keep other copies of a library out of LD_LIBRARY_PATH",
                           name, path, path_is_in(own, tree->folder) ? "./" : "../",
                           own + 1 +
                               strlen(path_is_in(own, tree->folder) ? tree->folder : tree->parent),
                           tree->name);
    }
    return true;
}

static bool check_run(struct arena *arena, const char *name, struct tree_run *run,
                      const struct opened_files *files, struct bb_failure *failure)
{
    const struct tree *tree = run->tree;

    run->opened = (struct strings){0};
    for (size_t i = 0; i < files->read.count; i++) {
        const char *path = arena_format(arena, "%s/%s", tree->parent, files->read.items[i]);
        strings_add(arena, &run->opened, path);
        if (path_is_in(path, tree->folder) && lfs_pointer_hash(arena, path))
            return lfs_refuse_pointer(path,
                                      arena_format(arena, "%s, which %s reads in %s,",
                                                   path + strlen(tree->folder) + 1, name,
                                                   tree->name),
                                      failure);
    }
    return check_loaded(arena, name, run, files->loaded, failure) &&
           (files->read.count > 0 || !files->succeeded || !files->is_whole ||
            bb_fail(failure,
                    "%s opens no file of %s or of its build, so no change could show in it. Name "
                    "the program by its path from the top of the repository, as in ./tool",
                    name, tree->name));
}

static bool have_same_files(struct arena *arena, const struct tree_run runs[2], size_t side,
                            const struct opened_files *files)
{
    const struct strings paths = strings_concat(arena, files->read, files->links);
    bool same = files->succeeded && files->is_whole && !files->changed_input;

    for (size_t i = 0; same && i < paths.count; i++) {
        const char *path = arena_format(arena, "%s/%s", runs[side].tree->parent, paths.items[i]);
        same = program_files_same(runs[0].tree->parent, runs[1].tree->parent, paths.items[i],
                                  files->loaded.count == 0 || strings_has(files->loaded, path));
    }
    return same;
}

bool tree_runs_compare(struct arena *arena, const char *name, struct tree_run runs[2],
                       double seconds, bool *are_identical, struct bb_failure *failure)
{
    struct opened_files files[2];

    *are_identical = false;
    for (size_t i = 2; i-- > 0;)
        if (!opened_files_of_run(arena, runs[i].launch, seconds, runs[i].tree->parent, &files[i],
                                 failure) ||
            !check_run(arena, name, &runs[i], &files[i], failure))
            return false;
    *are_identical =
        have_same_files(arena, runs, 0, &files[0]) && have_same_files(arena, runs, 1, &files[1]);
    return true;
}
