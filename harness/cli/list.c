#include "base/machine.h"
#include "build/checks.h"
#include "build/toolchain.h"
#include "cli/sources.h"
#include "job/worker.h"
#include "report/document/document.h"

struct kernel_entry {
    const struct kernel *kernel;
    const char *summary;
    struct strings builds;
    struct strings skipped; /* the builds that this CPU cannot run */
    const char *lacking;
};

/* A build without a module in the selection takes after the one before it. */
static bool describe_kernel(const struct invocation *call, const struct catalog *selection,
                            struct kernel_entry *entry)
{
    const char *lacking = NULL;

    for (size_t i = 0; i < selection->build_count; i++) {
        const char *build = selection->builds[i]->name;
        const struct module *module = catalog_find(selection, entry->kernel, build);
        struct kernel_description loaded;
        if (module) {
            if (!worker_describe(module, &loaded, call->failure))
                return false;
            lacking = machine_lacks(call->arena, loaded.needs);
            entry->summary = arena_copy(call->arena, loaded.summary);
        }
        entry->lacking = lacking ? lacking : entry->lacking;
        strings_add(call->arena, lacking ? &entry->skipped : &entry->builds, build);
    }
    return true;
}

static const char *kernel_line(struct arena *arena, const struct kernel_entry *entry)
{
    const char *baseline = entry->kernel->family->descriptor->baseline;

    if (entry->lacking)
        return arena_format(arena, "%s (skipped in %s: needs %s, which this CPU lacks)",
                            entry->summary, strings_join(arena, entry->skipped, ", "),
                            entry->lacking);
    return arena_format(arena, "%s%s", entry->summary,
                        baseline && strcmp(baseline, entry->kernel->name) == 0 ? " (baseline)"
                                                                               : "");
}

static void print_family(const struct page *page, const struct family *family,
                         const struct kernel_entry *entries, size_t count)
{
    struct arena *arena = page->arena;
    const struct bb_family *descriptor = family->descriptor;
    struct document *document = document_new(page->arena, NULL);
    struct table *table = document_table(document);

    for (const struct kernel_entry *entry = entries; entry < entries + count; entry++)
        if (entry->kernel->family == family)
            table_texts(table, STRINGS(entry->kernel->full_name, kernel_line(arena, entry)));
    table = document_table(document);
    table_texts(
        table,
        STRINGS("--data",
                arena_format(arena, "%s%s",
                             strings_join(arena, strings_from(arena, descriptor->generators), ", "),
                             descriptor->read ? ", or a file" : "")));
    for (const struct bb_setting *setting = descriptor->settings; setting->name; setting++)
        table_texts(table,
                    STRINGS(arena_format(arena, "--set %s=%s", setting->name, setting->standard),
                            arena_format(arena, "%s: %s", setting->summary,
                                         setting_range(arena, setting))));
    fprintf(page->out, "%s: %s\n", page_colour(page, COLOUR_BOLD, family->name),
            descriptor->summary);
    document_print(page, document);
    fputc('\n', page->out);
}

static void print_text(const struct page *page, const struct catalog *selection,
                       const struct kernel_entry *entries)
{
    struct document *document = document_new(page->arena, NULL);
    struct table *table = document_table(document);

    for (size_t i = 0; i < selection->family_count; i++)
        print_family(page, selection->families[i], entries, selection->kernel_count);
    for (size_t i = 0; i < selection->build_count; i++) {
        const struct build *build = selection->builds[i];
        table_texts(table, STRINGS(build->name, build->version, build->flags));
    }
    fprintf(page->out, "%s\n", page_colour(page, COLOUR_BOLD, "builds"));
    document_print(page, document);
}

static json_t *json_family(struct arena *arena, const struct family *family)
{
    const struct bb_family *descriptor = family->descriptor;
    json_t *settings = json_array();

    for (const struct bb_setting *setting = descriptor->settings; setting->name; setting++)
        json_array_append_new(settings,
                              json_pack("{s:s, s:s, s:s, s:s}", "name", setting->name, "summary",
                                        setting->summary, "default", setting->standard, "values",
                                        setting_range(arena, setting)));
    return json_pack("{s:s, s:s, s:s, s:s?, s:o, s:b, s:o}", "name", family->name, "summary",
                     descriptor->summary, "item", descriptor->item, "baseline",
                     descriptor->baseline, "datasets",
                     json_from_texts(strings_from(arena, descriptor->generators)), "reads_files",
                     descriptor->read != NULL, "settings", settings);
}

static void print_json(const struct page *page, const struct catalog *selection,
                       const struct kernel_entry *entries)
{
    json_t *families = json_array();
    json_t *kernels = json_array();
    json_t *builds = json_array();

    for (size_t i = 0; i < selection->family_count; i++)
        json_array_append_new(families, json_family(page->arena, selection->families[i]));
    for (const struct kernel_entry *entry = entries; entry < entries + selection->kernel_count;
         entry++)
        json_array_append_new(
            kernels,
            json_pack("{s:s, s:s, s:s, s:o, s:o, s:o}", "name", entry->kernel->full_name, "family",
                      entry->kernel->family->name, "kernel", entry->kernel->name, "summary",
                      json_from_text(entry->summary), "builds", json_from_texts(entry->builds),
                      "skipped_builds", json_from_texts(entry->skipped)));
    for (size_t i = 0; i < selection->build_count; i++) {
        const struct build *build = selection->builds[i];
        json_array_append_new(builds,
                              json_pack("{s:s, s:s, s:s, s:s, s:s}", "name", build->name,
                                        "compiler", build->compiler, "version", build->version,
                                        "level", build->level, "flags", build->flags));
    }
    page_json(page, json_adopt(page->arena, json_pack("{s:o, s:o, s:o}", "families", families,
                                                      "kernels", kernels, "builds", builds)));
}

static enum status list(const struct invocation *call)
{
    const struct strings patterns = options_split(call->arena, call->arguments.operands);
    struct catalog selection;

    if (!sources_select(call, patterns, &selection))
        return STATUS_TROUBLE;
    if (!GIVEN(call, BUILD)) {
        for (size_t i = 0; i < selection.kernel_count; i++)
            selection.modules[i] = selection.modules[i * selection.build_count];
        selection.module_count = selection.kernel_count;
    }
    if (!sources_build(call, &selection))
        return STATUS_TROUBLE;
    for (size_t i = 0; i < selection.build_count; i++)
        toolchain_probe(call->arena, selection.builds[i]->tools);
    struct kernel_entry *entries =
        arena_alloc(call->arena, selection.kernel_count, sizeof *entries);
    for (size_t i = 0; i < selection.kernel_count; i++) {
        entries[i].kernel = selection.kernels[i];
        if (!describe_kernel(call, &selection, &entries[i]))
            return STATUS_TROUBLE;
    }
    (GIVEN(call, JSON) ? print_json : print_text)(&call->page, &selection, entries);
    return STATUS_FINE;
}

const struct subcommand LIST_COMMAND = {
    .name = "list",
    .operands = "[KERNELS]",
    .max_operands = SIZE_MAX,
    .options = (SOURCE_OPTIONS & ~TAKES(DEFINE)) | TAKES(BUILD) | TAKES(JSON),
    .summary = "show the kernels, builds, datasets and their settings",
    .description =
        "Shows each family's kernels, datasets and settings, with their defaults, and then "
        "the builds.\nIt compiles the kernels in the first build, or in those that --build names.",
    .examples = (const char *const[]){"life", "--json", NULL},
    .run = list,
};
