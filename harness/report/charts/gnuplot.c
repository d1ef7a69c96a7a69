#include "report/charts/gnuplot.h"

#include "system/file.h"
#include "system/process.h"
#include "system/text.h"

#include <ctype.h>
#include <dirent.h>
#include <unistd.h>

enum { MAX_NAME = 160 };

static const char SIGNATURE[] = "# A boardbench chart.";

/* Fit for single quotes, in which gnuplot expands nothing, and for a field of a data file. */
static const char *harmless(struct arena *arena, const char *text)
{
    char *safe = arena_alloc(arena, strlen(text) + 1, strlen("’"));
    char *end = safe;

    for (; *text != '\0'; text++) {
        if (*text == '\'' || *text == '"')
            end = stpcpy(end, *text == '"' ? "”" : "’");
        else if (iscntrl((unsigned char)*text))
            *end++ = ' ';
        else
            *end++ = *text;
    }
    return safe;
}

void chart_text(struct chart *chart, const char *variable, const char *text)
{
    struct arena *arena = chart->easel->arena;

    names_add(arena, &chart->variables,
              arena_format(arena, "%s = '%s'", variable, harmless(arena, text)));
}

void chart_texts(struct chart *chart, const char *variable, struct names texts)
{
    struct arena *arena = chart->easel->arena;

    names_add(arena, &chart->variables,
              arena_format(arena, "array %s[%zu]", variable, texts.count));
    for (size_t i = 0; i < texts.count; i++)
        chart_text(chart, arena_format(arena, "%s[%zu]", variable, i + 1), texts.items[i]);
}

void chart_number(struct chart *chart, const char *variable, double number)
{
    struct arena *arena = chart->easel->arena;

    names_add(arena, &chart->variables, arena_format(arena, "%s = %.6g", variable, number));
}

void chart_row(struct chart *chart, struct names cells)
{
    struct arena *arena = chart->easel->arena;
    struct names safe = {0};

    for (size_t i = 0; i < cells.count; i++)
        names_add(arena, &safe, harmless(arena, cells.items[i]));
    names_add(arena, &chart->data, names_join(arena, safe, "\t"));
}

static const char *file_stem(struct easel *easel, const char *name)
{
    char *plain = arena_format(easel->arena, "%.*s", MAX_NAME, name);
    const char *stem = plain;

    for (char *c = plain; *c != '\0'; c++)
        if (!isalnum((unsigned char)*c) && (c == plain || !strchr("-.", *c)))
            *c = '_';
    for (size_t copy = 2; names_has(easel->drawn, stem); copy++)
        stem = arena_format(easel->arena, "%s-%zu", plain, copy);
    names_add(easel->arena, &easel->drawn, stem);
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

bool chart_draw(struct chart *chart, const char *name, const char *const *scripts,
                struct bb_failure *failure)
{
    struct easel *easel = chart->easel;
    struct arena *arena = easel->arena;
    const char *stem = file_stem(easel, name);
    const char *data = arena_format(arena, "%s.tsv", stem);
    const char *command[] = {"gnuplot", "--default-settings", arena_format(arena, "%s.gp", stem)};
    struct names lines = {0};

    chart_text(chart, "data", data);
    chart_text(chart, "picture", arena_format(arena, "%s.svg", stem));
    names_add(arena, &lines,
              arena_format(arena, "%s Redraw it in this folder with: gnuplot %s\n\n%s\n", SIGNATURE,
                           command[2], names_join(arena, chart->variables, "\n")));
    for (; *scripts; scripts++) {
        struct bb_text script;
        if (!text_read(arena, arena_format(arena, "%s/%s", easel->scripts, *scripts), &script,
                       failure))
            return false;
        names_add(arena, &lines, script.content);
    }
    return write_lines(easel, data, chart->data, failure) &&
           write_lines(easel, command[2], lines, failure) &&
           process_run(arena, (struct names){command, 3}, easel->folder, failure);
}

bool gnuplot_check(struct arena *arena, struct bb_failure *failure)
{
    return process_require(arena, "gnuplot", "gnuplot-nox", "drawing charts", failure);
}

void charts_remove(struct arena *arena, const char *folder)
{
    static const char *const endings[] = {"svg", "tsv", "gp"};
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
