#include "boardbench.h"
#include "runner/benchmark.h"

#pragma GCC diagnostic ignored "-Wshadow"

BB_EXPR(empty, expression, bb_u64());

BB_BENCH(empty, block)
{
    BB_TIME
    {
    }
}

const void *benchmark_empty_kernel(bool is_expression)
{
    return is_expression ? &bb_kernel_empty__expression : &bb_kernel_empty__block;
}
