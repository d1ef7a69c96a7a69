/* Every case is an ordinary program, in a process of its own. */
#include "benchmark_file.h"

REPOSITORY_SUITE(own_process);

#define ONE_PLACEMENT "--placements 1 "

Test(own_process, no_case_sees_the_locale_signals_threads_or_heap_of_another)
{
    write_file("b.c", HEADER
               "#include <locale.h>\n#include <malloc.h>\n#include <pthread.h>\n"
               "#include <signal.h>\n#include <sys/single_threaded.h>\n"
               "static void *idle(void *none) { return none; }\n"
               "BB_BENCH(f, meddles) {\n  static pthread_t thread; static void *volatile block;\n"
               "  if (!block) pthread_create(&thread, 0, idle, 0), pthread_detach(thread),\n"
               "    block = malloc(30 << 20);\n"
               "  bb_check(setlocale(LC_ALL, \"C.UTF-8\")); signal(SIGUSR1, SIG_IGN);\n"
               "  BB_TIME {}\n}\n"
               "BB_BENCH(f, alone) {\n  BB_TIME {}\n"
               "  bb_check(!strcmp(setlocale(LC_ALL, NULL), \"C\"));\n"
               "  bb_check(signal(SIGUSR1, SIG_DFL) == SIG_DFL);\n"
               "  bb_check(__libc_single_threaded);\n"
               "  bb_check(mallinfo2().hblkhd < 30 << 20);\n}\n");
    OUTPUT(RUN "b.c");
}

Test(own_process, a_static_variable_does_not_reach_another_setting)
{
    skip_without_virtual_clock();
    write_file("b.c", HEADER SPEND "BB_BENCH(f, k) {\n  static int64_t size;\n"
                                   "  if (!size) size = bb_param(\"n\", 1000);\n"
                                   "  BB_TIME { spend(size); }\n}\n");
    OUTPUT(WITH_VIRTUAL_CLOCK RUN ONE_PLACEMENT "b.c --set n=1000,8000");
    json_t *results = read_json("out/results.json");
    cr_expect_float_eq(json_number_value(at(results, "benchmarks.0.real_time")), 1000, 3);
    cr_expect_float_eq(json_number_value(at(results, "benchmarks.1.real_time")), 8000, 3);
}

/* Its table is lost, and 100 calls are slow, after a wait or a real millisecond of other work. */
Test(own_process, a_kernel_is_warmed_for_as_long_as_it_takes_to_refill_the_caches)
{
    skip_without_virtual_clock();
    write_file("b.c", HEADER SPEND
               "#include <sys/resource.h>\n#include <sys/syscall.h>\n#include <time.h>\n"
               "#include <unistd.h>\n"
               "BB_BENCH(f, a) {\n"
               "  static char *volatile table; static long cold, sleeps, last;\n"
               "  struct rusage usage; struct timespec now;\n"
               "  if (!table) table = memset(malloc(16 << 20), 1, 16 << 20);\n"
               "  getrusage(RUSAGE_SELF, &usage);\n"
               "  syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now);\n"
               "  const long used = now.tv_sec * 1000000000 + now.tv_nsec;\n"
               "  if (usage.ru_nvcsw != sleeps || used - last > 1000000) cold = 100;\n"
               "  sleeps = usage.ru_nvcsw, last = used;\n"
               "  BB_TIME { spend(cold-- > 0 ? 10000 : 5000); }\n}\n");
    OUTPUT(WITH_VIRTUAL_CLOCK RUN ONE_PLACEMENT "b.c");
    cr_expect_float_eq(first_figure("a", "real_time"), 5000, 250);
}

Test(own_process, thread_local_data_is_reached_as_in_an_executable_and_the_runner_brings_nothing)
{
    write_file("b.c",
               HEADER "#include <stdio.h>\n_Thread_local uint64_t total;\n"
                      "int main(void) { return 1; }\n"
                      "BB_BENCH(f, k) {\n  BB_TIME { total++; }\n"
                      "  static char maps[1 << 16]; if (*maps) return;\n"
                      "  FILE *file = fopen(\"/proc/self/maps\", \"r\");\n"
                      "  bb_check(fread(maps, 1, sizeof maps - 1, file) > 0); fclose(file);\n"
                      "  bb_check(!strstr(maps, \"libglib\") && !strstr(maps, \"libicu\"));\n"
                      "  bb_check(SANITIZED || !strstr(maps, \"libstdc++\"));\n}\n");
    expect_not_in(OUTPUT("boardbench asm b.c k -D SANITIZED=%d", SANITIZED), "tls_get_addr");
    OUTPUT(RUN "b.c -D SANITIZED=%d", SANITIZED);
}

#define NEW_AND_DELETE                                                               \
    "#include <string>\nstatic long calls;\n"                                        \
    "void *operator new(size_t size) { calls++; return TAKE; }\n"                    \
    "void operator delete(void *block) noexcept { GIVE; }\n"                         \
    "void operator delete(void *block, size_t) noexcept { GIVE; }\n"                 \
    "BB_BENCH(f, k) {\n  const long before = calls;\n"                               \
    "  BB_TIME { std::string text; text.append(100, 'x'); bb_keep(text.data()); }\n" \
    "  bb_check(calls == before + 1);\n}\n"

Test(own_process, a_replaced_operator_new_serves_the_library_too_and_is_counted_or_says_why_not)
{
    write_file("b.cpp",
               HEADER "#define TAKE malloc(size)\n#define GIVE free(block)\n" NEW_AND_DELETE);
    OUTPUT(RUN ONE_PLACEMENT "b.cpp");
    cr_expect_eq(first_figure("k", "allocations"), 1);

    write_file("b.cpp", HEADER "alignas(16) static char pool[1 << 12];\n"
                               "#define TAKE (size <= sizeof pool ? pool : nullptr)\n"
                               "#define GIVE (void)block\n" NEW_AND_DELETE);
    expect_in(unwrapped(expect_exit(0, shell(RUN ONE_PLACEMENT "b.cpp"))),
              "allocations of k cannot be counted");
    expect_in(refusal(shell(RUN "b.cpp --metric allocations")), "cannot be counted");
}

static void expect_linked_allocator(const char *library, const char *package)
{
    if (SANITIZED)
        cr_skip_test("a sanitizer has an allocator of its own");
    skip_unless(arena_format(&scratch, "cc -print-file-name=lib%s.so | grep /", library), package);
    write_file("build.conf", arena_format(&scratch, "libraries = %s\n", library));
    write_file("b.c", HEADER "#include <malloc.h>\n"
                             "BB_BENCH(f, k) {\n  void *block;\n"
                             "  BB_TIME { block = malloc(64); bb_keep(block); }\n"
                             "  /* glibc's would have room for 72 */\n"
                             "  bb_check(malloc_usable_size(block) == 64); free(block);\n}\n");
    OUTPUT(RUN "b.c");
    cr_expect_eq(first_figure("k", "allocations"), 1);
    cr_expect_eq(first_figure("k", "allocated_bytes"), 64);
}

Test(own_process, jemalloc_among_the_libraries_is_the_allocator)
{
    expect_linked_allocator("jemalloc", "libjemalloc-dev");
}

Test(own_process, mimalloc_among_the_libraries_is_the_allocator)
{
    expect_linked_allocator("mimalloc", "libmimalloc-dev");
}

Test(own_process, lto_inlines_across_the_files_of_a_benchmark)
{
    write_file("other.c", "int twice(int x) { return 2 * x; }\n");
    write_file("b.c", HEADER "int twice(int);\nBB_EXPR(f, k, twice((int)(bb_u64() & 255)));\n");
    OUTPUT(RUN "b.c other.c --flags 'lto=-O2 -flto' --build '*-lto'");
    cr_expect_gt(first_figure("k", "real_time"), 0);
    expect_not_in(OUTPUT("boardbench asm b.c other.c k --flags 'lto=-O2 -flto' --build '*-lto'"),
                  "<twice");
}

Test(own_process, an_answer_of_128_bits_is_compared_whole)
{
    write_file("b.c",
               HEADER "typedef unsigned __int128 wide;\n"
                      "BB_EXPR(f, whole, ({ uint64_t x = bb_u64(); (wide)x * x; }));\n"
                      "BB_EXPR(f, again, ({ wide x = bb_u64(); x * x; }));\n"
                      "BB_EXPR(f, low, ({ uint64_t x = bb_u64(); (wide)(x * x); }));\n"
                      "BB_EXPR(g, narrow, bb_u64());\nBB_EXPR(g, widened, (wide)bb_u64());\n");
    const char *out = expect_exit(1, shell("boardbench verify b.c")).out;
    expect_in(out, "FAILED f/low");
    cr_expect_eq(occurrences(out, "wrong answer"), 1, "%s", out);
}

Test(own_process, inputs_from_rand_are_named_as_the_cause)
{
    write_file("b.c", HEADER "BB_BENCH(f, k) {\n  int x = rand(); BB_TIME { x /= 3; }\n"
                             "  bb_answer(&x, sizeof x);\n}\n");
    const char *said = refusal(shell(RUN "b.c"));
    expect_in(said, "b.c:2: f/k calls rand()");
    expect_in(said, "bb_u64");

    write_file("b.c", HEADER "#include <unistd.h>\nBB_BENCH(f, k) {\n  srand(getpid());\n"
                             "  int x = rand(); BB_TIME { x /= 3; } bb_answer(&x, sizeof x);\n}\n");
    expect_in(unwrapped(expect_exit(1, shell(RUN "b.c"))), "it calls rand(), so its inputs differ");
}

Test(own_process, threads_without_a_threaded_kernel_get_a_note)
{
    write_file("b.c", HEADER "BB_EXPR(f, k, bb_u64());\n");
    expect_in(OUTPUT(RUN ONE_PLACEMENT "b.c --threads 2"), "--threads has no effect");
    expect_not_in(OUTPUT(RUN ONE_PLACEMENT "b.c"), "--threads");
}

/* A reading of the virtual clock takes a nanosecond. */
Test(own_process, a_block_of_a_few_nanoseconds_gives_the_true_share_of_the_clock)
{
    skip_without_virtual_clock();
    write_file("b.c", HEADER SPEND "BB_BENCH(f, k) { BB_TIME { spend(3); } }\n");
    expect_in(OUTPUT(WITH_VIRTUAL_CLOCK RUN ONE_PLACEMENT "b.c"), "About 25% of this time");
    cr_expect_float_eq(first_figure("k", "real_time"), 4, 0.01);
}

#define SPIN                                                                               \
    HEADER "#include <pthread.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"            \
           "static void *spin(void *none) { for (volatile int i = 0; i < 200000; i++) {} " \
           "return none; }\n"

Test(own_process, the_instructions_of_a_thread_and_of_a_forked_child_count)
{
    skip_without_valgrind();
    write_file("b.c", SPIN "BB_BENCH(f, itself) { BB_TIME { spin(0); } }\n"
                           "BB_BENCH(f, thread) { pthread_t t;\n"
                           "  BB_TIME { pthread_create(&t, 0, spin, 0); pthread_join(t, 0); } }\n"
                           "BB_BENCH(f, child) { spin(0);\n"
                           "  BB_TIME { spin(0); if (!fork()) spin(0), _exit(0); wait(0); } }\n");
    OUTPUT("boardbench run b.c --metric instructions --out out --no-charts");
    const double once = first_figure("itself", "instructions");
    cr_expect_float_eq(first_figure("thread", "instructions"), once, once / 20);
    cr_expect_float_eq(first_figure("child", "instructions"), 2 * once, once / 20);
}

/* Each child holds a lock on a file, which is free once all of them have gone. */
Test(own_process, a_kernel_s_children_end_with_the_command_however_it_ends)
{
    const char *const endings[] = {"wait $!", "kill -HUP $!", "kill -KILL $!"};

    write_file("b.c", HEADER "#include <fcntl.h>\n#include <sys/file.h>\n#include <unistd.h>\n"
                             "BB_BENCH(f, k) {\n  static int held;\n  if (!held) {\n"
                             "    flock(held = open(\"lock\", O_RDWR | O_CREAT, 0600), LOCK_SH);\n"
                             "    if (!fork()) sleep(60), _exit(0);\n"
                             "    close(open(\"forked\", O_RDWR | O_CREAT, 0600));\n  }\n"
                             "  BB_TIME { usleep(getenv(\"SLOW\") ? 9000000 : 1); }\n}\n");
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        OUTPUT("rm -f forked; %s env --default-signal " RUN ONE_PLACEMENT "b.c >/dev/null 2>&1 & "
               "until [ -e forked ]; do sleep 0.05; done; %s; flock -w 5 lock true",
               i > 0 ? "SLOW=1" : "", endings[i]);
}

/* Each process holds 40 MiB and a lock on a byte of its own, and checks how many others do. */
Test(own_process, live_processes_stay_within_the_memory_budget_together)
{
    write_file("b.c", HEADER
               "#include <fcntl.h>\n#include <unistd.h>\n"
               "static void hold(void) {\n  static char *volatile block; static int place;\n"
               "  if (!block) {\n    block = memset(malloc(40 << 20), 1, 40 << 20);\n"
               "    const int file = open(\"places\", O_RDWR | O_CREAT, 0600);\n"
               "    while (lockf(file, F_TLOCK, 1) != 0) lseek(file, ++place, SEEK_SET);\n  }\n"
               "  BB_TIME { usleep(2000); }\n  bb_check(place < 3);\n}\n"
               "BB_BENCH(f, a) { hold(); }\nBB_BENCH(f, b) { hold(); }\n");
    OUTPUT(RUN "b.c --memory-budget 150");
    expect_in(expect_exit(1, shell(RUN "b.c --memory-budget 1000")).out, "place < 3");
}

Test(own_process, a_data_file_is_held_once_for_all_settings_and_processes)
{
    if (SANITIZED)
        cr_skip_test("a sanitizer's own memory would hide it");
    write_file("b.c",
               HEADER "#include <stdio.h>\n#include <sys/stat.h>\n#include <unistd.h>\n"
                      "BB_BENCH(f, k) {\n  size_t size; const char *text = bb_file(&size);\n"
                      "  static long pages; char path[64];\n  if (!pages) {\n"
                      "    sprintf(path, \"/proc/%d/statm\", getppid());\n"
                      "    FILE *file = fopen(path, \"r\"); bb_check(fscanf(file, \"%*d %ld\", "
                      "&pages) == 1);\n    fclose(file);\n  }\n"
                      "  BB_TIME { bb_keep(text[bb_param(\"n\", 0)]); }\n"
                      "  bb_check(text[size - 1] == 'z' && text[size] == 0);\n"
                      "  bb_check(pages * getpagesize() < size * 3 / 2);\n}\n");
    OUTPUT("truncate -s %d data && printf z >>data", (128 << 20) - 1);
    OUTPUT(RUN ONE_PLACEMENT "b.c --data data --set n=1,2,3 --memory-budget 160");
}

Test(own_process, more_cases_than_open_files_take_their_turns_in_shifts)
{
    const char *source = HEADER SPEND;

    skip_without_virtual_clock();
    for (size_t i = 0; i < 10; i++)
        source = arena_format(
            &scratch, "%sBB_BENCH(f, k%zu) { BB_TIME { spend(bb_param(\"n\", 1) + 60000000); } }\n",
            source, i);
    write_file("b.c", source);
    OUTPUT("ulimit -n 72 && " WITH_VIRTUAL_CLOCK RUN ONE_PLACEMENT "b.c --set n=1..10:1");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 100);
}
