#include "cli/sources.h"

#include "cli/home.h"
#include "cli/progress.h"
#include "plan/selection.h"
#include "workshop/stock.h"

#include <unistd.h>

/* CMake finds a name on PATH, but does not start a path from the current folder. */
static struct names compilers(const struct invocation *call)
{
    const struct names given = call->arguments.given[OPTION_COMPILER];
    struct names found = {0};

    for (size_t i = 0; i < given.count; i++) {
        const char *name = given.items[i];
        char *here = *name != '/' && strchr(name, '/') ? getcwd(NULL, 0) : NULL;
        if (here)
            name = arena_format(call->arena, "%s/%s", here, name);
        free(here);
        names_add_once(call->arena, &found, name);
    }
    return found;
}

bool sources_workshop(const struct invocation *call, struct workshop *workshop)
{
    const struct names flag_sets = call->arguments.given[OPTION_FLAGS];
    struct catalog *home = arena_alloc(call->arena, 1, sizeof *home);

    *workshop = (struct workshop){call->arena, home, progress_start(call->arena),
                                  .compilers = compilers(call), .flag_sets = flag_sets};
    for (size_t i = 0; i < flag_sets.count; i++) {
        const char *set = flag_sets.items[i];
        const char *equals = strchr(set, '=');
        if (*set == '-' || !equals || equals == set || equals[1] == '\0' || strpbrk(set, ";[]\n"))
            return bb_fail(call->failure,
                           "--flags cannot be '%s'; it takes NAME=FLAGS without ; [ or ], such as "
                           "'unrolled=-O2 -funroll-loops'",
                           set);
    }
    return home_catalog(call->arena, home, call->failure) &&
           home_path(call->arena, "kit", &workshop->kit, call->failure);
}

void sources_finish(const struct workshop *workshop)
{
    progress_clear(workshop->progress);
    for (size_t i = 0; i < workshop->said.count; i++)
        fprintf(stderr, "%s\n", workshop->said.items[i]);
}

static bool add_sources(const struct invocation *call, struct stock *stock, struct names given)
{
    struct names paths;

    return given.count == 0 || (workshop_resolve(call->arena, given, &paths, call->failure) &&
                                stock_add_sources(stock, paths, call->failure));
}

/* A path that holds nothing would otherwise look as if it had been used. */
static bool check_found(const struct invocation *call, const struct stock *stock)
{
    const struct names given = call->arguments.given[OPTION_SOURCE];

    return given.count == 0 || stock->own.catalog.kernel_count > 0 ||
           bb_fail(call->failure,
                   "%s has no kernels (FAMILY/NAME.c); 'boardbench new kernel' writes one",
                   names_join(call->arena, given, ", "));
}

/* Without build tools, an installed program still has the modules that came with it. */
static bool add_builds(const struct invocation *call, struct stock *stock)
{
    if (stock_add_builds(stock, call->failure))
        return true;
    if (sources_words(call).count > 0)
        return false;
    fprintf(stderr, "boardbench: the native builds are left out: %s\n", call->failure->message);
    call->failure->message[0] = '\0';
    return true;
}

bool sources_select(const struct invocation *call, struct names patterns, struct catalog *selection)
{
    struct workshop workshop;
    struct stock stock = {&workshop, home_is_installed(call->arena)};

    if (!sources_workshop(call, &workshop))
        return false;
    bool selected = add_sources(call, &stock, call->arguments.given[OPTION_SOURCE]) &&
                    check_found(call, &stock) && add_builds(call, &stock);
    if (selected) {
        stock_take(&stock);
        selected = selection_make(call->arena, &stock.catalog, patterns,
                                  call->arguments.given[OPTION_BUILD], selection, call->failure) &&
                   stock_build(&stock, selection, call->failure);
    }
    stock_close(&stock);
    sources_finish(&workshop);
    return selected;
}

bool sources_survey(const struct invocation *call, struct names sources, struct catalog *catalog)
{
    struct workshop workshop;
    struct stock stock = {&workshop};

    if (!sources_workshop(call, &workshop))
        return false;
    const bool surveyed = add_sources(call, &stock, sources);
    if (surveyed)
        stock_take(&stock);
    *catalog = stock.catalog;
    stock_close(&stock);
    sources_finish(&workshop);
    return surveyed;
}

struct names sources_words(const struct invocation *call)
{
    struct names words = {0};

    for (enum option option = 0; option < OPTION_COUNT; option++) {
        const struct names given = call->arguments.given[option];
        for (size_t i = 0; (SOURCE_OPTIONS >> option & 1) && i < given.count; i++) {
            names_add(call->arena, &words,
                      arena_format(call->arena, "--%s", OPTIONS[option].setting.name));
            names_add(call->arena, &words, given.items[i]);
        }
    }
    return words;
}
