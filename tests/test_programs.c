/* Two revisions of a project's own programs: what is compared, and what explains it. */
#include "repository.h"

#define GATE "boardbench gate --base HEAD "
#define LIBRARY "$(pkg-config --cflags --libs benchmark)"

REPOSITORY_SUITE(programs);

static json_t *first_case(struct outcome outcome)
{
    return at(printed_json(outcome), "cases.0");
}

static double ratio_of(json_t *change)
{
    return json_number_value(at(change, "ratio"));
}

Test(programs, a_commands_output_is_its_answer_but_for_the_path_of_its_tree)
{
    const char *gate = GATE "--command a='sh tool' --rounds 1 --inconclusive-limit 1000000 ";

    skip_unless("command -v hyperfine", "hyperfine");
    write_file("tool", "pwd; echo 42\n");
    commit_all("base");
    write_file("tool", "pwd; echo 42 # the same\n");
    expect_not_in(shell("%s", gate).out, "answer");
    write_file("tool", "pwd\n");
    expect_in(expect_exit(1, shell("%s", gate)).out, "base, line 2: 42");
    expect_not_in(shell("%s --answers-differ", gate).out, "answer");
    write_file("tool", "date +%N\n");
    expect_in(refusal(shell("%s", gate)), "--fixed-work");
    expect_not_in(shell("%s --fixed-work", gate).out, "answer");
}

Test(programs, a_rate_that_halves_is_twice_the_cost_and_a_base_that_fails_excuses_its_figures)
{
    const char *gate = GATE "--command z='sh tool' --rate '(?<pack>\\d+), (?<unpack>\\d+)' --json";

    write_file("tool", "printf '1, 1\\r100, 800\\n' >&2\n");
    commit_all("base");
    write_file("tool", "printf '50, 800\\n'\n");
    json_t *cases = at(printed_json(expect_exit(1, shell("%s", gate))), "cases");
    cr_expect_str_eq(string_at(cases, "0.name"), "z/pack");
    cr_expect_float_eq(ratio_of(at(cases, "0")), 2, 1e-9);
    cr_expect_str_eq(string_at(cases, "1.verdict"), "equivalent");

    write_file("tool", "exit 3\n");
    expect_in(string_at(first_case(expect_exit(1, shell("%s", gate))), "reason"), "exit status 3");
    commit_all("broken");
    write_file("tool", "echo 1, 2\n");
    expect_in(string_at(first_case(shell("%s", gate)), "reason"), "exit status 3");
}

Test(programs, a_rare_cost_in_a_benchmark_counts_in_full)
{
    write_file("costs", "1 flushes\n");
    commit_all("base");
    write_file("costs", "1+60/60 flushes\n");
    const double ratio = ratio_of(first_case(expect_exit(1, shell(GATE GBENCH "--json"))));

    cr_expect(ratio > 1.75 && ratio <= 2, "%g", ratio);
}

Test(programs, benchmarks_that_would_clash_take_turns)
{
    OUTPUT("cp " BENCHMARKS " old && cp old newer && echo lock a | tee old.costs newer.costs");
    const char *out = shell("boardbench compare old newer --rounds 3").out;

    expect_in(out, "so as not to clash");
    expect_not_in(out, "in use");
}

Test(programs, a_benchmark_gets_its_arguments_its_own_variables_and_words_of_one_length)
{
    write_file("script",
               "echo \"$2 $BENCHMARK_SIZE ${BENCHMARK_FILTER-unset}\" >>seen\n"
               "echo \"$*\" | wc -c >${1##*/}.length; shift; exec " BENCHMARKS " \"$@\"\n");
    write_file("old.c", "#include <unistd.h>\nint main(int count, char **words) {\n"
                        "    char *all[32] = {\"sh\", \"script\"};\n"
                        "    while (count-- > 0) all[count + 2] = words[count];\n"
                        "    execvp(\"sh\", all); }\n");
    OUTPUT("cc old.c -o old && cp old much-newer && echo 1 a >costs && BENCHMARK_SIZE=7 "
           "BENCHMARK_FILTER=none boardbench compare old much-newer --args \"'-x y'\"");
    cr_expect_str_eq(OUTPUT("sort -u seen"), "-x y 7 unset\n");
    cr_expect_str_eq(read_file("old.length"), read_file("much-newer.length"));
}

/* `planted` takes so many steps, on line 4 after so many blank ones. `padding` moves all code. */
static void write_work(int steps, const char *padding)
{
    write_file("work.c", arena_format(&scratch,
                                      "%s\nstatic volatile int sink;\n"
                                      "__attribute__((noinline)) static void planted(void) {\n"
                                      "    for (int i = 0; i < %d; i++) sink += 2; }\n"
                                      "__attribute__((noinline)) static void steady(void) {\n"
                                      "    for (int i = 0; i < 1000; i++) sink += 1; }\n"
                                      "void work(void) { steady(); planted(); }\n",
                                      padding, steps));
}

static void write_command(const char *more)
{
    write_file("main.c",
               arena_format(&scratch,
                            "#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"
                            "void work(void);\nint main(void) { %s\n"
                            "    if (fork() == 0) for (int i = 0; i < 1000; i++) work();\n"
                            "    wait(NULL); }\n",
                            more));
}

#define COMMAND "--make 'cc -O1 main.c work.c -o tool' --command tool=./tool "

Test(programs, every_placement_is_timed_unless_it_changes_the_answer)
{
    skip_unless("command -v hyperfine", "hyperfine");
    write_command("");
    write_work(10, "");
    commit_all("base");
    write_work(10, "int unused(void) { return 1; }");
    shell(GATE COMMAND "--rounds 1 --out ../placed");
    cr_expect_eq(
        json_array_size(at(read_json("../placed/results.json"), "benchmarks.0.placement_times")),
        4);

    write_command("printf(\"%td\", (char *)work - (char *)main);");
    expect_in(shell(GATE COMMAND "--rounds 1 --answers-differ --out ../own").out, "one placement");
    cr_expect_eq(
        json_integer_value(at(read_json("../own/results.json"), "benchmarks.0.placements")), 1);
}

Test(programs, a_commands_instructions_are_counted_with_its_childrens_and_the_line_is_named)
{
    skip_without_valgrind();
    write_command("");
    write_work(100, "");
    commit_all("base");
    write_work(1200, "\n");
    json_t *change = first_case(expect_exit(1, shell(GATE COMMAND "--metric instructions --json")));

    cr_expect(ratio_of(change) > 1.9 && ratio_of(change) < 2, "%g", ratio_of(change));
    expect_in(string_at(change, "reason"), "in planted, at work.c:5");
}

Test(programs, explain_names_a_benchmarks_function_between_two_commits_and_leaves_out_its_pauses)
{
    skip_without_valgrind();
    write_file("b.cc", "#include <benchmark/benchmark.h>\nextern \"C\" void work(void);\n"
                       "static void bench(benchmark::State &state) { for (auto _ : state) {\n"
                       "    state.PauseTiming(); work(); state.ResumeTiming(); work(); } }\n"
                       "BENCHMARK(bench)->Iterations(2);\nBENCHMARK_MAIN();\n");
    write_work(100, "");
    commit_all("base");
    write_work(1200, "\n\n");
    const char *head = commit_all("slow");
    json_t *why = printed_json(
        expect_exit(0, shell("boardbench explain --base HEAD~ --head HEAD --metric instructions "
                             "--json --gbench b --make 'cc -O1 -c work.c && c++ -c b.cc && "
                             "c++ b.o work.o -o b " LIBRARY "'")));
    const double steady = json_number_value(at(why, "old.instructions")) / 1100;

    cr_expect_str_eq(string_at(why, "new.name"), head);
    cr_expect_str_eq(string_at(why, "functions.0.name"), "planted");
    cr_expect_eq(json_integer_value(at(why, "lines.0.line")), 6);
    cr_expect(steady > 3 && steady < 9, "%g instructions for each step", steady);
}

/* The length of a stride is data, so it changes the time and no instruction. */
static void write_strides(int stride, const char *padding)
{
    write_file(
        "main.c",
        arena_format(&scratch,
                     "%s\nvolatile unsigned stride = %d; static volatile char big[1 << 25];\n"
                     "int main(void) { for (unsigned i = 0, at = 0; i < 2000000; i++)\n"
                     "    at = (at + stride + big[at]++ / 256) %% sizeof big; }\n",
                     padding, stride));
}

Test(programs, with_one_placement_functions_that_only_moved_are_not_called_slower)
{
    skip_without_valgrind();
    skip_unless("command -v hyperfine", "hyperfine");
    write_strides(0, "");
    commit_all("base");
    write_strides(1234567, "int unused(int x) { return x * x; }");
    json_t *change = first_case(shell(GATE "--make 'cc main.c -o tool' --command tool=./tool "
                                           "--placements 1 --rounds 6 --json"));

    cr_expect_str_eq(string_at(change, "verdict"), "inconclusive");
    expect_in(string_at(change, "reason"), "only moved");
}

Test(programs, only_commands_that_do_nothing_but_compute_share_a_core)
{
    static const char *const bodies[] = {
        "usleep(100);", "if (!fork()) _exit(0);",
        "pthread_t t; pthread_create(&t, 0, idle, 0); pthread_join(t, 0);",
        "fclose(fopen(\"made\", \"w\"));", "sink = 1;"};
    const char *source =
        "#include <pthread.h>\n#include <stdio.h>\n#include <unistd.h>\n"
        "volatile int sink;\nvoid *idle(void *p) { return p; }\nint main(void) { %s }\n";

    skip_unless("command -v hyperfine", "hyperfine");
    write_file("t.c", arena_format(&scratch, source, ""));
    commit_all("base");
    for (size_t i = 0; i < 5; i++) {
        write_file("t.c", arena_format(&scratch, source, bodies[i]));
        const char *out =
            shell(GATE "--make 'cc t.c -pthread' --command a=./a.out --rounds 1 --placements 1")
                .out;
        expect_in(out, "Too few rounds");
        (i == 4 ? expect_in : expect_not_in)(out, "at once on one core");
    }
}
