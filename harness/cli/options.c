#include "cli/options.h"

#include "build/recipe.h"
#include "model/results.h"
#include "plan/range.h"
#include "scan.h"

/* clang-format off */
const struct option_spec OPTIONS[OPTION_COUNT] = {
    [OPTION_BASE] = {TEXT, "REV", {"base", "the git revision to compare the working tree with"}},
    [OPTION_HEAD] = {TEXT, "REV", {"head", "the new side, in place of the working tree"}},
    [OPTION_MAKE] = {TEXT, "COMMAND",
        {"make", "the shell command that builds the project, in a copy of each revision"}},
    [OPTION_GBENCH] = {REPEATED, "PROGRAM",
        {"gbench", "the project's Google Benchmark program, as a path from its top"}},
    [OPTION_ARGS] = {TEXT, "ARGUMENTS", {"args", "pass these to each Google Benchmark program"}},
    [OPTION_FILTER] = {TEXT, "REGEX", {"filter", "which of a Google Benchmark program's benchmarks"}},
    [OPTION_SOURCE] = {REPEATED, "PATH",
        {"source", "your own kernel file, or folder of kernels and families"}},
    [OPTION_COMPILER] = {REPEATED, "PROGRAM", {"compiler", "also build with this, at every level"}},
    [OPTION_FLAGS] = {REPEATED, "NAME=FLAGS",
        {"flags", "also build at this level, as in 'unrolled=-O2 -funroll-loops'"}},
    [OPTION_INCLUDE_DIR] = {REPEATED, "DIR",
        {"include-dir", "or -I: a folder of headers for benchmark files, in each side's tree"}, 'I'},
    [OPTION_MACRO] = {REPEATED, "NAME[=VALUE]",
        {"macro", "or -D: define this macro for benchmark files"}, 'D'},
    [OPTION_LIBRARY] = {REPEATED, "NAME",
        {"library", "or -l: link benchmark files with this library of the system, as in -lz"}, 'l'},
    [OPTION_DEFINE] = {REPEATED, "NAME=V1,V2",
        {"define", "a sweep at compile time: build once for each value of this macro"}},
    [OPTION_KERNEL] = {LIST, "KERNELS", {"kernel", "which kernels, as names or globs"}},
    [OPTION_BUILD] = {LIST, "BUILDS", {"build", "which builds, as in gcc-O2,'clang-*'"}},
    [OPTION_DATA] = {REPEATED, "DATA",
        {"data", "a generator's name, a file, or - for standard input"}},
    [OPTION_SET] = {REPEATED, "KEY=V1,V2",
        {"set", "a dataset setting; a list, or a range such as 16..1024, makes a sweep"}},
    [OPTION_THREADS] = {LIST, "N1,N2",
        {"threads", "for threaded kernels (default: one for each allowed core)", BB_INTEGER, NULL, 1,
         1024}},
    [OPTION_SUITE] = {TEXT, "NAME", {"suite", "a named set of sweeps, such as full, or a file of them"}},
    [OPTION_BASELINE] = {LIST, "KERNEL",
        {"baseline", "ratios are to this kernel in the same build (default: the family's)"}},
    [OPTION_BASELINE_BUILD] = {TEXT, "BUILD",
        {"baseline-build", "ratios are to the same kernel in this build"}},
    [OPTION_ROUNDS] = {CHECKED, "N",
        {"rounds", "take exactly this many rounds (default: until the result is sure)",
         BB_INTEGER, NULL, 1, 1000}},
    [OPTION_MAX_TIME] = {CHECKED, "SECONDS",
        {"max-time", "stop a comparison that is still unsure after this long", BB_REAL, "5", 0.001,
         1000000}},
    [OPTION_PLACEMENTS] = {CHECKED, "N",
        {"placements", "link each program to this many layouts, and time them all", BB_INTEGER, "4", 1,
         16}},
    [OPTION_SEED] = {CHECKED, "N",
        {"seed", "for the inputs and the order of slices", BB_INTEGER, "1", 0, 999999999999999}},
    [OPTION_THRESHOLD] = {CHECKED, "PERCENT",
        {"threshold", "the least difference that a verdict heeds", BB_REAL, "2", 0, 1000}},
    [OPTION_METRIC] = {CHECKED, "METRIC",
        {"metric", "time, instructions, allocations or process", BB_CHOICE, "time",
         .choices = METRIC_NAMES}},
    [OPTION_COMMAND] = {REPEATED, "NAME=COMMAND",
        {"command", "time this whole program; beside kernels, {} is the input file"}},
    [OPTION_COST] = {TEXT, "REGEX",
        {"cost", "take the figures that a command prints, of which less is better"}},
    [OPTION_RATE] = {TEXT, "REGEX",
        {"rate", "take the figures that a command prints, of which more is better"}},
    [OPTION_FIXED_WORK] = {FLAG, NULL,
        {"fixed-work", "a command's output varies but its work does not: time the process"}},
    [OPTION_PREPARE] = {TEXT, "COMMAND",
        {"prepare", "a shell command that runs, untimed, before each run of a command"}},
    [OPTION_MODULE] = {TEXT, "FILE", {"module", "the kernel's shared object, in place of --build"}},
    [OPTION_FAMILY] = {TEXT, "FILE", {"family", "with --module, the family's shared object"}},
    [OPTION_STRICT] = {FLAG, NULL, {"strict", "fail on an inconclusive case too"}},
    [OPTION_INCONCLUSIVE_LIMIT] = {CHECKED, "PERCENT",
        {"inconclusive-limit",
         "the slowdown that an inconclusive case must rule out (default: 10, or twice the threshold)",
         BB_REAL, NULL, 0, 1000000}},
    [OPTION_ANSWERS_DIFFER] = {FLAG, NULL,
        {"answers-differ", "a command's output may differ from the base's"}},
    [OPTION_ACCEPT] = {LIST, "KERNELS", {"accept", "let these kernels become slower"}},
    [OPTION_TRIALS] = {CHECKED, "N",
        {"trials", "comparisons per kernel and amount", BB_INTEGER, "10", 1, 10000}},
    [OPTION_PLANT] = {LIST, "PERCENTS",
        {"plant", "the amounts of extra work to try", BB_INTEGER, "0,1,3,5,10", 0, 100}},
    [OPTION_SHARD] = {TEXT, "I/N", {"shard", "do only the Ith of N shares of the comparisons"}},
    [OPTION_TIMEOUT] = {CHECKED, "SECONDS",
        {"timeout", "a call this far overdue has hung (default: 10; none for apply)", BB_REAL, NULL,
         0.1, 1000000}},
    [OPTION_TIME_BUDGET] = {CHECKED, "SECONDS",
        {"time-budget", "skip a case if one call takes longer", BB_REAL, "5", 0.001, 1000000}},
    [OPTION_MEMORY_BUDGET] = {CHECKED, "MIB",
        {"memory-budget", "skip a case that needs more (default: half of what is available)",
         BB_INTEGER, NULL, 4, 1 << 24}},
    [OPTION_CHART] = {LIST, "NAME", {"chart", "which charts, as names or globs"}},
    [OPTION_Y] = {TEXT, "QUANTITY",
        {"y", "time, time-per-item, throughput, speedup, memory, or the name of a count"}},
    [OPTION_FORMAT] = {TEXT, "FORMAT", {"format", "one of the formats named above"}},
    [OPTION_THEME] = {CHECKED, "THEME",
        {"theme", "light or dark", BB_CHOICE, "light",
         .choices = (const char *const[]){"light", "dark", NULL}}},
    [OPTION_SIZE] = {TEXT, "WxH", {"size", "of each chart, in pixels (default: to suit it)"}},
    [OPTION_TITLE] = {TEXT, "TEXT", {"title", "in place of the usual title"}},
    [OPTION_SUBTITLE] = {TEXT, "TEXT", {"subtitle", "in place of the usual subtitle"}},
    [OPTION_LABEL] = {REPEATED, "KERNEL=TEXT", {"label", "show a kernel under a name of your own"}},
    [OPTION_X_LABEL] = {TEXT, "TEXT", {"x-label", "in place of the horizontal axis's title"}},
    [OPTION_Y_LABEL] = {TEXT, "TEXT", {"y-label", "in place of the vertical axis's title"}},
    [OPTION_REFERENCE] = {TEXT, "VALUE[=TEXT]",
        {"reference", "draw a line at a speedup or a time, as in 2x=claimed or 50ns"}},
    [OPTION_LIKE] = {TEXT, "RESULTS", {"like", "repeat that run; other options replace its own"}},
    [OPTION_DETAIL] = {FLAG, NULL, {"detail", "print in full what is otherwise summed up or left out"}},
    [OPTION_OUT] = {TEXT, "PATH",
        {"out", "where to write (default: a new dated folder under results/; for report, standard output; for claims and gate, nowhere)"}},
    [OPTION_FORCE] = {FLAG, NULL, {"force", "replace the results, charts or report that are there"}},
    [OPTION_NO_CHARTS] = {FLAG, NULL, {"no-charts", "draw no charts"}},
    [OPTION_JSON] = {FLAG, NULL, {"json", "print JSON"}},
    [OPTION_MARKDOWN] = {TEXT, "FILE", {"markdown", "also write a summary for a pull request"}},
    [OPTION_JUNIT] = {TEXT, "FILE", {"junit", "also write JUnit XML"}},
    [OPTION_HELP] = {FLAG, NULL, {"help", "print this"}, 'h'},
};
/* clang-format on */

const char *option_given(const struct arguments *arguments, enum option option)
{
    const struct strings given = arguments->given[option];

    return given.count > 0 ? given.items[given.count - 1] : NULL;
}

uint64_t options_given(const struct arguments *arguments)
{
    uint64_t options = 0;

    for (enum option option = 0; option < OPTION_COUNT; option++)
        options |= (uint64_t)(arguments->given[option].count > 0) << option;
    return options;
}

const char *options_first_given(const struct arguments *arguments, uint64_t options)
{
    const uint64_t given = options & options_given(arguments);

    return given ? OPTIONS[__builtin_ctzll(given)].setting.name : NULL;
}

struct strings options_split(struct arena *arena, struct strings words)
{
    struct strings parts = {0};

    for (size_t i = 0; i < words.count; i++)
        strings_split(arena, &parts, words.items[i], ',');
    return parts;
}

struct strings options_names(struct arena *arena, uint64_t options)
{
    struct strings names = {0};

    for (size_t option = 0; option < OPTION_COUNT; option++)
        if (options >> option & 1)
            strings_add(arena, &names, arena_format(arena, "--%s", OPTIONS[option].setting.name));
    return names;
}

static bool find_option(struct arena *arena, const char *word, uint64_t allowed, size_t *found,
                        struct bb_failure *failure)
{
    const char *name = arena_copy_until(arena, word, "=");

    *found = strings_index(options_names(arena, UINT64_MAX), name);
    if (*found < OPTION_COUNT && allowed >> *found & 1)
        return true;
    return bb_fail(failure, "unknown option %s; this command takes %s", name,
                   strings_join(arena, options_names(arena, allowed), ", "));
}

/* "-Ipath" as "--include-dir=path". Any other word is returned as it is. */
static const char *long_form(struct arena *arena, const char *word)
{
    for (size_t option = 0; option < OPTION_COUNT; option++)
        if (OPTIONS[option].letter == word[1])
            return arena_format(arena, "--%s%s%s", OPTIONS[option].setting.name, word[2] ? "=" : "",
                                word + 2);
    return word;
}

/* Takes the option at `*next`, with its value. */
static bool take_option(struct arena *arena, struct strings words, size_t *next, uint64_t allowed,
                        struct arguments *arguments, struct bb_failure *failure)
{
    const char *word = long_form(arena, words.items[(*next)++]);
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : "";
    size_t option = 0;

    if (!find_option(arena, word, allowed, &option, failure))
        return false;
    const struct option_spec *spec = &OPTIONS[option];
    if (spec->shape == FLAG && equals)
        return bb_fail(failure, "--%s takes no value", spec->setting.name);
    if (spec->shape != FLAG && !equals && *next < words.count &&
        strncmp(words.items[*next], "--", 2) != 0)
        value = words.items[(*next)++];
    if (spec->shape != FLAG && *value == '\0')
        return bb_fail(failure, "--%s needs a value: --%s %s", spec->setting.name,
                       spec->setting.name, spec->placeholder);
    if (spec->shape == LIST)
        strings_split(arena, &arguments->given[option], value, ',');
    else
        strings_add(arena, &arguments->given[option], value);
    return true;
}

static bool check_values(struct arena *arena, struct arguments *arguments,
                         struct bb_failure *failure)
{
    for (enum option option = 0; option < OPTION_COUNT; option++) {
        struct bb_setting setting = OPTIONS[option].setting;
        const char *given = option_given(arguments, option);
        const char *text = given ? given : setting.standard;
        struct bb_value value;
        if (OPTIONS[option].shape != CHECKED || !text)
            continue;
        setting.name = arena_format(arena, "--%s", setting.name);
        if (!setting_parse(arena, &setting, text, &value, failure))
            return false;
        arguments->number[option] = value.number;
    }
    return true;
}

static bool read_shard(struct arguments *arguments, struct bb_failure *failure)
{
    const char *text = option_given(arguments, OPTION_SHARD);
    const char *at = text;
    uint64_t index = 1;
    uint64_t count = 1;
    const bool is_valid =
        !text || (scan_number(&at, &index) && scan_word(&at, "/") && scan_number(&at, &count) &&
                  *at == '\0' && index >= 1 && index <= count && count <= INT32_MAX);

    arguments->shard = (struct shard){index, count};
    return is_valid ||
           bb_fail(failure, "--shard cannot be '%s'; it takes I/N with I from 1 to N, such as 2/4",
                   text);
}

/* Spells out the ranges, so that all that follows sees plain lists. */
static bool expand_ranges(struct arena *arena, struct arguments *arguments,
                          struct bb_failure *failure)
{
    static const enum option assignments[] = {OPTION_SET, OPTION_DEFINE};
    const struct strings threads = arguments->given[OPTION_THREADS];

    for (size_t i = 0; i < sizeof assignments / sizeof *assignments; i++) {
        const struct strings given = arguments->given[assignments[i]];
        for (size_t k = 0; k < given.count; k++) {
            const char *equals = strchr(given.items[k], '=');
            struct strings values = {0};
            if (!equals)
                continue;
            const char *key = arena_copy_until(arena, given.items[k], "=");
            const char *place =
                arena_format(arena, "--%s %s", OPTIONS[assignments[i]].setting.name, key);
            if (!range_expand(arena, place, equals + 1, &values, failure))
                return false;
            given.items[k] = arena_format(arena, "%s=%s", key, strings_join(arena, values, ","));
        }
    }
    arguments->given[OPTION_THREADS] = (struct strings){0};
    return threads.count == 0 || range_expand(arena, "--threads", strings_join(arena, threads, ","),
                                              &arguments->given[OPTION_THREADS], failure);
}

bool options_parse(struct arena *arena, struct strings words, uint64_t allowed,
                   struct arguments *arguments, struct bb_failure *failure)
{
    /* A command that runs a module on a file has data for its operands. */
    const bool takes_files = (allowed & (TAKES(SOURCE) | TAKES(BUILD) | TAKES(MODULE))) ==
                             (TAKES(SOURCE) | TAKES(BUILD));
    bool only_operands = false;

    *arguments = (struct arguments){allowed};
    for (size_t next = 0; next < words.count;) {
        const char *word = words.items[next];
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            strings_add(arena,
                        takes_files && path_is_source(word)     ? &arguments->files
                        : takes_files && path_is_linkable(word) ? &arguments->linked
                                                                : &arguments->operands,
                        words.items[next++]);
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
            next++;
        } else if (!take_option(arena, words, &next, allowed, arguments, failure)) {
            return false;
        }
    }
    return expand_ranges(arena, arguments, failure) && check_values(arena, arguments, failure) &&
           read_shard(arguments, failure);
}
