#include "report/charts/gnuplot.h"

#include "report/charts/lettering.h"
#include "report/escape.h"
#include "system/file.h"
#include "system/process.h"
#include "system/text.h"

#include <ctype.h>
#include <dirent.h>
#include <math.h>
#include <unistd.h>

enum { MAX_NAME = 160, MAX_LINE = 100 };

static const char SIGNATURE[] = "# A boardbench chart.";

static void assign(struct chart *chart, const char *variable, const char *constant)
{
    struct arena *arena = chart->easel->arena;

    names_add(arena, &chart->variables, arena_format(arena, "%s = %s", variable, constant));
}

static void assign_array(struct chart *chart, const char *variable, struct names constants)
{
    struct arena *arena = chart->easel->arena;
    const char *items = names_join(arena, constants, ", ");

    if (strlen(items) > MAX_LINE)
        items = arena_format(arena, " \\\n    %s", names_join(arena, constants, ", \\\n    "));
    chart_number(chart, arena_format(arena, "%s_count", variable), (double)constants.count);
    if (constants.count > 0)
        assign(chart, arena_format(arena, "array %s[%s_count]", variable, variable),
               arena_format(arena, "[%s]", items));
}

/* Nine digits keep an integer within gnuplot's range. */
static const char *spell(struct arena *arena, double number)
{
    return isfinite(number) ? arena_format(arena, "%.9g", number) : "NaN";
}

void chart_text(struct chart *chart, const char *variable, const char *text)
{
    assign(chart, variable, escape_gnuplot(chart->easel->arena, text));
}

void chart_number(struct chart *chart, const char *variable, double number)
{
    assign(chart, variable, spell(chart->easel->arena, number));
}

void chart_texts(struct chart *chart, const char *variable, struct names texts)
{
    struct arena *arena = chart->easel->arena;
    struct names constants = {0};

    for (size_t i = 0; i < texts.count; i++)
        names_add(arena, &constants, escape_gnuplot(arena, texts.items[i]));
    assign_array(chart, variable, constants);
}

void chart_numbers(struct chart *chart, const char *variable, const double *numbers, size_t count)
{
    struct arena *arena = chart->easel->arena;
    struct names constants = {0};

    for (size_t i = 0; i < count; i++)
        names_add(arena, &constants, spell(arena, numbers[i]));
    assign_array(chart, variable, constants);
}

void chart_block(struct chart *chart, const char *columns)
{
    struct arena *arena = chart->easel->arena;

    names_add(arena, &chart->data,
              arena_format(arena, "%s# %s", chart->data.count ? "\n\n" : "", columns));
}

void chart_row(struct chart *chart, const double *numbers, size_t count, const char *label)
{
    struct arena *arena = chart->easel->arena;
    struct names cells = {0};

    for (size_t i = 0; i < count; i++)
        names_add(arena, &cells, spell(arena, numbers[i]));
    if (label)
        names_add(arena, &cells, escape_csv(arena, label));
    names_add(arena, &chart->data, names_join(arena, cells, "\t"));
}

static bool is_drawn(const struct easel *easel, const char *stem)
{
    for (size_t i = 0; i < easel->drawn_count; i++)
        if (strcmp(easel->drawn[i].stem, stem) == 0)
            return true;
    return false;
}

static const char *file_stem(const struct easel *easel, const char *name)
{
    char *plain = arena_format(easel->arena, "%.*s", MAX_NAME, name);
    const char *stem = plain;

    for (char *c = plain; *c != '\0'; c++)
        if (!isalnum((unsigned char)*c) && (c == plain || !strchr("-.", *c)))
            *c = '_';
    for (size_t copy = 2; is_drawn(easel, stem); copy++)
        stem = arena_format(easel->arena, "%s-%zu", plain, copy);
    return stem;
}

static bool write_lines(const struct easel *easel, const char *file, struct names lines,
                        struct bb_failure *failure)
{
    struct draft draft;

    if (!draft_open(easel->arena, arena_format(easel->arena, "%s/%s", easel->folder, file), &draft,
                    failure))
        return false;
    for (size_t i = 0; i < lines.count; i++)
        fprintf(draft.out, "%s\n", lines.items[i]);
    return draft_commit(&draft, failure);
}

/* The variables for style.gp. They come first, being the ones that an author will change. */
static struct names page_variables(struct easel *easel, const char *stem, struct heading heading,
                                   struct room room)
{
    struct arena *arena = easel->arena;
    struct chart page = {easel};
    const double width = ceil(fmax(room.width, CHART_LEAST_WIDTH));
    const double line = width - 2 * CHART_MARGIN;

    chart_text(&page, "name", stem);
    chart_text(&page, "format", easel->format);
    chart_text(&page, "theme", easel->dark ? "dark" : "light");
    chart_number(&page, "wanted_width", easel->width);
    chart_number(&page, "wanted_height", easel->height);
    chart_texts(
        &page, "heading",
        lettering_wrap(arena, easel->title ? easel->title : heading.title, TYPE_TITLE, line));
    chart_texts(&page, "subheading", lettering_wrap(arena, heading.subtitle, TYPE_PLAIN, line));
    chart_texts(&page, "caption", lettering_wrap(arena, heading.caption, TYPE_SMALL, line));
    chart_number(&page, "least_width", width);
    chart_number(&page, "least_height", ceil(room.least_height));
    chart_number(&page, "easy_height", ceil(fmax(room.easy_height, room.least_height)));
    return page.variables;
}

bool chart_draw(struct chart *chart, struct heading heading, struct room room, const char *script,
                struct bb_failure *failure)
{
    struct easel *easel = chart->easel;
    struct arena *arena = easel->arena;
    const char *stem = file_stem(easel, heading.name);
    const char *program = arena_format(arena, "%s.gp", stem);
    const struct names scripts = NAMES("style.gp", script);
    struct names lines = {0};

    names_add(arena, &lines,
              arena_format(arena, "%s Redraw it in this folder with: gnuplot %s\n\n%s\n\n%s\n",
                           SIGNATURE, program,
                           names_join(arena, page_variables(easel, stem, heading, room), "\n"),
                           names_join(arena, chart->variables, "\n")));
    for (size_t i = 0; i < scripts.count; i++) {
        struct bb_text text;
        if (!text_read(arena, arena_format(arena, "%s/%s", easel->scripts, scripts.items[i]), &text,
                       failure))
            return false;
        names_add(arena, &lines, text.content);
    }
    *ARENA_PUSH(arena, easel->drawn, easel->drawn_count) =
        (struct drawing){stem, heading.family, heading.title, heading.subtitle};
    return write_lines(easel, arena_format(arena, "%s.tsv", stem), chart->data, failure) &&
           write_lines(easel, program, lines, failure) &&
           process_run(arena, NAMES("gnuplot", "--default-settings", program), easel->folder,
                       failure);
}

struct heading heading_of_page(struct arena *arena, struct heading heading, size_t page,
                               size_t pages)
{
    if (pages > 1) {
        heading.name = arena_format(arena, "%s-part%zu", heading.name, page + 1);
        heading.subtitle = arena_format(arena, "%s%spart %zu of %zu", heading.subtitle,
                                        *heading.subtitle ? "; " : "", page + 1, pages);
    }
    return heading;
}

size_t easel_style(struct easel *easel, const char *family, const char *kernel)
{
    const char *name = arena_format(easel->arena, "%s/%s", family, kernel);
    size_t style = 1;

    names_add_once(easel->arena, &easel->roster, name);
    for (const char **entry = easel->roster.items; strcmp(*entry, name) != 0; entry++)
        style += strncmp(*entry, name, strlen(family) + 1) == 0;
    return style;
}

bool gnuplot_check(struct arena *arena, struct bb_failure *failure)
{
    return process_require(arena, "gnuplot", "gnuplot-nox", "drawing charts", failure);
}

void charts_remove(struct arena *arena, const char *folder)
{
    static const char *const endings[] = {"svg", "png", "pdf", "tsv", "gp"};
    DIR *listing = opendir(folder);
    struct bb_failure ignored;
    struct bb_text script;

    if (!listing)
        return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *path = arena_format(arena, "%s/%s", folder, entry->d_name);
        const char *dot = strrchr(path, '.');
        if (!dot || strcmp(dot, ".gp") != 0 || !text_read(arena, path, &script, &ignored) ||
            strncmp(script.content, SIGNATURE, strlen(SIGNATURE)) != 0)
            continue;
        for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
            unlink(arena_format(arena, "%.*s.%s", (int)(dot - path), path, endings[i]));
    }
    closedir(listing);
}
