#include "workflows/borrowing.h"

#include "base/folder.h"
#include "build/benchmarks.h"

#include <glib.h>
#include <unistd.h>

const char *revision_path(struct arena *arena, const struct revision *revision, const char *path)
{
    return revision->copy ? tree_path(arena, revision->copy, path) : path;
}

static const char *from_top(const struct revision *revision, const char *copy)
{
    return copy + strlen(revision->tree) + 1;
}

/* What a tree that is used again was given before is not its own. */
static bool has_own(const struct revision *revision, const char *copy)
{
    return access(copy, F_OK) == 0 &&
           (strcmp(copy, revision->tree) == 0 ||
            !name_index_has(&revision->copy->lent, from_top(revision, copy)));
}

static bool put(struct arena *arena, struct revision *revision, const char *source,
                const char *copy, struct bb_failure *failure)
{
    strings_add(arena, &revision->borrowed, copy);
    return tree_put(revision->copy, source, from_top(revision, copy), failure);
}

/* Copies a file or folder of the working tree that the revision lacks. */
static bool borrow(struct arena *arena, struct revision *revision, const char *path,
                   struct bb_failure *failure)
{
    const char *copy = revision_path(arena, revision, path);

    return has_own(revision, copy) || access(path, F_OK) != 0 ||
           put(arena, revision, path, copy, failure);
}

bool borrow_source(struct arena *arena, struct revision *revision, const char *path,
                   struct bb_failure *failure)
{
    const struct strings inner = path_glob(arena, path, "*/*");
    struct strings folders = strings_from(
        arena, (const char *[]){
                   g_file_test(path, G_FILE_TEST_IS_DIR) ? path : path_folder(arena, path), NULL});

    for (size_t i = 0; i < inner.count; i++)
        if (path_is_source(inner.items[i]))
            strings_add_once(arena, &folders, path_folder(arena, inner.items[i]));
    for (size_t i = 0; i < folders.count; i++)
        if (!borrow(arena, revision, folders.items[i], failure))
            return false;
    if (!borrow(arena, revision, path, failure))
        return false;
    for (size_t i = 0; i < folders.count; i++) {
        const char *copy = revision_path(arena, revision, folders.items[i]);
        struct bb_failure lacking;
        if (path_is_in_any(copy, revision->borrowed) &&
            !conf_read(arena, copy, &(struct conf){0}, &lacking) && !folder_remove(copy, failure))
            return false;
    }
    return true;
}

bool borrow_benchmark(struct builder *builder, const struct build *build, struct revision *revision,
                      const char *path, bool replaces, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const char *folder = path_folder(arena, path);
    const char *conf = arena_format(arena, "%s/" CONF_NAME, folder);
    const char *own = revision_path(arena, revision, path);
    struct strings parts;

    if (!path_is_in(path, revision->copy->checkout) || access(path, F_OK) != 0)
        return true;
    if (!replaces && !has_own(revision, own)) {
        tree_restore(revision->copy, from_top(revision, own));
        tree_restore(revision->copy, from_top(revision, revision_path(arena, revision, conf)));
    }
    if (!replaces && has_own(revision, own))
        return true;
    if (!benchmarks_file_parts(builder, build, path, &parts, failure))
        return false;
    if (parts.count > 0 && replaces &&
        (!tree_remove(revision->copy, from_top(revision, own), failure) ||
         !tree_remove(revision->copy, from_top(revision, revision_path(arena, revision, conf)),
                      failure)))
        return false;
    for (size_t i = 0; i < parts.count; i++)
        if (path_is_in(path_plain(arena, parts.items[i]), folder) &&
            !borrow(arena, revision, path_plain(arena, parts.items[i]), failure))
            return false;
    return parts.count == 0 || borrow(arena, revision, conf, failure);
}

const char *borrow_new_kernel(struct arena *arena, struct revision *base,
                              const struct revision *head, const struct kernel *kernel)
{
    struct bb_failure ignored;

    if (!path_is_in(kernel->source, head->tree) ||
        strings_has(catalog_kernel_names(arena, &base->found.catalog), kernel->full_name))
        return NULL;
    const char *same = arena_format(arena, "%s%s", base->tree, kernel->source + strlen(head->tree));
    const char *folder = path_folder(arena, same);
    const char *path =
        kernel->family->benchmark ? arena_format(arena, "%s/new.%s", folder, basename(same)) : same;
    if (access(folder, F_OK) != 0 || access(path, F_OK) == 0 ||
        !put(arena, base, kernel->source, path, &ignored))
        return NULL;
    strings_add(arena, &base->additions, path);
    return path;
}
