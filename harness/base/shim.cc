#include "base/shim.h"

#include <benchmark/benchmark.h>

#include <cstring>
#include <sstream>
#include <string>
#include <vector>

namespace
{

/* Uses only the members of Run that every version from 1.7 on has. */
class Collector : public benchmark::BenchmarkReporter
{
  public:
    Collector(double *to_fill, size_t total) : seconds(to_fill), count(total)
    {
    }

    bool ReportContext(const Context & /*context*/) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        for (const Run &run : runs) {
            if (reported < count && run.run_name.function_name == std::to_string(reported) &&
                run.iterations == 1)
                seconds[reported] = run.real_accumulated_time;
            else
                as_asked = false;
            reported++;
        }
    }

    bool complete() const
    {
        return as_asked && reported == count;
    }

  private:
    double *seconds;
    size_t count;
    size_t reported = 0;
    bool as_asked = true;
};

} // namespace

bool shim_run(double *seconds, size_t count, double (*iterate)(void *context, size_t slice),
              void *context)
{
    /*
     * Under the usual filter, the library copies its whole list for each benchmark that it adds.
     * The rest overrule the variables that it reads; a version passes over those that it lacks.
     */
    std::vector<std::string> words = {"boardbench"};
    for (const char *flag :
         {"filter=^", "list_tests=false", "dry_run=false", "repetitions=1", "min_warmup_time=0",
          "enable_random_interleaving=false", "report_aggregates_only=false",
          "out=", "display_aggregates_only=false", "format=json", "out_format=json", "color=false",
          "perf_counters=", "time_unit=ns"})
        words.push_back(std::string("--benchmark_") + flag);
    std::vector<char *> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); i++)
        arguments[i] = words[i].data();
    int argument_count = static_cast<int>(words.size());
    Collector collector(seconds, count);

    benchmark::Initialize(&argument_count, arguments.data());
    for (size_t slice = 0; slice < count; slice++) {
        const auto body = [=](benchmark::State &state) {
            while (state.KeepRunning())
                state.SetIterationTime(iterate(context, slice));
        };
        benchmark::RegisterBenchmark(std::to_string(slice).c_str(), body)
            ->Iterations(1)
            ->UseManualTime();
    }
    benchmark::RunSpecifiedBenchmarks(&collector);
    benchmark::ClearRegisteredBenchmarks();
    return collector.complete();
}

char *shim_empty_report(void)
{
    benchmark::JSONReporter reporter;
    std::ostringstream text;

    benchmark::BenchmarkReporter::Context::executable_name = "boardbench";
    reporter.SetOutputStream(&text);
    reporter.ReportContext(benchmark::BenchmarkReporter::Context());
    reporter.Finalize();
    return strdup(text.str().c_str());
}
