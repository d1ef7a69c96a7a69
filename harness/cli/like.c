#include "cli/like.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/shards.h"

#include <glib.h>
#include <unistd.h>

/* Flags that only tune code. Others can make a compiler load or start any program. */
static const char PLAIN_FLAGS[] =
    "^[\\w.+-]+=( *-(O|g|m|D|U|std=|f(?!plugin|use-ld|pass-plugin))[\\w=.+-]*)+ *$";

/* A run is usually saved under the folder that it was started in, from which its paths lead. */
static void find_paths(struct arena *arena, const char *saved, struct strings paths,
                       bool may_be_names)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *folder =
            may_be_names && !strpbrk(paths.items[i], "./") ? NULL : file_real_path(arena, saved);
        const char *path = paths.items[i];
        while (folder && strcmp(folder, "/") != 0 && access(path, F_OK) != 0) {
            folder = path_folder(arena, folder);
            path = arena_format(arena, "%s/%s", folder, paths.items[i]);
        }
        paths.items[i] = access(path, F_OK) == 0 ? path : paths.items[i];
    }
}

static bool read_saved(const struct invocation *call, struct results *saved,
                       struct arguments *arguments)
{
    struct arena *arena = call->arena;
    const char *path = GIVEN(call, LIKE);
    struct strings files = {0};
    struct strings words = {0};
    struct bb_failure cause;
    struct runs runs;

    if (!results_locate(arena, path, &files, call->failure) ||
        !results_read_runs(arena, files, &runs, call->failure))
        return false;
    if (runs.paths.count != 1 || !runs.items[0].command)
        return bb_fail(call->failure,
                       "--like takes the results of one boardbench run, and %s holds %s", path,
                       runs.paths.count > 1 ? "several" : "none");
    *saved = runs.items[0];
    const bool is_split = strings_words(arena, saved->command, &words, &cause);
    const size_t first =
        words.count > 0 && g_str_has_prefix(words.items[0], "BOARDBENCH_MODULE_PATH=") ? 3 : 2;
    if (!is_split || words.count < first || strcmp(words.items[first - 1], RUN_COMMAND.name) != 0)
        return bb_fail(call->failure, "%s was not made by 'run'; its command was: %s", path,
                       saved->command);
    if (!options_parse(arena, (struct strings){words.items + first, words.count - first},
                       RUN_COMMAND.options, arguments, &cause))
        return bb_fail(call->failure, "%s cannot be repeated: %s", path, cause.message);
    arguments->given[OPTION_OUT].count = arguments->given[OPTION_FORCE].count = 0;
    find_paths(arena, files.items[0], arguments->files, false);
    find_paths(arena, files.items[0], arguments->given[OPTION_SOURCE], false);
    find_paths(arena, files.items[0], arguments->given[OPTION_DATA], true);
    find_paths(arena, files.items[0], arguments->given[OPTION_SUITE], true);
    if (files.count > 1)
        arguments->given[OPTION_SHARD].count = 0;
    return true;
}

static bool runs_code(enum option option, const char *value)
{
    if (option == OPTION_COMPILER)
        return !g_regex_match_simple("^(gcc|clang|cc)(-[0-9.]+)?$", value, 0, 0);
    if (option == OPTION_FLAGS)
        return !g_regex_match_simple(PLAIN_FLAGS, value, 0, 0);
    if (option == OPTION_MACRO || option == OPTION_DEFINE || option == OPTION_LIBRARY)
        return !g_regex_match_simple("^[\\w =,.+-]*$", value, 0, 0);
    if (option == OPTION_SUITE)
        return access(value, F_OK) == 0;
    return (TAKES(COMMAND) | TAKES(PREPARE) | TAKES(SOURCE) | TAKES(INCLUDE_DIR)) >> option & 1;
}

static void add_option(const struct invocation *call, enum option option, struct strings saved,
                       struct strings *words, struct strings *untrusted)
{
    const struct strings own = call->arguments.given[option];
    const struct strings values = own.count > 0 ? own : saved;
    const char *name = arena_format(call->arena, "--%s", OPTIONS[option].setting.name);

    for (size_t i = 0; i < values.count && option != OPTION_LIKE; i++) {
        if (own.count == 0 && runs_code(option, values.items[i]))
            *untrusted = strings_concat(call->arena, *untrusted, STRINGS(name, values.items[i]));
        strings_add(call->arena, words,
                    OPTIONS[option].shape == FLAG
                        ? name
                        : arena_format(call->arena, "%s=%s", name, values.items[i]));
    }
}

bool like_arguments(const struct invocation *call, struct results *saved, struct invocation *repeat)
{
    struct arena *arena = call->arena;
    struct arguments arguments = {0};
    struct strings words = {0};

    if (!read_saved(call, saved, &arguments))
        return false;
    struct strings untrusted =
        call->arguments.files.count > 0 ? (struct strings){0} : arguments.files;
    for (enum option option = 0; option < OPTION_COUNT; option++)
        add_option(call, option, arguments.given[option], &words, &untrusted);
    if (untrusted.count > 0)
        return bb_fail(call->failure,
                       "the saved run names code to be built or run. If you trust it, give it "
                       "yourself, by adding: %s",
                       strings_command(arena, untrusted));
    const struct strings operands =
        call->arguments.operands.count > 0 ? call->arguments.operands : arguments.operands;
    words = strings_concat(arena, words, call->arguments.files);
    for (size_t i = 0; i < operands.count; i++)
        if (operands.items[i][0] == '-')
            strings_add_once(arena, &words, "--");
    words = strings_concat(arena, words, operands);
    *repeat = *call;
    repeat->words = strings_concat(arena, (struct strings){call->words.items, 2}, words);
    fprintf(stderr, "Repeating: %s\n", strings_command(arena, repeat->words));
    return options_parse(arena, words, RUN_COMMAND.options, &repeat->arguments, call->failure);
}

static void compare_datasets(struct arena *arena, const struct result_dataset *then,
                             const struct result_dataset *now, struct strings *changed)
{
    if (strcmp(then->family, now->family) != 0 ||
        strcmp(results_label(arena, then), results_label(arena, now)) != 0)
        return;
    if (strcmp(then->checksum, now->checksum) != 0)
        strings_add_once(arena, changed, arena_format(arena, "the input %s", now->name));
    for (const struct result_case *after = now->cases; after < now->cases + now->case_count;
         after++) {
        const struct result_case *before = results_find(then, after->kernel, after->build->name);
        if (before && before->source && after->source && strcmp(before->source, after->source) != 0)
            strings_add_once(arena, changed,
                             arena_format(arena, "the source of %s", after->kernel));
    }
}

void like_mention_differences(struct arena *arena, const struct results *saved,
                              const struct results *results)
{
    struct strings changed = {0};

    for (size_t i = 0; i < saved->dataset_count; i++)
        for (size_t k = 0; k < results->dataset_count; k++)
            compare_datasets(arena, &saved->datasets[i], &results->datasets[k], &changed);
    if (changed.count > 0)
        fprintf(stderr, "boardbench: changed since %s: %s\n", saved->path,
                strings_join(arena, changed, ", "));
}
