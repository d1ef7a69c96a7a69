#include "workshop/stock.h"

#include "workshop/checks.h"

static const struct build *find_build(struct arena *arena, const struct catalog *catalog,
                                      const char *name)
{
    const size_t index = names_index(catalog_build_names(arena, catalog), name);

    return index < catalog->build_count ? catalog->builds[index] : NULL;
}

/* The catalog whose builds are those of this machine's compilers. It has none if none was asked. */
static const struct catalog *local(const struct stock *stock)
{
    return stock->own.catalog.build_count > 0 ? &stock->own.catalog : &stock->built_in.catalog;
}

/* The program's build of that name, if its modules will do. */
static const struct build *shipped_build(const struct stock *stock, const char *name)
{
    struct arena *arena = stock->workshop->arena;
    const struct build *shipped = find_build(arena, stock->workshop->home, name);
    const struct build *here = find_build(arena, local(stock), name);

    if (!shipped || (stock->installed && shipped->native) ||
        (here && strcmp(here->version, shipped->version) != 0))
        return NULL;
    return shipped;
}

bool stock_add_sources(struct stock *stock, struct names sources, struct bb_failure *failure)
{
    return workshop_open(stock->workshop, sources, "head", &stock->own, failure) &&
           workshop_survey(stock->workshop, &stock->own, sources, NULL, failure) &&
           checks_names(stock->workshop, &stock->own, NULL, failure);
}

bool stock_add_builds(struct stock *stock, struct bb_failure *failure)
{
    struct workshop *workshop = stock->workshop;
    const struct names kernels = NAMES(arena_format(workshop->arena, "%s/kernels", workshop->kit));
    bool needed = stock->installed || workshop->compilers.count + workshop->flag_sets.count > 0;

    for (size_t i = 0; i < local(stock)->build_count; i++)
        needed = needed || !shipped_build(stock, local(stock)->builds[i]->name);
    return !needed ||
           (workshop_open(workshop, kernels, "built-in", &stock->built_in, failure) &&
            workshop_survey(workshop, &stock->built_in, kernels, workshop->home, failure));
}

static void take_builds(struct stock *stock)
{
    struct arena *arena = stock->workshop->arena;
    struct catalog *all = &stock->catalog;
    const struct names names =
        names_concat(arena, catalog_build_names(arena, stock->workshop->home),
                     catalog_build_names(arena, local(stock)));

    for (size_t i = 0; i < names.count; i++) {
        const struct build *build = shipped_build(stock, names.items[i]);
        if (!build)
            build = find_build(arena, local(stock), names.items[i]);
        if (build && names_index(names, build->name) == i)
            *ARENA_PUSH(arena, all->builds, all->build_count) = build;
    }
}

/* Each build's module comes from `usual` if the build came with the program, or else `other`. */
static void take_kernels(struct stock *stock, const struct catalog *usual,
                         const struct catalog *other)
{
    struct arena *arena = stock->workshop->arena;
    struct catalog *all = &stock->catalog;

    for (size_t k = 0; k < usual->kernel_count; k++) {
        const struct kernel *kernel = usual->kernels[k];
        *ARENA_PUSH(arena, all->kernels, all->kernel_count) = kernel;
        for (size_t b = 0; b < all->build_count; b++) {
            const struct build *build = all->builds[b];
            const struct module *found = catalog_find(
                shipped_build(stock, build->name) ? usual : other, kernel->full_name, build->name);
            if (!found)
                continue;
            struct module *module = arena_alloc(arena, 1, sizeof *module);
            *module = (struct module){kernel, build, found->path};
            *ARENA_PUSH(arena, all->modules, all->module_count) = module;
        }
    }
}

void stock_take(struct stock *stock)
{
    const struct catalog *home = stock->workshop->home;
    const struct catalog *own = &stock->own.catalog;
    const struct catalog *families = own->family_count > 0 ? own : home;

    stock->catalog =
        (struct catalog){.families = families->families, .family_count = families->family_count};
    take_builds(stock);
    take_kernels(stock, home, &stock->built_in.catalog);
    take_kernels(stock, own, own);
}

bool stock_build(struct stock *stock, struct catalog *selection, struct bb_failure *failure)
{
    return workshop_build(stock->workshop, &stock->own, selection->modules, selection->module_count,
                          failure) &&
           workshop_build(stock->workshop, &stock->built_in, selection->modules,
                          selection->module_count, failure);
}

void stock_close(const struct stock *stock)
{
    workshop_close(&stock->own);
    workshop_close(&stock->built_in);
}
