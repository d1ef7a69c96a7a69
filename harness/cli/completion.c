#include "cli/completion.h"

#include "build/paths.h"

enum offer { OFFER_NOTHING, OFFER_FILES, OFFER_WORDS, OFFER_LIST, OFFER_PROGRAMS };

struct candidates {
    enum offer offer;
    const char *words; /* the words, or the name of the list */
};

/* By the placeholder that the help shows for a value or an operand. */
static struct candidates candidates_for(const char *placeholder)
{
    static const struct {
        const char *part;
        struct candidates candidates;
    } kinds[] = {
        {"KERNEL", {OFFER_LIST, "kernels"}},
        {"FAMILY", {OFFER_LIST, "families"}},
        {"BUILD", {OFFER_LIST, "builds"}},
        {"bench|kernel|family", {OFFER_WORDS, "bench kernel family"}},
        {"PROGRAM", {OFFER_PROGRAMS}},
        {"PATH", {OFFER_FILES}},
        {"FILE", {OFFER_FILES}},
        {"DATA", {OFFER_FILES}},
        {"RESULTS", {OFFER_FILES}},
        {"OLD", {OFFER_FILES}},
    };

    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strstr(placeholder, kinds[i].part))
            return kinds[i].candidates;
    return (struct candidates){OFFER_NOTHING};
}

static struct candidates option_candidates(struct arena *arena, const struct option_spec *spec)
{
    if (!spec->setting.choices)
        return candidates_for(spec->placeholder);
    return (struct candidates){
        OFFER_WORDS, strings_join(arena, strings_from(arena, spec->setting.choices), " ")};
}

/* For the operands after the first: DATA, more of the same, or a new name. */
static struct candidates later_candidates(const struct subcommand *command)
{
    const struct candidates first = candidates_for(command->operands);

    if (strstr(command->operands, "DATA"))
        return candidates_for("DATA");
    return command->max_operands > 1 && first.offer != OFFER_WORDS ? first : candidates_for("");
}

static const char *bash_action(struct arena *arena, struct candidates candidates)
{
    static const char *const fixed[] = {[OFFER_NOTHING] = "offer=(-W '')",
                                        [OFFER_FILES] = "offer=(-f)",
                                        [OFFER_PROGRAMS] = "offer=(-c)"};

    if (candidates.offer == OFFER_LIST)
        return arena_format(arena, "offer=(-W \"$(\"$1\" --completion %s 2>/dev/null)\")",
                            candidates.words);
    if (candidates.offer == OFFER_WORDS)
        return arena_format(arena, "offer=(-W '%s')", candidates.words);
    return fixed[candidates.offer];
}

static void print_bash(const struct page *page, const struct subcommand *const *commands)
{
    struct arena *arena = page->arena;
    FILE *out = page->out;
    struct strings names = {0};

    fputs("# shellcheck shell=bash\n"
          "_boardbench() {\n"
          "    local word=$2 before=$3 options='' offer=(-W '')\n"
          "    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    case ${COMP_WORDS[1]} in\n",
          out);
    for (; *commands; commands++) {
        const struct subcommand *command = *commands;
        strings_add(arena, &names, command->name);
        fprintf(out,
                "    %s)\n        options='%s'\n"
                "        if ((COMP_CWORD == 2)); then %s; else %s; fi\n        ;;\n",
                command->name,
                strings_join(arena, options_names(arena, command->options | TAKES(HELP)), " "),
                bash_action(arena, candidates_for(command->operands)),
                bash_action(arena, later_candidates(command)));
    }
    fputs("    esac\n    case $before in\n", out);
    for (const struct option_spec *spec = OPTIONS; spec < OPTIONS + OPTION_COUNT; spec++)
        if (spec->shape != FLAG)
            fprintf(out, "    --%s) %s ;;\n", spec->setting.name,
                    bash_action(arena, option_candidates(arena, spec)));
    fprintf(out,
            "    esac\n"
            "    [[ $word != -* ]] || offer=(-W \"$options\")\n"
            "    [[ $COMP_CWORD != 1 && $before != help ]] || offer=(-W '%s help --version')\n"
            "    [[ ${offer[0]} != -f ]] || compopt -o filenames 2>/dev/null\n"
            "    local earlier=\n"
            "    [[ ${offer[0]} != -W || $word != *,* ]] || earlier=${word%%,*},\n"
            "    mapfile -t COMPREPLY < <(compgen -P \"$earlier\" \"${offer[@]}\" -- "
            "\"${word#\"$earlier\"}\")\n"
            "}\n"
            "complete -F _boardbench boardbench\n",
            strings_join(arena, names, " "));
}

static const char *zsh_action(struct arena *arena, struct candidates candidates)
{
    static const char *const fixed[] = {
        [OFFER_NOTHING] = " ", [OFFER_FILES] = "_files", [OFFER_PROGRAMS] = "_command_names -e"};

    if (candidates.offer == OFFER_LIST)
        return arena_format(arena, "{compset -P \"*,\"; compadd -- $($program --completion %s)}",
                            candidates.words);
    if (candidates.offer == OFFER_WORDS)
        return arena_format(arena, "(%s)", candidates.words);
    return fixed[candidates.offer];
}

/* Text for the inside of a single-quoted specification. */
static const char *zsh_text(struct arena *arena, const char *text)
{
    char *escaped = arena_alloc(arena, strlen(text) + 1, sizeof "'\\''");

    for (char *at = escaped; *text != '\0'; text++) {
        if (*text == '\'')
            at = stpcpy(at, "'\\'");
        else if (strchr("[]:\\", *text))
            *at++ = '\\';
        *at++ = *text;
    }
    return escaped;
}

static void print_zsh_command(const struct page *page, const struct subcommand *command)
{
    struct arena *arena = page->arena;

    fprintf(page->out, "%s)\n    _arguments -S \\\n", command->name);
    for (enum option option = 0; option < OPTION_COUNT; option++) {
        const struct option_spec *spec = &OPTIONS[option];
        const char *summary = zsh_text(arena, spec->setting.summary);
        if (!((command->options | TAKES(HELP)) >> option & 1))
            continue;
        if (spec->shape == FLAG)
            fprintf(page->out, "        '--%s[%s]' \\\n", spec->setting.name, summary);
        else
            fprintf(page->out, "        '%s--%s=[%s]:%s:%s' \\\n",
                    spec->shape == REPEATED || spec->shape == LIST ? "*" : "", spec->setting.name,
                    summary, zsh_text(arena, spec->placeholder),
                    zsh_action(arena, option_candidates(arena, spec)));
    }
    fprintf(page->out, "        '1:operand:%s' '*:operand:%s'\n    ;;\n",
            zsh_action(arena, candidates_for(command->operands)),
            zsh_action(arena, later_candidates(command)));
}

static void print_zsh(const struct page *page, const struct subcommand *const *commands)
{
    fputs("#compdef boardbench\nlocal program=${~words[1]}\nlocal -a known=(\n", page->out);
    for (const struct subcommand *const *command = commands; *command; command++)
        fprintf(page->out, "    '%s:%s'\n", (*command)->name,
                zsh_text(page->arena, (*command)->summary));
    fputs(")\n"
          "if [[ $CURRENT == 2 || $words[2] == help ]]; then\n"
          "    _describe command known\n    return\nfi\n"
          "shift words\n((CURRENT--))\ncase $words[1] in\n",
          page->out);
    for (; *commands; commands++)
        print_zsh_command(page, *commands);
    fputs("esac\n", page->out);
}

static bool print_list(const struct invocation *call, const char *what)
{
    struct arena *arena = call->arena;
    struct catalog catalog;

    if (!strings_has(STRINGS("kernels", "families", "builds"), what))
        return bb_fail(call->failure, "--completion takes bash or zsh");
    if (!paths_load_catalog(arena, &catalog, call->failure) ||
        (strcmp(what, "builds") == 0 && !paths_find_builds(arena, &catalog, call->failure)))
        return false;
    struct strings names = strcmp(what, "builds") == 0 ? catalog_build_names(arena, &catalog)
                                                       : catalog_family_names(arena, &catalog);
    if (strcmp(what, "kernels") == 0)
        names = strings_concat(arena, names, catalog_kernel_names(arena, &catalog));
    fprintf(call->page.out, "%s\n", strings_join(arena, names, "\n"));
    return true;
}

bool completion_print(const struct invocation *call, const struct subcommand *const *commands,
                      const char *what)
{
    if (strcmp(what, "bash") == 0)
        print_bash(&call->page, commands);
    else if (strcmp(what, "zsh") == 0)
        print_zsh(&call->page, commands);
    else
        return print_list(call, what);
    return true;
}
