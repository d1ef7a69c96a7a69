/* A user's commands: their figures, their inputs, and what they leave behind. */
#include "repository.h"

#include "formats/printed.h"

#define RUN "boardbench run --no-charts --out out --force "

REPOSITORY_SUITE(commands);

static const char *figures_in(const char *pattern, const char *text)
{
    struct printed_figures figures = {0};
    struct strings found = {0};

    if (!printed_check(&scratch, "--cost", pattern, &failure))
        return failure.message;
    printed_find(&scratch, pattern, (struct bb_bytes){text, strlen(text)}, &figures);
    for (size_t i = 0; i < figures.count; i++)
        strings_add(&scratch, &found,
                    arena_format(&scratch, "%s=%g%s", figures.names.names.items[i],
                                 figures.items[i].value, figures.items[i].unit));
    return strings_join(&scratch, found, " ");
}

Test(commands, a_pattern_labels_and_scales_figures_and_the_last_one_stands)
{
    const char *labelled = "^(?<name>\\w+) +([\\d.,]+) (?<unit>\\S+)";

    cr_expect_str_eq(figures_in("(?<pack>[\\d.]+) MB/s, (?<unpack>[\\d.]+)",
                                "1 MB/s, 2\r\xff 3 MB/s, 4.5\rdone\n"),
                     "pack=3 unpack=4.5");
    cr_expect_str_eq(figures_in(labelled, "a 2 ms\nb 1,500.5 ns/op\nc 2 KiB/s\na 3 \xc2\xb5s"),
                     "a=3e-06s b=1.5005e-06s/op c=2048B/s");
    cr_expect_str_eq(
        figures_in(labelled, "a 2 micros/op\nb 2 m\nc 2 MB/s\nd 2 pixels\ne 2 k\nf . s"),
        "a=2e-06s/op b=120s c=2e+06B/s d=2pixels e=2000");
    cr_expect_str_eq(figures_in("(?<name>\\w) (?P<x>\\d)(?: (?<y>\\d))?", "a 1 2\nb 3"),
                     "a/x=1 a/y=2 b/x=3");
    expect_in(figures_in("(", ""), "not a regular expression");
    expect_in(figures_in("(?<name>a) \\d+", ""), "no group for a figure");
}

Test(commands, run_ranks_each_printed_figure_and_runs_a_command_once_for_all_of_them)
{
    write_file("tool", "echo >>runs$1; echo \"pack $1 MB/s\"; echo \"unpack 8 MB/s\" >&2\n");
    OUTPUT(RUN "--command a='sh tool 1' --command b='sh tool 4' --rounds 3 "
               "--rate '(?<name>\\w+) (\\d+) (?<unit>.*)'");
    json_t *rows = at(read_json("out/results.json"), "benchmarks");

    cr_assert_eq(json_array_size(rows), 12);
    cr_expect_str_eq(string_at(rows, "3.name"), "commands/b/outside/pack");
    cr_expect_str_eq(string_at(rows, "3.printed_unit"), "B/s");
    cr_expect_float_eq(json_number_value(at(rows, "0.real_time")),
                       4 * json_number_value(at(rows, "3.real_time")), 1e-3);
    cr_expect_eq(strlen(read_file("runs4")), 2 + 3);
}

Test(commands, one_that_may_time_itself_needs_an_option)
{
    skip_unless("command -v hyperfine", "hyperfine");
    expect_in(refusal(shell(RUN "--command a='date +%%N'")), "--fixed-work");
    expect_in(refusal(shell(RUN "--command a='sh -c \"date +%%N >&2\"'")), "run 2, line 1: ");
    OUTPUT(RUN "--command a='date +%%N' --fixed-work --rounds 1");

    const char *said = refusal(shell(RUN "--command a='seq 1000' --cost '(\\d+) ms'"));
    expect_in(said, "\n999\n1000\n");
    expect_not_in(said, "\n900\n");
    expect_in(refusal(shell(RUN "--command a='echo 7 ms' --cost '('")), "ends:\n7 ms");
    expect_in(refusal(shell(RUN "--command a=true --cost '(.)' --fixed-work")), "only one of");
    expect_in(refusal(shell(RUN "--command a=true --prepare 'echo oops; exit 4'")), "oops");
}

Test(commands, each_run_finds_its_inputs_as_they_first_were)
{
    skip_unless("command -v hyperfine", "hyperfine");
    write_file("data", "b\na\n");
    write_file("unnamed", "1\n");
    write_file("tool", "cat unnamed; cat unnamed unnamed >next; mv next unnamed; echo >>log\n");
    OUTPUT("cp data packed; chmod 440 packed; " RUN
           "--rounds 2 --command sort='sh -c \"head -1 data; sort -o data data\"' "
           "--command gzip='gzip packed' --command tool='sh tool'");
    cr_expect_str_eq(OUTPUT("cat data packed unnamed; stat -c %%a packed*"),
                     "b\na\nb\na\n1\n440\n");
}

Test(commands, prepare_and_variables_come_before_each_run)
{
    skip_unless("command -v hyperfine", "hyperfine");
    OUTPUT(RUN "--rounds 2 --prepare 'mkdir ../ready' "
               "--command a='WHAT=../ready sh -c \"rmdir \\$WHAT\"'");
}

Test(commands, no_process_outlives_boardbench_however_it_ends)
{
    const char *const signals[] = {"HUP", "KILL", "TERM"};

    write_file("tool", "sleep 900 & echo $! >ids; setsid sleep 900 & echo $! >>ids\n"
                       "test -n \"$1\" && sleep 0.5 && echo $$ >>ids && touch ready && sleep 900\n"
                       "echo 1\n");
    write_file("await-ends", "for id in $(cat ids); do for try in $(seq 200); do\n"
                             "grep -qs '^State:.[RSD]' /proc/$id/status || continue 2; sleep 0.05\n"
                             "done; kill $id; exit 1; done\n");
    OUTPUT(RUN "--command a='sh tool' --cost '(1)' --rounds 1 && sh await-ends");
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        OUTPUT("rm -f ready; env --default-signal " RUN
               "--command a='sh tool wait' --cost '(1)' --time-budget 99 & "
               "until test -e ready; do sleep 0.05; done; kill -%s $!; wait; sh await-ends",
               signals[i]);
}

Test(commands, the_instructions_of_a_kernels_forked_child_count)
{
    skip_without_valgrind();
    write_file("b.c", "#include <boardbench.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"
                      "static volatile int sink;\n"
                      "static void in_child(int steps) {\n"
                      "    const pid_t id = fork();\n"
                      "    if (id == 0) { while (steps-- > 0) sink++; _exit(0); }\n"
                      "    waitpid(id, NULL, 0); }\n"
                      "BB_BENCH(f, little) { BB_TIME { in_child(100000); } }\n"
                      "BB_BENCH(f, much) { BB_TIME { in_child(1000000); } }\n");
    OUTPUT(RUN "b.c --build " TEST_BUILD " --metric instructions");
    json_t *rows = at(read_json("out/results.json"), "benchmarks");
    const double ratio = json_number_value(at(rows, "1.instructions")) /
                         json_number_value(at(rows, "0.instructions"));

    cr_expect(ratio > 9 && ratio < 10, "%g", ratio);
}
