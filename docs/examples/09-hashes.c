/*
 * Bytes, and answers that differ. After bb_unit("byte"), throughput is in GB/s, and the chart shows
 * which cache holds the input. Two hashes give different values, which BB_ANSWERS_DIFFER allows.
 *
 *     boardbench run 09-hashes.c --set bytes=1024..4194304
 */
#include <boardbench.h>

BB_ANSWERS_DIFFER(hash);

/* Mixes in `width` bytes at a time. */
static inline void time_hash(size_t width)
{
    const size_t size = (size_t)bb_param("bytes", 4096);
    const char *text = (const char *)bb_noise(size);
    uint64_t answer = 0;

    BB_TIME
    {
        uint64_t hash = size;
        for (size_t i = 0; i + width <= size; i += width) {
            uint64_t piece = 0;
            memcpy(&piece, text + i, width);
            hash = (hash ^ piece) * 0x100000001B3;
        }
        answer = hash;
    }
    bb_answer(&answer, sizeof answer);
    bb_items(size);
    bb_unit("byte");
}

BB_BENCH(hash, by_byte)
{
    time_hash(1);
}

BB_BENCH(hash, by_word)
{
    time_hash(8);
}
