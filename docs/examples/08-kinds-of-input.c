/*
 * Kinds of input. bb_choice makes a setting that is a word, and every word is run. Insertion sort
 * wins on sorted keys, and on few random ones. bb_count charts the comparisons that explain it.
 *
 *     boardbench run 08-kinds-of-input.c --set n=4..1024
 */
#include <boardbench.h>

static size_t comparisons;

static int ascending(const void *left, const void *right)
{
    comparisons++;
    return (*(const int *)left > *(const int *)right) - (*(const int *)left < *(const int *)right);
}

static void by_qsort(int *keys, size_t n)
{
    qsort(keys, n, sizeof *keys, ascending);
}

static void by_insertion(int *keys, size_t n)
{
    for (size_t i = 1; i < n; i++) {
        const int key = keys[i];
        size_t place = i;
        for (; place > 0 && ascending(&keys[place - 1], &key) > 0; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static void time_sort(void (*sort)(int *, size_t))
{
    const size_t n = (size_t)bb_param("n", 100);
    int *keys = (int *)bb_noise(n * sizeof *keys);

    if (bb_choice("order", "random", "sorted") == 1)
        by_qsort(keys, n);
    comparisons = 0;
    BB_TIME
    {
        sort(keys, n);
    }
    bb_answer(keys, n * sizeof *keys);
    bb_count("comparisons", (double)comparisons);
    bb_items(n);
    bb_unit("key");
}

BB_BENCH(sort, qsort)
{
    time_sort(by_qsort);
}

BB_BENCH(sort, insertion)
{
    time_sort(by_insertion);
}
