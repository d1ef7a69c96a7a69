/*
 * An array of floats. The two products add in different orders, so their last digits differ.
 * bb_answer_near_array allows each element a share of the largest, which suits those near zero too.
 * After bb_unit("FLOP"), throughput is in GFLOP/s.
 *
 *     boardbench run 10-matrix.c --set n=16..128
 */
#include <boardbench.h>

static void by_dots(const float *a, const float *b, float *c, size_t n)
{
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            for (size_t k = n; k-- > 0;)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}

static void by_rows(const float *a, const float *b, float *c, size_t n)
{
    for (size_t i = 0; i < n; i++)
        for (size_t k = 0; k < n; k++)
            for (size_t j = 0; j < n; j++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}

static void time_product(void (*multiply)(const float *, const float *, float *, size_t))
{
    const size_t n = (size_t)bb_param("n", 32);
    float *a = (float *)bb_noise(3 * n * n * sizeof *a);
    float *c = a + 2 * n * n;

    for (size_t i = 0; i < 3 * n * n; i++)
        a[i] = i < 2 * n * n ? (float)(bb_u64() % 2001) / 1000 - 1 : 0;
    BB_TIME
    {
        multiply(a, a + n * n, c, n);
    }
    bb_answer_near_array(c, n * n, 1e-5);
    bb_items(2 * n * n * n);
    bb_unit("FLOP");
}

BB_BENCH(product, dots)
{
    time_product(by_dots);
}

BB_BENCH(product, rows)
{
    time_product(by_rows);
}
