#include "report/charts/gnuplot.h"

#include "base/checksum.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "report/charts/text_size.h"
#include "report/escape.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NAME = 160, MAX_LINE = 100, PICTURE_TAIL = 32 };

/* As in style.gp. */
enum { MARK_WIDTH = 30, MARK_GAP = 20 };

static void assign(struct chart *chart, const char *variable, const char *constant)
{
    struct arena *arena = chart->context->arena;

    strings_add(arena, &chart->variables, arena_format(arena, "%s = %s", variable, constant));
}

static void assign_array(struct chart *chart, const char *variable, struct strings constants)
{
    struct arena *arena = chart->context->arena;
    const char *items = strings_join(arena, constants, ", ");

    if (strlen(items) > MAX_LINE)
        items = arena_format(arena, " \\\n    %s", strings_join(arena, constants, ", \\\n    "));
    chart_number(chart, arena_format(arena, "%s_count", variable), (double)constants.count);
    if (constants.count > 0)
        assign(chart, arena_format(arena, "array %s[%s_count]", variable, variable),
               arena_format(arena, "[%s]", items));
}

/* Nine digits keep an integer within gnuplot's range. */
static const char *format_value(struct arena *arena, double number)
{
    return isfinite(number) ? arena_format(arena, "%.9g", number) : "NaN";
}

void chart_text(struct chart *chart, const char *variable, const char *text)
{
    assign(chart, variable, escape_gnuplot(chart->context->arena, text));
}

void chart_number(struct chart *chart, const char *variable, double number)
{
    assign(chart, variable, format_value(chart->context->arena, number));
}

void chart_texts(struct chart *chart, const char *variable, struct strings texts)
{
    struct arena *arena = chart->context->arena;
    struct strings constants = {0};

    for (size_t i = 0; i < texts.count; i++)
        strings_add(arena, &constants, escape_gnuplot(arena, texts.items[i]));
    assign_array(chart, variable, constants);
}

void chart_numbers(struct chart *chart, const char *variable, const double *numbers, size_t count)
{
    struct arena *arena = chart->context->arena;
    struct strings constants = {0};

    for (size_t i = 0; i < count; i++)
        strings_add(arena, &constants, format_value(arena, numbers[i]));
    assign_array(chart, variable, constants);
}

void chart_block(struct chart *chart, const char *columns)
{
    struct arena *arena = chart->context->arena;

    strings_add(arena, &chart->data,
                arena_format(arena, "%s# %s", chart->data.count ? "\n\n" : "", columns));
}

void chart_row(struct chart *chart, const double *numbers, size_t count, const char *label)
{
    struct arena *arena = chart->context->arena;
    struct strings cells = {0};

    for (size_t i = 0; i < count; i++)
        strings_add(arena, &cells, format_value(arena, numbers[i]));
    if (label)
        strings_add(arena, &cells, escape_csv(arena, label));
    strings_add(arena, &chart->data, strings_join(arena, cells, "\t"));
}

static const char *path_of(const struct chart_context *context, const char *stem,
                           const char *ending)
{
    return arena_format(context->arena, "%s/%s.%s", context->folder, stem, ending);
}

static bool is_taken(const struct chart_context *context, const char *stem)
{
    const struct strings endings =
        strings_concat(context->arena, STRINGS("gp", "tsv"), context->formats);
    struct stat status;

    for (size_t i = 0; i < endings.count && !context->replaces; i++)
        if (lstat(path_of(context, stem, endings.items[i]), &status) == 0)
            return true;
    return name_index_has(&context->stems, stem);
}

static const char *file_stem(struct chart_context *context, const char *name)
{
    char *plain = arena_format(context->arena, "%.*s", MAX_NAME, name);
    const char *stem = plain;

    for (char *c = plain; *c != '\0'; c++)
        if (!isalnum((unsigned char)*c) && (c == plain || !strchr("-.", *c)))
            *c = '_';
    for (size_t copy = 2; is_taken(context, stem); copy++)
        stem = arena_format(context->arena, "%s-%zu", plain, copy);
    name_index_add(context->arena, &context->stems, stem);
    return stem;
}

static bool write_bytes(struct arena *arena, const char *path, struct bb_bytes bytes,
                        struct bb_failure *failure)
{
    struct draft draft;

    if (!draft_open(arena, path, &draft, failure))
        return false;
    fwrite(bytes.data, 1, bytes.size, draft.out);
    return draft_commit(&draft, failure);
}

static struct bb_bytes bytes_of(const char *text)
{
    return (struct bb_bytes){text, strlen(text)};
}

/* A script's first line. The checksum shows whether the rest, or the data, have been edited. */
static const char *signature(const struct chart_context *context, struct bb_bytes rest,
                             struct bb_bytes data)
{
    return arena_format(context->arena, "# A chart by boardbench %s, %016" PRIx64 ".\n",
                        context->command, checksum(rest) ^ checksum(data));
}

/* The legend's entries follow one another, on as many lines as they need. */
static void add_legend(struct chart *page, const char *const marks[MARK_COUNT], double line)
{
    struct arena *arena = page->context->arena;
    struct strings texts = {0};
    double kinds[MARK_COUNT];
    double lefts[MARK_COUNT];
    double rows[MARK_COUNT];
    double row = 0;
    double end = line;

    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        if (!marks[mark])
            continue;
        const double width = MARK_WIDTH + text_size_width(marks[mark], TYPE_SMALL);
        if (end + width > line) {
            row++;
            end = 0;
        }
        kinds[texts.count] = (double)mark;
        lefts[texts.count] = end;
        rows[texts.count] = row;
        end += width + MARK_GAP;
        strings_add(arena, &texts, marks[mark]);
    }
    chart_texts(page, "legend", texts);
    chart_numbers(page, "legend_marks", kinds, texts.count);
    chart_numbers(page, "legend_lefts", lefts, texts.count);
    chart_numbers(page, "legend_rows", rows, texts.count);
}

/* The variables for style.gp. They come first, being the ones that an author will change. */
static struct strings page_variables(const struct chart *chart, const char *stem,
                                     struct heading heading, struct chart_size size)
{
    struct chart_context *context = chart->context;
    struct arena *arena = context->arena;
    struct chart page = {context};
    const double line = size.width - 2 * CHART_MARGIN;

    chart_text(&page, "name", stem);
    assign(&page, "if (!exists('format')) format",
           escape_gnuplot(arena, context->formats.items[0]));
    chart_text(&page, "theme", context->dark ? "dark" : "light");
    chart_number(&page, "wanted_width", context->width);
    chart_number(&page, "wanted_height", context->height);
    chart_texts(
        &page, "heading",
        text_size_wrap(arena, context->title ? context->title : heading.title, TYPE_TITLE, line));
    chart_texts(&page, "subheading",
                text_size_wrap(arena, context->subtitle ? context->subtitle : heading.subtitle,
                               TYPE_PLAIN, line));
    chart_texts(&page, "caption", text_size_wrap(arena, heading.caption, TYPE_SMALL, line));
    add_legend(&page, chart->marks, line);
    chart_number(&page, "least_width", size.width);
    chart_number(&page, "narrow", context->narrow);
    chart_number(&page, "least_height", ceil(size.least_height));
    chart_number(&page, "usual_height", ceil(fmax(size.usual_height, size.least_height)));
    return page.variables;
}

/* gnuplot exits with 0 even if it could not write all of a picture. */
static bool is_whole(struct mapping picture, const char *format)
{
    const char *ending = strcmp(format, "svg") == 0   ? "</svg>"
                         : strcmp(format, "png") == 0 ? "IEND"
                                                      : "%%EOF";

    return picture.size >= PICTURE_TAIL &&
           memmem((const char *)picture.data + picture.size - PICTURE_TAIL, PICTURE_TAIL, ending,
                  strlen(ending));
}

/* gnuplot draws into memory, so that the file is written whole or not at all. */
static bool render(const struct chart_context *context, struct arena *arena, struct picture *drawn,
                   const char *format, struct bb_failure *failure)
{
    const char *path = path_of(context, drawn->name, format);
    struct mapping picture;
    int memory = -1;

    if (!file_in_arena(arena, &memory, failure) ||
        !process_run(
            arena,
            STRINGS("gnuplot", "--default-settings", "-e",
                    arena_format(arena, "format = '%s'; picture = '/dev/fd/%d'", format, memory),
                    arena_format(arena, "%s.gp", drawn->name)),
            context->folder, failure) ||
        !file_map(arena, memory, false, &picture, failure))
        return false;
    if (!is_whole(picture, format))
        return bb_fail(failure, "cannot write %s: gnuplot's picture is cut off; check `ulimit -f`",
                       path);
    if (strcmp(format, "svg") == 0)
        drawn->svg = arena_format(context->arena, "%.*s", (int)picture.size, (char *)picture.data);
    return write_bytes(arena, path, (struct bb_bytes){picture.data, picture.size}, failure);
}

bool chart_draw(struct chart *chart, struct heading heading, struct chart_size size,
                const char *script, struct bb_failure *failure)
{
    struct chart_context *context = chart->context;
    struct arena *arena = context->arena;
    const char *stem = file_stem(context, heading.name);
    const struct strings scripts = STRINGS("style.gp", script);
    struct picture *picture = ARENA_PUSH(arena, context->drawn.items, context->drawn.count);
    struct strings lines = {0};

    *picture = (struct picture){stem, heading.family,
                                arena_format(arena, "%s. %s", heading.title, heading.subtitle),
                                .verdict = context->verdict};
    size.width = ceil(fmax(size.width, context->narrow ? CHART_PHONE_WIDTH : CHART_LEAST_WIDTH));
    if (context->narrow && size.width > CHART_PHONE_WIDTH)
        return true;
    strings_add(arena, &lines,
                arena_format(arena, "# Redraw it in this folder with: gnuplot %s.gp\n\n%s\n\n%s\n",
                             stem,
                             strings_join(arena, page_variables(chart, stem, heading, size), "\n"),
                             strings_join(arena, chart->variables, "\n")));
    for (size_t i = 0; i < scripts.count; i++) {
        struct bb_text text;
        if (!text_read(arena, arena_format(arena, "%s/%s", context->scripts, scripts.items[i]),
                       &text, failure))
            return false;
        strings_add(arena, &lines, text.content);
    }

    const char *data = arena_format(arena, "%s\n", strings_join(arena, chart->data, "\n"));
    const char *rest = strings_join(arena, lines, "\n");
    const char *program =
        arena_format(arena, "%s%s", signature(context, bytes_of(rest), bytes_of(data)), rest);
    bool drawn = write_bytes(arena, path_of(context, stem, "tsv"), bytes_of(data), failure) &&
                 write_bytes(arena, path_of(context, stem, "gp"), bytes_of(program), failure);
    for (size_t i = 0; drawn && i < context->formats.count; i++) {
        struct arena brief = {0};
        drawn = render(context, &brief, picture, context->formats.items[i], failure);
        arena_free(&brief);
    }
    return drawn;
}

size_t chart_pages_allowed(struct chart_context *context, size_t pages)
{
    if (context->most_pages == 0 || pages <= context->most_pages)
        return pages;
    context->left_out += pages - context->most_pages;
    return context->most_pages;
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

bool gnuplot_check(struct bb_failure *failure)
{
    return process_require("gnuplot", "gnuplot-nox", "drawing charts", failure);
}

static bool is_own_chart(const struct chart_context *context, const char *stem)
{
    struct bb_failure ignored;
    struct bb_bytes script;
    struct bb_bytes data;

    if (!file_map_path(context->arena, path_of(context, stem, "gp"), &script, &ignored) ||
        !file_map_path(context->arena, path_of(context, stem, "tsv"), &data, &ignored))
        return false;
    const size_t length = strlen(signature(context, data, data));
    if (script.size < length)
        return false;
    const struct bb_bytes rest = {(const char *)script.data + length, script.size - length};
    return memcmp(script.data, signature(context, rest, data), length) == 0;
}

void charts_remove(const struct chart_context *context)
{
    const struct strings endings =
        strings_concat(context->arena, context->formats, STRINGS("tsv", "gp"));
    const struct strings names = folder_names(context->arena, context->folder);

    for (size_t i = 0; i < names.count; i++) {
        const char *stem = path_stem(context->arena, names.items[i]);
        if (path_is_named(names.items[i], "*.gp") && is_own_chart(context, stem))
            for (size_t k = 0; k < endings.count; k++)
                unlink(path_of(context, stem, endings.items[k]));
    }
}
