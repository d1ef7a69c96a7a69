#include "text.h"

#include <benchmark/benchmark.h>

static void scan(benchmark::State &state, uint64_t (*measure)(const char *, size_t))
{
    static char text[1 << 14];
    const auto size = static_cast<size_t>(state.range(0));

    text_fill(text, size);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(measure(text, size));
}

BENCHMARK_CAPTURE(scan, words, text_words)->Arg(200)->Arg(16000);
BENCHMARK_CAPTURE(scan, longest_run, text_longest_run)->Arg(200)->Arg(16000);
BENCHMARK_CAPTURE(scan, hash, text_hash)->Arg(200)->Arg(16000);
BENCHMARK_CAPTURE(scan, vowels, text_vowels)->Arg(200)->Arg(16000);

BENCHMARK_MAIN();
