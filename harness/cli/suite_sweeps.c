#include "cli/suite_sweeps.h"

#include "base/pattern.h"
#include "base/text.h"
#include "cli/request.h"
#include "cli/sources.h"
#include "cli/suite.h"
#include "plan/selection.h"

#include <glib.h>
#include <unistd.h>

#define LINE_OPTIONS (TAKES(BUILD) | TAKES(DATA) | TAKES(SET) | TAKES(THREADS) | TAKES(TIME_BUDGET))

struct suite {
    const struct invocation *call;
    const struct catalog *selection;
    const struct catalog *modules;

    struct sweep sweep;
};

static struct catalog matching(struct arena *arena, const struct catalog *catalog,
                               struct strings kernels, struct strings builds)
{
    const struct module **modules = NULL;
    size_t count = 0;

    for (size_t i = 0; i < catalog->module_count; i++)
        if (pattern_admits(kernels, catalog->modules[i]->kernel->full_name) &&
            pattern_admits(builds, catalog->modules[i]->build->name))
            *ARENA_PUSH(arena, modules, count) = catalog->modules[i];
    return selection_of(arena, catalog, modules, count);
}

/* A dataset that several lines ask for is made once, for all their kernels. */
static void merge(struct suite *suite, struct dataset dataset)
{
    struct arena *arena = suite->call->arena;
    const char *label = dataset_label(arena, &dataset);

    for (size_t i = 0; i < suite->sweep.count; i++) {
        struct dataset *known = &suite->sweep.datasets[i];
        if (known->family != dataset.family || strcmp(dataset_label(arena, known), label) != 0)
            continue;
        const struct dataset both[] = {*known, dataset};
        known->selection = dataset_modules(arena, suite->modules, both, 2);
        if (dataset.time_budget > known->time_budget)
            known->time_budget = dataset.time_budget;
        return;
    }
    *ARENA_PUSH(arena, suite->sweep.datasets, suite->sweep.count) = dataset;
}

static bool add_line(struct suite *suite, const struct suite_line *parsed,
                     struct bb_failure *failure)
{
    struct arena *arena = suite->call->arena;
    const struct arguments line = parsed->call.arguments;
    const struct strings builds = line.given[OPTION_BUILD];
    const struct strings kernels = options_split(arena, line.operands);
    struct sweep sweep;
    const struct catalog asked = matching(arena, suite->selection, kernels, builds);
    if (asked.module_count == 0)
        return true;

    struct catalog *modules = arena_alloc(arena, 1, sizeof *modules);
    *modules = matching(arena, suite->modules, kernels, builds);
    if (!sweep_expand(arena, &asked, request_sweep(&parsed->call, false), &sweep, failure))
        return false;
    for (size_t i = 0; i < sweep.count; i++) {
        sweep.datasets[i].selection = modules;
        sweep.datasets[i].named = kernels;
        if (!option_given(&suite->call->arguments, OPTION_TIME_BUDGET))
            sweep.datasets[i].time_budget = line.number[OPTION_TIME_BUDGET];
        merge(suite, sweep.datasets[i]);
    }
    return true;
}

static bool add_text(struct suite *suite, struct bb_text text)
{
    struct suite_lines lines;
    struct bb_failure cause;

    if (!suite_parse(suite->call, text, LINE_OPTIONS, &lines))
        return false;
    for (const struct suite_line *line = lines.items; line < lines.items + lines.count; line++)
        if (!add_line(suite, line, &cause))
            return bb_fail(suite->call->failure, "%s: %s", line->call.place, cause.message);
    return true;
}

static struct strings suite_names(struct arena *arena, const struct catalog *catalog)
{
    struct strings names = {0};

    for (size_t i = 0; i < catalog->family_count; i++)
        for (const struct bb_suite *one = catalog->families[i]->descriptor->suites;
             one && one->name; one++)
            strings_add_once(arena, &names, one->name);
    return names;
}

static bool check_known(const struct invocation *call, const struct catalog *catalog,
                        const char *name)
{
    const struct strings known = suite_names(call->arena, catalog);

    return strings_has(known, name) || strcmp(name, "-") == 0 || access(name, F_OK) == 0 ||
           bb_fail(call->failure, "'%s' is no file and no suite; these kernels have %s", name,
                   known.count ? strings_join(call->arena, known, ", ") : "none");
}

static bool add_suite(struct suite *suite, const char *name)
{
    struct arena *arena = suite->call->arena;
    struct bb_text file;

    if (!strings_has(suite_names(arena, suite->selection), name))
        return check_known(suite->call, suite->selection, name) &&
               text_read_lines(arena, name, &file, suite->call->failure) && add_text(suite, file);
    for (size_t i = 0; i < suite->selection->family_count; i++) {
        const struct family *family = suite->selection->families[i];
        for (const struct bb_suite *one = family->descriptor->suites; one && one->name; one++) {
            const struct bb_text text = {
                arena_format(arena, "%s's suite %s", family->name, one->name), one->sweeps};
            if (strcmp(one->name, name) == 0 && !add_text(suite, text))
                return false;
        }
    }
    return true;
}

/* A misspelt name is a mistake, even where the command's own selection would pass its line over. */
static bool check_names(const struct invocation *call, const struct suite_lines *lines,
                        struct strings builds)
{
    struct arena *arena = call->arena;
    struct invocation widened = *call;
    struct catalog all;
    struct strings ignored;
    struct bb_failure cause;

    widened.arguments.given[OPTION_BUILD] = builds;
    if (!sources_scan(&widened, call->arguments.given[OPTION_SOURCE], &all))
        return false;
    for (const struct suite_line *line = lines->items; line < lines->items + lines->count; line++)
        if (!pattern_choose(arena, options_split(arena, line->own.operands),
                            catalog_kernel_names(arena, &all), "kernel", &ignored, &cause) ||
            !pattern_choose(arena, line->own.given[OPTION_BUILD], catalog_build_names(arena, &all),
                            "build", &ignored, &cause))
            return bb_fail(call->failure, "%s: %s", line->call.place, cause.message);
    return lines->count > 0 ||
           bb_fail(call->failure, "the suite %s has no sweep", GIVEN(call, SUITE));
}

static bool check_no_sweep(const struct invocation *call)
{
    return !(options_given(&call->arguments) & (TAKES(DATA) | TAKES(SET) | TAKES(THREADS))) ||
           bb_fail(call->failure,
                   "a suite has its own datasets; leave out --data, --set and --threads");
}

static bool check_exists(const struct invocation *call, const char *name)
{
    struct catalog all;

    return sources_scan(call, call->arguments.given[OPTION_SOURCE], &all) &&
           check_known(call, &all, name);
}

bool suite_narrow(struct invocation *call, struct strings *kernels)
{
    struct arena *arena = call->arena;
    const char *path = GIVEN(call, SUITE);
    struct strings named_kernels = {0};
    struct strings named_builds = {0};
    bool any_kernel = kernels->count > 0;
    bool any_build = GIVEN(call, BUILD) != NULL;
    struct suite_lines lines;
    struct bb_text file;

    if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return !path || (check_no_sweep(call) && check_exists(call, path));
    if (!text_read_lines(arena, path, &file, call->failure) ||
        !suite_parse(call, file, LINE_OPTIONS, &lines))
        return false;
    for (const struct suite_line *line = lines.items; line < lines.items + lines.count; line++) {
        named_kernels =
            strings_concat(arena, named_kernels, options_split(arena, line->own.operands));
        named_builds = strings_concat(arena, named_builds, line->own.given[OPTION_BUILD]);
        any_kernel = any_kernel || line->own.operands.count == 0;
        any_build = any_build || !option_given(&line->own, OPTION_BUILD);
    }
    if (!check_names(call, &lines, named_builds))
        return false;
    if (!any_kernel)
        *kernels = named_kernels;
    if (!any_build)
        call->arguments.given[OPTION_BUILD] = named_builds;
    return true;
}

bool suite_expand(const struct invocation *call, const char *name, const struct catalog *selection,
                  const struct catalog *modules, struct sweep *sweep)
{
    struct suite suite = {call, selection, modules};

    if (!check_no_sweep(call) || !add_suite(&suite, name))
        return false;

    *sweep = (struct sweep){0};
    for (size_t family = 0; family < selection->family_count; family++)
        for (size_t i = 0; i < suite.sweep.count; i++)
            if (suite.sweep.datasets[i].family == selection->families[family])
                *ARENA_PUSH(call->arena, sweep->datasets, sweep->count) = suite.sweep.datasets[i];
    return sweep->count > 0 ||
           bb_fail(call->failure, "the suite %s has no sweep for these kernels and builds", name);
}
