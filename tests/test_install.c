/* An installed prefix, after it has been moved; the manual page; completion. */
#include "sandbox.h"

#define PROGRAM "'new place/bin/boardbench' "

static void install(void)
{
    sandbox_enter();
    sandbox_use_empty_cache();
    unsetenv("DESTDIR");
    /* Naming the one component spares the install_manifest.txt of a real installation. */
    OUTPUT("cmake --install '" BUILD_FOLDER "' --component Unspecified --prefix \"$PWD/first\" && "
           "mv first 'new place'");
}

TestSuite(install, .init = install, .fini = sandbox_leave, .timeout = TEST_SECONDS);

Test(install, only_the_selected_modules_are_built_and_none_is_installed)
{
    cr_expect_str_empty(OUTPUT("find new* -name 'base9*' ! -name '*.c'"));
    OUTPUT(PROGRAM "run base9 nibbles --build '*-native' --rounds 2 --out a");
    expect_in(read_file("a/results.json"), "-native/");
    expect_in(OUTPUT("find .cache"), "-native/generals/base9");
    expect_not_in(OUTPUT("find .cache"), "-O2/");
    expect_not_in(OUTPUT("find .cache"), "bitfield");
    cr_expect_str_empty(OUTPUT("grep -rIlF -e \"$SOURCE/\" -e \"$PWD/first\" new*; test $? = 1"));
    skip_unless("command -v gnuplot", "gnuplot-nox");
    expect_in(OUTPUT("ls a/charts"), ".svg");
}

Test(install, own_kernels_and_families_build_from_the_prefix)
{
    OUTPUT("ln -s \"$PWD\"/new*/bin/boardbench link && ./link new family sum --source bench &&"
           "./link new kernel life/mine --source bench");
    cr_expect_eq(
        occurrences(OUTPUT("./link verify sum mine --source bench --build " TEST_BUILD), " ok "),
        3);
    OUTPUT("cc -fsyntax-only -I new*/include/boardbench bench/*/*.c");
    expect_in(OUTPUT("./link dataset life new*/share/boardbench/samples/glider.rle"), "x = ");
    expect_in(OUTPUT("eval \"./link $(./link help apply | sed -n 's/^  boardbench "
                     "\\(.*36.txt\\)/\\1/p')\" --build " TEST_BUILD),
              "invalid");
    expect_in(refusal(shell("mkdir bin && cp link bin/copy && bin/copy list")), "link to it");
}

Test(install, without_a_compiler_the_message_names_the_package)
{
    OUTPUT("sed -i '1s/.*/gcc;clang/' new*/lib/boardbench/sdk/matrix.txt");
    expect_in(refusal(shell("PATH=/nowhere " PROGRAM "list base9")), "install the package gcc");
}

Test(install, the_manual_page_has_every_option_of_every_command)
{
    skip_unless("man --version", "man-db");
    const struct outcome page =
        expect_exit(0, shell("MANWIDTH=100 LC_ALL=C man --warnings -l new*/share/man/man1/*"));
    const struct strings options = lines_of(OUTPUT(
        "for command in $(boardbench --help | awk '/^  [a-z]/ && !/boardbench/ { print $1 }');"
        "do boardbench help $command; done | awk '/^  --/ { print $1 }' | sort -u"));

    cr_expect_str_empty(page.err);
    cr_expect_gt(options.count, 30);
    for (size_t i = 0; i < options.count; i++)
        expect_in(page.out, arena_format(&scratch, "\n       %s", options.items[i]));
    expect_in(page.out, "boardbench new family checksum --source bench\n");
}

Test(install, bash_completes_commands_options_and_values)
{
    static const char *const lines[][2] = {
        {"ver", "verify"},
        {"gate --bas", "--base"},
        {"run --metric inst", "instructions"},
        {"run --metric = inst", "instructions"},
        {"run life/mar", "life/marker"},
        {"run --detail sudoku,life/mar", "sudoku,life/marker"},
        {"run --build " TEST_BUILD, TEST_BUILD},
        {"run --source compl", "complete.sh"},
        {"dataset sud", "sudoku"},
        {"dataset life compl", "complete.sh"},
        {"new f", "family"},
    };

    write_file("complete.sh", "source new*/share/bash-completion/completions/boardbench\n"
                              "COMP_WORDS=(boardbench \"$@\") COMP_CWORD=$#\n"
                              "_boardbench boardbench \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                              "printf %s \"${COMPREPLY[*]}\"\n");
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        cr_expect_str_eq(OUTPUT("bash complete.sh %s", lines[i][0]), lines[i][1]);
}

Test(install, zsh_completes_commands_options_and_values)
{
    skip_unless("command -v zsh", "zsh");
    /* Completion needs a terminal. The function shows the line that it would have run. */
    write_file("type.zsh",
               "zmodload zsh/zpty\nzpty shell zsh -f -i\n"
               "zpty -w shell 'fpath=($PWD/new*/share/zsh/site-functions $fpath);"
               "autoload compinit; compinit -u -D; show() { print -r \"[$BUFFER]\" >typed; exit };"
               "zle -N show; bindkey ^B show; print READ${:-Y}'\n"
               "zpty -r shell line '*READY*'\n"
               "zpty -w -n shell $'boardbench ru\\t--metr\\tinst\\tsudoku,life/mar\\t\\C-B'\n"
               "zpty -r shell >/dev/null\n");
    shell("TERM=xterm zsh -f type.zsh");
    cr_expect_str_eq(read_file("typed"),
                     "[boardbench run --metric=instructions sudoku,life/marker ]\n");
}
