#include "build/benchmarks.h"

#include "binary/sections.h"
#include "boardbench_sample.h"
#include "build/commands.h"
#include "build/toolchain.h"
#include "git/trees.h"
#include "onefile/input.h"

enum { FAMILY, KERNEL, KIND, ORDER, LINE, FIELD_COUNT };

struct listed_kernel {
    const char *fields[FIELD_COUNT];
    const char *place;
};

struct benchmark_file {
    struct recipe recipe;
    struct listed_kernel *kernels;
    size_t count;
    struct listed_kernel *differing; /* its uses of BB_ANSWERS_DIFFER */
    size_t differing_count;
};

/* The path as it is reached from `root`, and so spelt alike in every revision. */
static const char *from_root(struct arena *arena, const char *root, const char *path)
{
    const char *shared = root;
    const char *spelt = root;

    while (strcmp(shared, "/") != 0 && !path_is_in(path, shared)) {
        shared = path_folder(arena, shared);
        spelt = arena_format(arena, "%s/..", spelt);
    }
    return arena_format(arena, "%s%s", spelt, strcmp(shared, "/") ? path + strlen(shared) : path);
}

static void move_to_tree(struct arena *arena, struct benchmark_files request, struct strings paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = path_plain(arena, paths.items[i]);
        const char *own = path_in_tree(arena, path, request.working_tree, request.tree);
        if (own != path)
            paths.items[i] = own;
    }
}

/* -D and -l come after what the build.conf has. */
static bool add_options(const struct builder *builder, struct conf *conf,
                        struct bb_failure *failure)
{
    for (size_t i = 0; i < builder->definitions.count; i++)
        if (!conf_check_definition("-D", builder->definitions.items[i], failure))
            return false;
    for (size_t i = 0; i < builder->libraries.count; i++)
        if (!conf_check_library("-l", builder->libraries.items[i], failure))
            return false;
    conf->definitions = strings_concat(builder->arena, conf->definitions, builder->definitions);
    conf->libraries = strings_concat(builder->arena, conf->libraries, builder->libraries);
    return true;
}

/* The operands that are wrapped are added later, since they do not change how it compiles. */
static bool start_recipe(const struct builder *builder, struct benchmark_files request,
                         struct snapshot *snapshot, const char *file, struct recipe *recipe,
                         struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const char *folder = path_folder(arena, file);
    const char *root = request.tree && !path_is_in(file, request.tree) ? request.tree : folder;

    *recipe = (struct recipe){file, root, "", .conf.root = root, .snapshot = snapshot, .entry = ""};
    if (builder->variants.count > 0)
        recipe->variant = builder->variants.items[0];
    for (size_t i = 0; i < builder->includes.count; i++)
        strings_add(arena, &recipe->conf.includes,
                    snapshot_path(snapshot, builder->includes.items[i]));
    for (size_t i = 0; i < builder->linked.count; i++)
        strings_add(arena, &recipe->linked, snapshot_path(snapshot, builder->linked.items[i]));
    for (size_t i = 0; i < request.files.count; i++) {
        const char *other = path_folder(arena, request.files.items[i]);
        strings_add_once(arena, &recipe->conf.includes,
                         request.tree && !path_is_in(other, request.tree)
                             ? other
                             : from_root(arena, root, other));
    }
    if (!conf_read(arena, folder, &recipe->conf, failure))
        return false;
    if (root != folder) {
        move_to_tree(arena, request, recipe->conf.sources);
        move_to_tree(arena, request, recipe->conf.includes);
    }
    return add_options(builder, &recipe->conf, failure);
}

static bool has_header(struct files_read reading)
{
    for (size_t i = 0; i < reading.files.count; i++)
        if (strcmp(basename(reading.files.items[i]), "boardbench.h") == 0)
            return true;
    return false;
}

bool benchmarks_file_parts(struct builder *builder, const struct build *build, const char *file,
                           struct strings *parts, struct bb_failure *failure)
{
    struct artifact_cache cache;
    struct recipe recipe;

    if (!builder_cache(builder, &cache, failure) ||
        !start_recipe(builder, (struct benchmark_files){STRINGS(file)},
                      snapshot_open(builder->arena, NULL, NULL), file, &recipe, failure))
        return false;
    const struct files_read reading =
        commands_reading(&cache, &(struct module){.build = build, .recipe = &recipe}, 0);
    *parts = has_header(reading) ? reading.files : (struct strings){0};
    return true;
}

/* The object in which the kernels are listed. One for LTO has no such section yet. */
static struct artifact listing_object(const struct artifact_cache *cache,
                                      const struct module *module)
{
    struct artifact object = commands_object(cache, module, 0);

    if (commands_use_lto(object.command)) {
        strings_add(cache->arena, &object.command, "-fno-lto");
        object.key = artifact_hash_words(object.key, STRINGS("-fno-lto"));
    }
    return object;
}

static int by_order(const void *left, const void *right)
{
    const uint64_t x = strtoull(((const struct listed_kernel *)left)->fields[ORDER], NULL, 10);
    const uint64_t y = strtoull(((const struct listed_kernel *)right)->fields[ORDER], NULL, 10);

    return (x > y) - (x < y);
}

static void add_listed(struct arena *arena, struct benchmark_file *file, char *text)
{
    struct listed_kernel kernel = {0};

    for (size_t i = 0; i < FIELD_COUNT && text; i++)
        kernel.fields[i] = strsep(&text, " ");
    if (!text)
        return;
    kernel.place = arena_format(arena, "%s:%s", text, kernel.fields[LINE]);
    if (strcmp(kernel.fields[KIND], "differ") == 0)
        *ARENA_PUSH(arena, file->differing, file->differing_count) = kernel;
    else
        *ARENA_PUSH(arena, file->kernels, file->count) = kernel;
}

static bool read_list(struct arena *arena, const char *object, struct benchmark_file *file,
                      struct bb_failure *failure)
{
    struct elf elf = {0};

    if (!elf_open(arena, object, &elf, failure))
        return false;
    for (size_t i = 0; i < elf.section_count; i++) {
        const Elf64_Shdr *section = &elf.sections[i];
        if (strcmp(elf_section_name(&elf, section), BB_LIST_SECTION) != 0)
            continue;
        for (size_t at = 0; at < section->sh_size;) {
            char *text = arena_adopt(
                arena, strndup(elf.bytes + section->sh_offset + at, section->sh_size - at));
            at += strlen(text) + 1;
            add_listed(arena, file, text);
        }
    }
    if (file->count > 0)
        qsort(file->kernels, file->count, sizeof *file->kernels, by_order);
    return true;
}

static struct strings names_of(struct arena *arena, const struct benchmark_file *file)
{
    struct strings names = {0};

    for (const struct listed_kernel *kernel = file->kernels; kernel < file->kernels + file->count;
         kernel++)
        strings_add(arena, &names,
                    arena_format(arena, "%s/%s", kernel->fields[FAMILY], kernel->fields[KERNEL]));
    return names;
}

bool benchmarks_check_build(struct builder *builder, const struct artifact_cache *cache,
                            const struct module *module, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    struct benchmark_file file = {*module->recipe};
    struct artifact object = listing_object(cache, module);

    if (!artifacts_make(cache, &object, 1, "compiling", failure) ||
        !read_list(arena, object.path, &file, failure))
        return false;
    const struct strings here = names_of(arena, &file);
    for (size_t i = 0; i < here.count; i++)
        if (!strings_has(module->recipe->kernels, here.items[i]))
            strings_add_once(arena, &builder->said,
                             arena_format(arena,
                                          "boardbench: %s is left out: the first build lacks it. "
                                          "Run --build %s alone",
                                          here.items[i], module->build->name));
    return strings_has(here, module->kernel->full_name) ||
           bb_fail(failure, "%s: %s is not there in %s; give it an #else, or leave that build out",
                   module->recipe->place, module->kernel->full_name, module->build->name);
}

/* The program's own family of that name, if there is one, makes way. */
static const struct family *define_family(struct arena *arena, struct catalog *catalog,
                                          size_t index, const struct listed_kernel *first)
{
    struct benchmark_family *benchmark = arena_alloc(arena, 1, sizeof *benchmark);
    struct family *family = arena_alloc(arena, 1, sizeof *family);

    benchmark->descriptor = ONEFILE_FAMILY;
    benchmark->descriptor.summary = arena_format(arena, "the benchmarks from %s on", first->place);
    benchmark->descriptor.baseline = first->fields[KERNEL];
    benchmark->repeats = BB_MOST_REPEATS;
    benchmark->is_expression = strcmp(first->fields[KIND], "expression") == 0;
    *family = (struct family){first->fields[FAMILY], "", &benchmark->descriptor, benchmark};
    if (index == catalog->family_count)
        (void)ARENA_PUSH(arena, catalog->families, catalog->family_count);
    catalog->families[index] = family;
    return family;
}

static bool has_kernels(const struct catalog *catalog, const char *family)
{
    for (size_t i = 0; i < catalog->kernel_count; i++)
        if (strcmp(catalog->kernels[i]->family->name, family) == 0)
            return true;
    return false;
}

static bool add_kernel(struct arena *arena, struct benchmark_files request, struct recipe common,
                       const struct listed_kernel *listed, struct found_sources *found,
                       struct bb_failure *failure)
{
    struct catalog *catalog = &found->catalog;
    const char *const *fields = listed->fields;
    const char *full_name = arena_format(arena, "%s/%s", fields[FAMILY], fields[KERNEL]);
    const size_t taken = strings_index(catalog_kernel_names(arena, catalog), full_name);
    const size_t index = strings_index(catalog_family_names(arena, catalog), fields[FAMILY]);
    const struct family *family = index < catalog->family_count ? catalog->families[index] : NULL;
    struct recipe *recipe = arena_alloc(arena, 1, sizeof *recipe);

    if (taken < catalog->kernel_count)
        return request.keeps_known ||
               bb_fail(failure, "%s: the name %s is used twice, in %s too; rename one",
                       listed->place, full_name, catalog->kernels[taken]->source);
    if (!toolchain_check_name(fields[KERNEL], arena_format(arena, "%s: the kernel", listed->place),
                              failure) ||
        !toolchain_check_name(fields[FAMILY], arena_format(arena, "%s: the family", listed->place),
                              failure))
        return false;
    if (request.defines_families && !has_kernels(catalog, fields[FAMILY]))
        family = define_family(arena, catalog, index, listed);
    if (!family || !family->benchmark ||
        family->benchmark->is_expression != (strcmp(fields[KIND], "expression") == 0)) {
        strings_add(arena, &found->orphans, full_name);
        return !request.defines_families ||
               bb_fail(failure,
                       "%s: the kernels of the family %s must all be BB_EXPR, or all BB_BENCH, so "
                       "that they are timed alike",
                       listed->place, fields[FAMILY]);
    }
    *recipe = common;
    recipe->entry = arena_format(arena, "bb_kernel_%s__%s", fields[FAMILY], fields[KERNEL]);
    recipe->place = listed->place;
    catalog_add_kernel(arena, catalog, family, fields[KERNEL], recipe);
    return true;
}

/* A build.conf may list the operands too, and its globs may match the benchmark files. */
static void wrap_others(struct arena *arena, const struct benchmark_file *files,
                        struct strings paths, struct recipe *recipe)
{
    const struct strings listed = recipe->conf.sources;

    recipe->conf.sources = (struct strings){0};
    for (size_t i = 0; i < listed.count; i++)
        if (!strings_has(paths, path_plain(arena, listed.items[i])))
            strings_add(arena, &recipe->conf.sources, listed.items[i]);
    for (size_t i = 0; i < paths.count; i++)
        if (files[i].count == 0)
            strings_add(arena, &recipe->conf.sources,
                        from_root(arena, recipe->root, paths.items[i]));
}

/*
 * Compiles the files that include the header. If none is seen to, it compiles those that could not
 * be preprocessed, for the compiler to say why.
 */
static bool list_kernels(struct builder *builder, struct benchmark_files request,
                         struct snapshot *snapshot, struct benchmark_file *files,
                         struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const size_t count = request.files.count;
    const struct module **modules = arena_alloc(arena, count, sizeof(struct module *));
    struct artifact *objects = arena_alloc(arena, count, sizeof *objects);
    struct benchmark_file **listed = NULL;
    size_t listed_count = 0;
    struct artifact_cache cache;
    bool any_has_header = false;

    for (size_t i = 0; i < count; i++) {
        struct module *module = arena_alloc(arena, 1, sizeof *module);
        *module = (struct module){.build = request.build, .recipe = &files[i].recipe};
        modules[i] = module;
        if (!start_recipe(builder, request, snapshot, request.files.items[i], &files[i].recipe,
                          failure))
            return false;
    }
    if (!builder_cache(builder, &cache, failure) ||
        !commands_read_ahead(&cache, modules, count, failure))
        return false;
    for (size_t i = 0; i < count; i++)
        any_has_header = any_has_header || has_header(commands_reading(&cache, modules[i], 0));
    for (size_t i = 0; i < count; i++) {
        const struct files_read reading = commands_reading(&cache, modules[i], 0);
        if (any_has_header ? !has_header(reading) : reading.files.count > 0)
            continue;
        objects[listed_count] = listing_object(&cache, modules[i]);
        *ARENA_PUSH(arena, listed, listed_count) = &files[i];
    }
    if (!artifacts_make(&cache, objects, listed_count, "compiling", failure))
        return false;
    for (size_t i = 0; i < listed_count; i++)
        if (!read_list(arena, objects[i].path, listed[i], failure))
            return false;
    return true;
}

static bool let_answers_differ(struct arena *arena, const struct catalog *catalog,
                               const struct listed_kernel *use, struct bb_failure *failure)
{
    const size_t index = strings_index(catalog_family_names(arena, catalog), use->fields[FAMILY]);

    if (index == catalog->family_count || !catalog->families[index]->benchmark)
        return bb_fail(failure, "%s: BB_ANSWERS_DIFFER names %s, which is no benchmark's family",
                       use->place, use->fields[FAMILY]);
    catalog->families[index]->benchmark->answers_differ = true;
    return true;
}

bool benchmarks_find(struct builder *builder, struct benchmark_files request,
                     struct found_sources *found, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    struct benchmark_file *files = arena_alloc(arena, request.files.count, sizeof *files);
    size_t total = 0;

    if (!list_kernels(builder, request, found->snapshot, files, failure))
        return false;
    for (struct benchmark_file *file = files; file < files + request.files.count; file++) {
        file->recipe.kernels = names_of(arena, file);
        if (file->count > 0)
            wrap_others(arena, files, request.files, &file->recipe);
        for (size_t i = 0; i < file->count; i++, total++)
            if (!add_kernel(arena, request, file->recipe, &file->kernels[i], found, failure))
                return false;
    }
    for (size_t i = 0; request.defines_families && i < request.files.count; i++)
        for (size_t k = 0; k < files[i].differing_count; k++)
            if (!let_answers_differ(arena, &found->catalog, &files[i].differing[k], failure))
                return false;
    return total > 0 || !request.defines_families ||
           bb_fail(failure,
                   "there is no BB_EXPR or BB_BENCH in %s. 'boardbench new bench NAME' writes a "
                   "start; a family's kernel goes after --source",
                   strings_join(arena, request.files, ", "));
}
