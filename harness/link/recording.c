#include "link/recording.h"

#include "link/layout.h"

/* What the user has set stays in force. */
static const char *inherited(struct arena *arena, const char *name, const char *separator)
{
    const char *value = getenv(name);

    return value && *value ? arena_format(arena, "%s%s", separator, value) : "";
}

struct strings recording_environment(struct arena *arena, const char *wrappers, const char *links)
{
    /* They go before the project's own flags, which can so override them. */
    const struct strings flags = STRINGS(LAYOUT_COMPILER_FLAGS, "-g1");
    const char *joined = strings_join(arena, flags, " ");
    struct strings words = {0};

    strings_add(arena, &words, arena_format(arena, "BOARDBENCH_LINKS=%s", links));
    strings_add(arena, &words, arena_format(arena, "BOARDBENCH_ADDED_FLAGS=%s", joined));
    /* ccache does not see those flags, and must not give an object that was made with others. */
    strings_add(arena, &words, arena_format(arena, "CCACHE_NAMESPACE=%s", joined));
    strings_add(arena, &words,
                arena_format(arena, "COMPILER_PATH=%s%s", wrappers,
                             inherited(arena, "COMPILER_PATH", ":")));
    /*
     * To clang, "#" means to say nothing of it, and "^" to put an option first. valgrind 3.19
     * cannot read clang's DWARF 5. On assembly the flags are unused, which must not fail -Werror.
     */
    strings_add(arena, &words,
                arena_format(arena,
                             "CCC_OVERRIDE_OPTIONS=# ^%s ^-gdwarf-4 "
                             "^-Wno-unused-command-line-argument%s",
                             strings_join(arena, flags, " ^"),
                             inherited(arena, "CCC_OVERRIDE_OPTIONS", " ")));
    return words;
}
