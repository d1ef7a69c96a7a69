#include "build/profile_guided.h"

#include "base/file.h"
#include "base/process.h"
#include "build/toolchain.h"

#include <glib.h>

/* gcc otherwise tells static functions apart by the path of their object. */
#define GCC_NUMBERING "--param=profile-func-internal-id=1"
#define MERGED_NAME "merged.profdata"

struct guided {
    size_t index;       /* among the caller's modules */
    const char *merger; /* clang's llvm-profdata; NULL for gcc */
};

/* Fails, naming the package, if clang lacks what it needs. */
static bool find_merger(struct arena *arena, const struct build *build, const char **merger,
                        struct bb_failure *failure)
{
    const char *cc = build->tools->program;
    struct process_output output;

    if (!process_capture(arena, STRINGS(cc, "-dM", "-E", "-x", "c", "/dev/null"), &output, failure))
        return false;
    if (!strstr(output.out, "#define __clang__ "))
        return true;
    if (!process_capture(arena, STRINGS(cc, "-print-prog-name=llvm-profdata"), &output, failure))
        return false;
    g_autofree char *found = g_find_program_in_path(output.out);
    if (!found)
        return bb_fail(failure, "%s needs llvm-profdata; install the package llvm", build->name);
    *merger = output.out;
    if (!process_capture(
            arena,
            STRINGS(cc, "-fprofile-generate", "-shared", "-x", "c", "/dev/null", "-o", "/dev/null"),
            &output, failure))
        return false;
    return output.succeeded ||
           bb_fail(failure, "%s needs clang's profile runtime; install the package libclang-rt-dev",
                   build->name);
}

/* An unbuilt copy with more flags. gcc has the counts of object N in `counts_folder`/N.gcda. */
static const struct module *with_flags(struct arena *arena, const struct module *module,
                                       struct strings flags, const char *counts_folder)
{
    struct module *copy = arena_alloc(arena, 1, sizeof *copy);
    struct build *build = arena_alloc(arena, 1, sizeof *build);

    *build = *module->build;
    build->words = strings_concat(arena, build->words, flags);
    build->counts_folder = counts_folder;
    *copy = (struct module){module->kernel, build, .recipe = module->recipe};
    return copy;
}

/* Leaves the counts in the folder. */
static bool train(const struct builder *builder, const struct module *counting, const char *merger,
                  const char *folder, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    struct process_output output;

    setenv("GCOV_PREFIX", folder, 1);
    unsetenv("GCOV_PREFIX_STRIP");
    setenv("LLVM_PROFILE_FILE", arena_format(arena, "%s/%%m.profraw", folder), 1);
    const bool is_trained = builder->train(builder->train_context, counting, failure);
    unsetenv("GCOV_PREFIX");
    unsetenv("LLVM_PROFILE_FILE");
    const struct strings raw = path_glob(arena, folder, "*.profraw");
    if (!is_trained || raw.count == 0)
        return is_trained;
    const char *merged = arena_format(arena, "%s/" MERGED_NAME, folder);
    return process_capture(arena,
                           strings_concat(arena, STRINGS(merger, "merge", "-o", merged), raw),
                           &output, failure) &&
           (output.succeeded || bb_fail(failure, "%s failed: %s", merger, output.err));
}

/* Copies the counts to a folder of the cache that is named for them, and so enters every key. */
static bool keep_counts(const struct artifact_cache *cache, struct strings files,
                        const char **folder, struct bb_failure *failure)
{
    struct arena *arena = cache->arena;
    struct artifact counts = {0};

    for (size_t i = 0; i < files.count; i++)
        counts.key = artifact_hash_words(counts.key ^ contents_hash_now(files.items[i]),
                                         STRINGS(basename(files.items[i])));
    *folder = artifact_folder(cache, &counts);
    if (!file_make_folder(*folder, failure))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        struct bb_bytes content;
        struct draft draft;
        if (!file_map_path(arena, files.items[i], &content, failure) ||
            !draft_open(arena, arena_format(arena, "%s/%s", *folder, basename(files.items[i])),
                        &draft, failure))
            return false;
        fwrite(content.data, 1, content.size, draft.out);
        if (!draft_commit(&draft, failure))
            return false;
    }
    return true;
}

/*
 * Replaces the counting module by an unbuilt one that uses its counts. A kernel that crashed has
 * none, and stays as it was for verification to report.
 */
static bool take_profile(struct builder *builder, const struct module *plain, const char *merger,
                         const struct module **module, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    struct artifact_cache cache;
    const char *scratch = NULL;
    const char *folder = NULL;

    if (!builder_cache(builder, &cache, failure) ||
        !file_temporary_folder(arena, &scratch, failure) ||
        !train(builder, *module, merger, scratch, failure))
        return false;
    const struct strings files = path_glob(arena, scratch, merger ? MERGED_NAME : "*.gcda");
    if (files.count == 0) {
        strings_add(arena, &builder->said,
                    arena_format(arena,
                                 "boardbench: %s left no profile in %s, and is built as at O2",
                                 plain->kernel->full_name, plain->build->name));
        *module = plain;
        return true;
    }
    if (!keep_counts(&cache, files, &folder, failure))
        return false;
    *module =
        merger
            ? with_flags(arena, plain,
                         STRINGS(arena_format(arena, "-fprofile-use=%s/" MERGED_NAME, folder)),
                         NULL)
            : with_flags(arena, plain,
                         STRINGS("-fprofile-use", GCC_NUMBERING, "-Wno-missing-profile"), folder);
    return true;
}

bool profile_guide(struct builder *builder, const struct module **modules, size_t count,
                   struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const struct module **made = arena_alloc(arena, count, sizeof(struct module *));
    struct guided *guided = NULL;
    size_t guided_count = 0;

    for (size_t i = 0; i < count; i++) {
        const char *merger = NULL;
        if (!modules[i]->build->is_profile_guided)
            continue;
        size_t alike = 0; /* an earlier one with its compiler */
        while (alike < guided_count &&
               modules[guided[alike].index]->build->tools != modules[i]->build->tools)
            alike++;
        if (alike < guided_count)
            merger = guided[alike].merger;
        else if (!find_merger(arena, modules[i]->build, &merger, failure))
            return false;
        made[guided_count] =
            merger
                ? with_flags(arena, modules[i], STRINGS("-fprofile-generate"), NULL)
                : with_flags(arena, modules[i], STRINGS("-fprofile-generate", GCC_NUMBERING), "");
        *ARENA_PUSH(arena, guided, guided_count) = (struct guided){i, merger};
    }
    if (!builder_build(builder, made, guided_count, failure))
        return false;
    for (size_t i = 0; i < guided_count; i++)
        if (!take_profile(builder, modules[guided[i].index], guided[i].merger, &made[i], failure))
            return false;
    if (!builder_build(builder, made, guided_count, failure))
        return false;
    for (size_t i = 0; i < guided_count; i++) {
        struct module *module = arena_alloc(arena, 1, sizeof *module);
        *module = *made[i];
        module->build = modules[guided[i].index]->build;
        modules[guided[i].index] = module;
    }
    return true;
}
