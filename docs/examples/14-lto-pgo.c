/*
 * LTO and PGO. The function in the loop is in another file, so only link-time optimisation can
 * inline it. A profile tells the compiler which of its branches is the rare one.
 *
 *     boardbench run 14-*.c --build gcc-O2,gcc-lto,gcc-pgo --baseline-build gcc-O2
 */
#include <boardbench.h>

enum { COUNT = 4096 };

uint32_t weight(uint8_t byte);

BB_BENCH(weights, sum)
{
    const uint8_t *bytes = (const uint8_t *)bb_noise(COUNT);
    uint32_t answer = 0;

    BB_TIME
    {
        uint32_t sum = 0;
        for (size_t i = 0; i < COUNT; i++)
            sum += weight(bytes[i]);
        answer = sum;
    }
    bb_answer(&answer, sizeof answer);
    bb_items(COUNT);
    bb_unit("byte");
}
