/* `run --metric process`, and outside programs. */
#include "sandbox.h"

#include "measure/commands.h"

SANDBOX_SUITE(processes);

#define RUN "boardbench run --metric process --build " TEST_BUILD " --no-charts --out out --force "

static void skip_without_hyperfine(void)
{
    skip_unless("command -v hyperfine", "hyperfine");
}

static const char *words_of(const char *text)
{
    struct command command;

    if (!command_parse(&scratch, text, &command, &failure))
        return failure.message;
    return strings_join(&scratch, command_words(&scratch, &command, "my file"), "|");
}

Test(processes, a_command_is_split_as_a_shell_would)
{
    cr_expect_str_eq(words_of("a=  x\t-m 1  {} "), "x|-m|1|my file");
    cr_expect_str_eq(words_of("a=x 'b c' \"d \\\" \\e\" f\\ g ''"), "x|b c|d \" \\e|f g|");
    cr_expect_str_eq(words_of("a=x if={},{} '|'"), "x|if=my file,my file||");
    cr_expect_str_eq(words_of("a=A=1 B_2='x y' x C=3"), "x|C=3");
    expect_in(words_of("a=x {} | wc"), "no shell runs it");
    expect_in(words_of("a=x 'b"), "lacks a closing '");
    expect_in(words_of("a= "), "names no program");
    expect_in(words_of("a/b=x"), "NAME=COMMAND");
    expect_in(words_of("bgolly {}"), "NAME=COMMAND");
}

Test(processes, any_words_survive_quoting_and_splitting)
{
    static const char letters[] = "a '\"\\$|;*\t\n=-";
    struct bb_random random = {3};

    for (size_t attempt = 0; attempt < 300; attempt++) {
        struct strings words = {0};
        struct command command;
        for (size_t count = 1 + bb_random_below(&random, 4); words.count < count;) {
            char *word = arena_alloc(&scratch, 6, 1);
            for (size_t i = bb_random_below(&random, 6); i-- > 0;)
                word[i] = letters[bb_random_below(&random, sizeof letters - 1)];
            strings_add(&scratch, &words, word);
        }
        const char *text = arena_format(&scratch, "a=x %s", strings_command(&scratch, words));
        cr_assert(command_parse(&scratch, text, &command, &failure), "%s", text);
        cr_assert_str_eq(strings_join(&scratch, command.words, "#"),
                         arena_format(&scratch, "x#%s", strings_join(&scratch, words, "#")));
    }
}

static size_t peak_of(const char *text)
{
    struct command command;

    cr_assert(command_parse(&scratch, text, &command, &failure));
    cr_assert(command_try(&scratch, &command, (struct limits){60, 60}, &failure));
    return command.state->peak_bytes;
}

Test(processes, peak_memory_adds_up_processes_that_are_alive_together)
{
    write_file("traced.c", "#include <sys/ptrace.h>\n"
                           "int main(void) { return ptrace(PTRACE_TRACEME, 0, 0, 0) != 0; }\n");
    skip_unless("cc traced.c -o traced && ./traced", "the permission to use ptrace");
    write_file("hog.c", "#include <stdlib.h>\n#include <string.h>\n"
                        "char *volatile held;\n"
                        "int main(int count, char **words) {\n"
                        "  held = memset(malloc(32 << 20), 1, 32 << 20);\n"
                        "  return count > 1 ? system(words[1]) : 0; }\n");
    OUTPUT("cc hog.c -o hog");
    const size_t together = peak_of("a=./hog ./hog");
    const size_t in_turn = peak_of("a=sh -c './hog; ./hog'");
    cr_expect(together >> 20 >= 64 && together >> 20 < 76, "%zu", together);
    cr_expect(in_turn >> 20 >= 32 && in_turn >> 20 < 44, "%zu", in_turn);
}

Test(processes, an_outside_program_takes_turns_on_the_file_that_the_kernels_read)
{
    skip_without_hyperfine();
    const char *out = OUTPUT("mkdir \"it's here\"; TMPDIR=\"$PWD/it's here\" " RUN
                             "marker lut512 --set size=20 --set generations=3 --rounds 3 "
                             "--command \"copier=sh -c 'cat \\\"\\$0\\\" >seen; echo >>runs' {}\"");
    json_t *document = read_json("out/results.json");
    json_t *rows = at(document, "benchmarks");

    cr_expect_str_eq(read_file("seen"),
                     OUTPUT("boardbench dataset life --set size=20 --set generations=3"));
    cr_expect_str_empty(OUTPUT("ls -A \"it's here\""));
    expect_in(out, "copier (unverified)");
    expect_in(out, "peak memory");
    cr_assert_eq(json_array_size(rows), 9);
    cr_expect_str_eq(json_string_value(at(rows, "0.metric")), "process");
    cr_expect_null(at(rows, "0.verified"));
    cr_expect(json_is_false(at(rows, "8.verified")));
    cr_expect_str_eq(json_string_value(at(rows, "8.name")),
                     "life/copier/outside/soup/size=20/density=0.5/generations=3");
    expect_in(json_string_value(at(document, "context.boardbench.commands.copier")), "sh -c");
    /* Three times to try it, and twice in each round. */
    cr_expect_eq(strlen(read_file("runs")), 3 + 3 * 2);
}

Test(processes, files_pipes_and_families_without_files_all_run)
{
    skip_without_hyperfine();
    OUTPUT("cp \"$SAMPLES/glider.rle\" ./-g.rle; " RUN "marker --data=./-g.rle --set generations=4 "
           "--rounds 1 --command 'same=cmp {} ./-g.rle'");
    OUTPUT(RUN "bitmask --data - --rounds 1 <\"$SAMPLES/leetcode-36.txt\"");
    expect_in(OUTPUT(RUN "base9 loose --set records=9 --seed 7 --rounds 1"),
              "processes generates it");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 2);
}

Test(processes, a_wrong_kernel_gets_no_time)
{
    skip_without_hyperfine();
    expect_exit(1, shell(WITH_FAULTS RUN "flips_corner marker --set size=16 --rounds 1"));
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 1);
}

Test(processes, an_outside_program_that_fails_or_hangs_ends_the_run_with_the_cause)
{
    skip_without_hyperfine();
    const char *err = refusal(shell(RUN "base9 --command \"x=sh -c 'echo oops >&2; exit 3'\""));

    expect_in(err, "--command x, on palace, failed (exit status 3):\noops");
    expect_in(refusal(shell(RUN "base9 --command x=./absent")), "no program ./absent");
    expect_in(
        refusal(shell(RUN "base9 --time-budget 0.5 --command \"x=sh -c 'sleep 900 & echo \\$! "
                          ">child; wait'\"")),
        "raise --time-budget");
    cr_assert_gt(strtol(read_file("child"), NULL, 10), 1);
    expect_not_in(shell("cat /proc/$(cat child)/status").out, "(sleeping)");
    cr_expect_str_empty(OUTPUT("find . -name results.json"));
}

Test(processes, rounds_before_a_late_failure_are_kept)
{
    skip_without_hyperfine();
    const struct outcome outcome = expect_exit(
        2, shell(RUN "base9 --command \"x=sh -c 'echo >>runs; test \\$(wc -l <runs) -lt 7'\""));

    expect_in(outcome.err, "--command x, on palace, failed in a round");
    cr_expect(json_is_true(at(read_json("out/results.json"), "context.boardbench.partial")));
}

Test(processes, what_cannot_go_with_the_metric_is_refused)
{
    expect_in(refusal(shell("boardbench run base9 --command x=true")), "add --metric process");
    expect_in(refusal(shell("boardbench gate --base HEAD --metric process")), "only run");
    expect_in(refusal(shell(RUN "base9 marker --command x=true")), "which family");
    expect_in(refusal(shell(RUN "--command x=true")), "--build is for kernels");
    expect_in(refusal(shell(RUN "base9 --command 'x=cat {}'")), "generals has no input file");
    expect_in(refusal(shell(RUN "base9 --command base9=true")), "name is taken");
    expect_in(refusal(shell(RUN "base9 --command x=true --command x=true")), "name is taken");
    expect_in(refusal(shell(RUN "base9 --command x=true --shard 1/1")), "not both");
    expect_in(refusal(shell(WITH_FAULTS RUN "plain")), "tally cannot print its answers");
    expect_in(refusal(shell("PATH='" BUILD_FOLDER "' boardbench run --command a=/bin/true")),
              "the package hyperfine");
}

Test(processes, apply_runs_a_module_by_its_files)
{
    const char *module = "--module $(find .cache -type f -name base9)";
    const char *family = "--family '" BUILD_FOLDER "/sdk/families/generals.so'";

    sandbox_use_empty_cache();
    OUTPUT("boardbench list base9");
    cr_expect_eq(occurrences(OUTPUT("boardbench apply generals/base9 %s %s", module, family), "\n"),
                 54);
    expect_in(refusal(shell("boardbench apply generals/base9 %s", module)), "--family");
    expect_in(refusal(shell("boardbench apply generals/base9 --module absent %s", family)),
              "absent");
}

Test(processes, an_outside_program_keeps_its_openmp_variables)
{
    OUTPUT("OMP_NUM_THREADS=3 " RUN
           "base9 --command \"x=sh -c 'test \\$OMP_NUM_THREADS\\$OMP_WAIT_POLICY = 3'\"");
}
