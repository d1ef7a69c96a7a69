#include "workflows/revision_sources.h"

#include "base/file.h"
#include "build/benchmarks.h"
#include "build/checks.h"
#include "git/git.h"
#include "workflows/borrowing.h"

#include <glib.h>
#include <unistd.h>

struct source_search {
    struct builder *builder;
    struct arena *arena;
    struct revision_pairs_request request;
    const char *top;        /* of the working tree */
    struct strings sources; /* in it */
    struct strings files;
    struct strings absent; /* those of both that the working tree lacks */
    struct trees *trees;   /* opened if the request lacks one */
    struct catalog builds;
    const struct build *first_build; /* of those asked for, if there are files */
};

/* Where both sides have trees, a file may be only in those: an old or a generated one. */
static bool resolve(struct source_search *search, struct strings given, struct strings *paths,
                    struct bb_failure *failure)
{
    struct arena *arena = search->arena;
    const bool has_trees = search->request.commits[1] || search->request.trees[1];

    for (size_t i = 0; i < given.count; i++) {
        struct strings found = {0};
        if (has_trees && access(given.items[i], F_OK) != 0) {
            strings_add(arena, &found,
                        arena_adopt(arena, g_canonicalize_filename(given.items[i],
                                                                   file_real_path(arena, "."))));
            strings_add(arena, &search->absent, found.items[0]);
        } else if (!builder_resolve(arena, STRINGS(given.items[i]), &found, failure)) {
            return false;
        }
        strings_add_once(arena, paths, found.items[0]);
    }
    return true;
}

static bool check_present(const struct source_search *search,
                          const struct revision_sources *sources, struct bb_failure *failure)
{
    for (size_t i = 0; i < search->absent.count; i++) {
        const char *path = search->absent.items[i];
        if (access(revision_path(search->arena, &sources->base, path), F_OK) != 0 &&
            access(revision_path(search->arena, &sources->head, path), F_OK) != 0)
            return bb_fail(failure, "%s is neither in the checkout, nor in %s or %s", path,
                           sources->base.copy->name, sources->head.copy->name);
    }
    return true;
}

/*
 * In a checkout of boardbench, its kernels/ stands in for the program's own kernels. Elsewhere
 * those are the same on both sides, and so are left out.
 */
static bool locate_sources(struct source_search *search, struct bb_failure *failure)
{
    struct arena *arena = search->arena;
    const char *top = search->top;

    if (!resolve(search, search->request.sources, &search->sources, failure) ||
        !resolve(search, search->request.files, &search->files, failure))
        return false;
    for (size_t i = 0; i < search->sources.count; i++)
        if (!path_is_in(search->sources.items[i], top))
            return bb_fail(failure,
                           "%s is outside the git working tree %s, so it has no base revision",
                           search->sources.items[i], top);
    if (search->files.count == 0 &&
        (search->sources.count == 0 ||
         access(arena_format(arena, "%s/harness/include/boardbench_kernel.h", top), F_OK) == 0))
        strings_add_once(arena, &search->sources, arena_format(arena, "%s/kernels", top));
    return true;
}

/* The whole tree, since a kernel may include or wrap code from anywhere in its own revision. */
static bool check_out(struct source_search *search, struct tree *given, struct revision *revision,
                      struct bb_failure *failure)
{
    struct arena *arena = search->arena;

    revision->copy = given;
    if (!given && !revision->commit)
        return true;
    if (!given && ((!search->trees && !trees_open(arena, 2, &search->trees, failure)) ||
                   !trees_get(search->trees, revision->commit, &revision->copy, failure)))
        return false;
    revision->tree = revision->copy->folder;
    for (size_t i = 0; i < search->sources.count; i++)
        if (!borrow_source(arena, revision, search->sources.items[i], failure))
            return false;
    for (size_t i = 0; i < search->files.count; i++)
        if (!borrow_benchmark(search->builder, search->first_build, revision,
                              search->files.items[i], search->request.todays_benchmarks, failure))
            return false;
    return true;
}

/* The new side has the families. */
static bool find(const struct source_search *search, struct revision *revision,
                 const struct catalog *families, struct bb_failure *failure)
{
    revision->sources = (struct strings){0};
    for (size_t i = 0; i < search->sources.count; i++)
        strings_add(search->arena, &revision->sources,
                    revision_path(search->arena, revision, search->sources.items[i]));
    revision->found = sources_start(search->arena, &search->builds,
                                    families ? families : search->builder->shipped);
    revision->found.snapshot = snapshot_open(search->arena, search->top, revision->tree);
    return sources_find(search->builder, revision->sources, !families, &revision->found, failure);
}

/* The revision gets those of the files that it has. */
static struct benchmark_files benchmark_request(const struct source_search *search,
                                                struct revision *revision)
{
    struct benchmark_files request = {{0}, revision->tree, search->top, search->first_build};

    for (size_t i = 0; i < search->files.count; i++) {
        const char *path = revision_path(search->arena, revision, search->files.items[i]);
        if (access(path, F_OK) == 0)
            strings_add(search->arena, &request.files, path);
        if (path == search->files.items[i] && !path_is_in(path, revision->tree))
            strings_add_once(search->arena, &revision->borrowed, path);
    }
    return request;
}

static bool find_benchmarks(const struct source_search *search, struct revision *revision,
                            bool is_new, struct bb_failure *failure)
{
    struct benchmark_files request = benchmark_request(search, revision);

    request.defines_families = is_new;
    return search->files.count == 0 ||
           benchmarks_find(search->builder, request, &revision->found, failure);
}

/* A path into the working tree would give both sides the same code, and hide a change. */
static bool check_apart(const struct source_search *search, const struct revision *revision,
                        struct bb_failure *failure)
{
    const struct catalog *catalog = &revision->found.catalog;
    struct artifact_cache cache;

    if (!builder_cache(search->builder, &cache, failure))
        return false;
    for (size_t i = 0; i < catalog->module_count; i++) {
        const struct module *module = catalog->modules[i];
        if (!module->recipe->entry || module->build != search->first_build)
            continue;
        const struct strings files = builder_files_read(&cache, module);
        for (size_t k = 0; k < files.count; k++)
            if (path_is_in(files.items[k], search->top) &&
                !path_is_in(files.items[k], revision->copy->parent) &&
                !path_is_in(files.items[k], cache.sdk))
                return bb_fail(
                    failure,
                    "%s reaches %s by a path that is the same for every revision; include "
                    "it by its name from the top of the repository, or from an operand's folder",
                    module->recipe->source, files.items[k]);
    }
    return true;
}

/*
 * A new kernel may wrap old code that the same change slows down, so the base gets it too. Most
 * need what is new, though: whatever goes wrong here only leaves them without a base.
 */
static void add_new_kernels(const struct source_search *search, struct revision_sources *sources)
{
    struct arena *arena = search->arena;
    struct revision *base = &sources->base;
    const struct catalog *head = &sources->head.found.catalog;
    const size_t said = search->builder->said.count;
    struct benchmark_files request = benchmark_request(search, base);
    struct bb_failure ignored;

    request.keeps_known = true;
    for (size_t i = 0; i < head->kernel_count; i++) {
        const char *path = borrow_new_kernel(arena, base, &sources->head, head->kernels[i]);
        if (path && head->kernels[i]->family->benchmark)
            strings_add(arena, &request.files, path);
    }
    struct revision widened = *base;
    if (base->additions.count > 0 && find(search, &widened, head, &ignored) &&
        benchmarks_find(search->builder, request, &widened.found, &ignored) &&
        check_apart(search, &widened, &ignored))
        *base = widened;
    search->builder->said.count = said;
}

static bool find_base(const struct source_search *search, struct revision_sources *sources,
                      struct bb_failure *failure)
{
    struct revision *base = &sources->base;
    struct bb_failure cause;

    if (!find(search, base, &sources->head.found.catalog, &cause))
        return revision_unusable(search->request.base, "compiled", &cause, failure);
    if (find_benchmarks(search, base, false, &cause))
        return check_apart(search, base, failure);
    if (search->request.todays_benchmarks || base->borrowed.count == 0)
        return revision_unusable(search->request.base, "compiled", &cause, failure);
    strings_add(search->arena, &sources->notes, revision_lacks_note(search->arena, &cause));
    return true;
}

bool revision_sources_find(struct builder *builder, struct revision_pairs_request request,
                           struct revision_sources *sources, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    struct source_search search = {builder, arena, request};
    struct revision *base = &sources->base;
    struct revision *head = &sources->head;

    *sources =
        (struct revision_sources){{request.commits[0]}, {request.commits[1]}, request.builds};
    if (!git_top(arena, &search.top, failure) ||

        !locate_sources(&search, failure) ||
        !builder_find_builds(builder, &search.builds, failure) ||
        (search.files.count > 0 && !benchmarks_builds(builder, &search.builds, &sources->builds,
                                                      &search.first_build, failure)))
        return false;
    head->tree = search.top;
    if (!check_out(&search, request.trees[0], base, failure) ||
        !check_out(&search, request.trees[1], head, failure) ||
        !check_present(&search, sources, failure) || !find(&search, head, NULL, failure) ||
        !find_benchmarks(&search, head, true, failure) ||
        !checks_names(builder, &head->found, arena_format(arena, "%s/kernels/", head->tree),
                      failure) ||
        !find_base(&search, sources, failure))
        return false;
    if (!request.todays_benchmarks)
        add_new_kernels(&search, sources);
    variants_expand(arena, builder->variants, NULL, &head->found.catalog);
    variants_expand(arena, builder->variants, &head->found.catalog, &base->found.catalog);
    return head->found.catalog.kernel_count + base->found.catalog.kernel_count > 0 ||
           bb_fail(failure,
                   "%s has no kernels (FAMILY/NAME.c); name a benchmark file, or the kernels' "
                   "folder with --source",
                   strings_join(arena, search.sources, ", "));
}

bool revision_borrowed(const struct revision *revision, const struct module *module)
{
    return path_is_in_any(module->recipe->source, revision->borrowed);
}

bool revision_added(const struct revision *revision, const struct module *module)
{
    return strings_has(revision->additions, module->recipe->source);
}

bool revision_is_used(const struct artifact_cache *cache, const struct revision *revision,
                      const struct module *module)
{
    const struct strings files = builder_files_read(cache, module);

    for (size_t i = 0; i < files.count; i++)
        if (path_is_in(files.items[i], revision->copy->parent) &&
            !path_is_in(files.items[i], cache->sdk) &&
            !path_is_in_any(files.items[i], revision->borrowed) &&
            !(revision_added(revision, module) &&
              path_is_in_any(files.items[i], revision->sources)))
            return true;
    return false;
}

const char *revision_lacks_note(struct arena *arena, const struct bb_failure *cause)
{
    return arena_format(
        arena,
        "The base has no such benchmark, and today's cannot be built with the base's "
        "code, so it is not compared: %s.",
        cause->message);
}

bool revision_unusable(const char *name, const char *verb, const struct bb_failure *cause,
                       struct bb_failure *failure)
{
    return bb_fail(failure,
                   "the kernels of %s cannot be %s; choose a later base, or select only the "
                   "kernels that can. The cause:\n%s",
                   name, verb, cause->message);
}
