/* The command line: help, selection, and what it refuses. */
#include "sandbox.h"

SANDBOX_SUITE(usage);

Test(usage, every_command_has_help_with_an_example_that_fits_the_page)
{
    static const char *const commands[] = {
        "list", "verify", "run",    "dataset", "apply", "compare", "gate",    "calibrate",
        "plot", "report", "claims", "asm",     "new",   "bisect",  "history", "explain"};
    const char *overview = OUTPUT("boardbench --help");

    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        expect_in(overview, arena_format(&scratch, "\n  %s ", commands[i]));
        expect_in(OUTPUT("boardbench %s --help", commands[i]),
                  arena_format(&scratch, "Examples:\n  boardbench %s ", commands[i]));
        cr_expect_str_empty(OUTPUT("boardbench help %s | awk 'length > 100'", commands[i]));
    }
    expect_in(OUTPUT("boardbench --version"), "boardbench 0.");
    expect_in(refusal(shell("boardbench")), "Usage:");
}

Test(usage, a_mistake_gets_exit_2_and_the_valid_choices)
{
    static const char *const mistakes[][2] = {
        {"walk", "list, verify, run, dataset, apply, compare, gate, bisect, history, calibrate, "
                 "plot, report, "
                 "claims, explain, asm, new"},
        {"run life/lut513", "life/lut512, life/"},
        {"run ''", "life/lut512"},
        {"run life 'nothing*'", "no kernel matches 'nothing*'"},
        {"run --build gcc-O9", TEST_BUILD},
        {"run --build " TEST_BUILD ",", "no build matches ''"},
        {"run life --set colour=red", "size, density, generations"},
        {"run generals --set size=3", "these kernels have none"},
        {"run life --set size", "size=VALUE"},
        {"run life --set size=", "from 1 to 65536"},
        {"run life --set size=0", "from 1 to 65536"},
        {"run life --set size=0x10", "N or WxH"},
        {"run life --set size=16,1x2x3", "'1x2x3'"},
        {"run life --set size=65537", "from 1 to 65536"},
        {"run life --set density=1.5", "a number from 0 to 1"},
        {"run life --set density=nan", "a number from 0 to 1"},
        {"run life --set generations=1.5", "a whole number"},
        {"run sudoku --set clues=82", "from 0 to 81"},
        {"run sudoku --set conflict=diagonal", "row, column, box, any"},
        {"run life --data mud", "soup, ash"},
        {"run --data \"$SAMPLES/glider.rle\"", "generals, layout, life, sudoku"},
        {"run layout --data \"$SAMPLES/glider.rle\"", "reads no files"},
        {"run life --data \"$SAMPLES/glider.rle\" --set density=0.1", "no effect on a file"},
        {"run --rounds 0", "from 1 to 1000"},
        {"run --rounds", "needs a value"},
        {"run --out --force", "needs a value"},
        {"run --seed -1", "from 0 to"},
        {"run --metric joules", "one of time, instructions"},
        {"run --shard 0/2", "I from 1 to N"},
        {"run --shard 3/2", "I from 1 to N"},
        {"run base9 --build " TEST_BUILD " --shard 2/2", "at most 1"},
        {"gate", "--base"},
        {"calibrate --plant 2.5", "a whole number from 0 to 100"},
        {"compare one", "OLD NEW"},
        {"run --force=yes", "takes no value"},
        {"run --colour", "--build, --data"},
        {"list --rounds 3", "--json"},
        {"run life/copy life/lut512 --baseline marker", "choose from life/copy, life/lut512"},
        {"run life --baseline life", "one baseline"},
        {"run --build " TEST_BUILD " --baseline-build gcc-O9", "selected builds: " TEST_BUILD},
        {"run --baseline marker --baseline-build " TEST_BUILD, "not both"},
        {"dataset chess", "generals, layout, life, sudoku"},
        {"dataset", "FAMILY [DATA]"},
        {"dataset generals", "no input"},
        {"dataset life --format gif", "rle, cells"},
        {"dataset life --set size=4,8", "one dataset"},
        {"apply life", "one kernel; choose from life/"},
        {"plot", "RESULTS"},
        {"plot '" FORMAT_1 "' --chart pie", "choose from ranking, "},
        {"plot '" FORMAT_1 "' --kernel chess", "life/marker"},
    };

    sandbox_use_empty_cache();
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        expect_in(refusal(shell("boardbench %s", mistakes[i][0])), mistakes[i][1]);
    cr_expect_str_empty(OUTPUT("ls"), "a refused run leaves no folder behind");
    expect_not_in(OUTPUT("find .cache"), "/life/");
}

static size_t listed(const char *patterns)
{
    OUTPUT("boardbench list --json %s >list.json", patterns);
    return json_array_size(at(read_json("list.json"), "kernels"));
}

Test(usage, kernels_are_selected_by_family_name_or_glob)
{
    cr_expect_eq(listed(""), lines_of(OUTPUT("ls \"$SOURCE\"/kernels/*/*.c")).count);
    cr_expect_eq(listed("layout"), lines_of(OUTPUT("ls \"$SOURCE\"/kernels/layout/*.c")).count);
    cr_expect_eq(listed("layout/loose layout"), listed("layout"));
    cr_expect_eq(listed("'generals/n[ei]*'"), 2);
    cr_expect_eq(listed("marker,sudoku/bitmask"), 2);
    cr_expect_str_eq(json_string_value(at(read_json("list.json"), "kernels.0.name")),
                     "life/marker");
}

Test(usage, list_shows_kernels_datasets_settings_and_builds)
{
    const char *out = OUTPUT("boardbench list life");

    expect_in(out, "life/two_bit");
    expect_in(out, "soup, ash, or a file");
    expect_in(out, "density=0.5");
    expect_in(out, TEST_BUILD);
    expect_not_in(out, "sudoku");
}

Test(usage, output_that_cannot_be_written_is_an_error)
{
    expect_in(refusal(shell("boardbench dataset life >/dev/full")), "standard output");
}

Test(usage, set_up_names_the_packages_where_it_cannot_install_them)
{
    const char *err = refusal(
        shell("mkdir bin && for tool in bash dirname; do ln -s \"$(command -v $tool)\" bin; done &&"
              "PATH=$PWD/bin \"$SOURCE/scripts/bench\""));

    expect_in(err, "cmake ninja-build pkg-config libbenchmark-dev");
}

Test(usage, set_up_says_at_once_that_it_needs_linux)
{
    expect_in(refusal(shell("OSTYPE=darwin23 \"$SOURCE/scripts/bench\"")), "needs Linux");
}

Test(usage, set_up_installs_the_other_packages_where_one_is_lacking)
{
    write_file("apt-get", "#!/bin/sh\ncase \"$*\" in *update) exit;; *lacking*) exit 100;; esac\n"
                          "for last; do :; done; cp /bin/true \"$last\"\n");
    write_file("sudo", "#!/bin/sh\nexec \"$@\"\n");
    const struct outcome outcome = expect_exit(
        0,
        shell("chmod +x apt-get sudo && PATH=$PWD:$PATH BOARDBENCH_NO_INSTALL= bash -ec '"
              "source \"$SOURCE/scripts/setup.sh\"; install_packages needed -- lacking wanted'"));

    expect_in(outcome.err, "Going on without these packages (Debian's names): lacking\n");
}
