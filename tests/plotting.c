#include "plotting.h"

void enter_with_gnuplot(void)
{
    sandbox_enter();
    skip_unless("command -v gnuplot", "gnuplot-nox");
}

const char *plot(const char *arguments)
{
    const struct outcome outcome =
        expect_exit(0, shell("boardbench plot --out charts %s", arguments));

    cr_expect_str_empty(outcome.err, "%s", outcome.err);
    return outcome.out;
}

void run_untimed(const char *arguments)
{
    OUTPUT(RUN "--metric allocations --no-charts %s", arguments);
    OUTPUT("sed -i -E 's/(\"metric\": ?)\"allocations\"/\\1\"time\"/; "
           "s/(\"(real_time|cpu_time|slice_times)\":\\[?)[0-9.]+/\\1100/g' out/results.json");
}

const char *variable(const char *chart, const char *expression)
{
    return OUTPUT("cd charts && gnuplot '%s.gp' -e \"set print '-'; print %s\"", chart, expression);
}
