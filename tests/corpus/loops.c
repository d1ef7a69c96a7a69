/*
 * Small loops, whose speed depends most on where they land. scripts/corpus edits a copy of this
 * folder at the comments in capitals, and counts how often the gate is right about the edit.
 *
 * All the edited code is linked into every module, so that no verdict is `identical`.
 */
#include <boardbench.h>

#include "other.h"

#define LOOP(name) \
    __attribute__((noinline)) static uint64_t name(const uint8_t *bytes, size_t count)

enum { STEPS = 10000, ROOM = 4 * 11000 };

/* One call in PERIOD, or one input in RARITY, does a fifth as many loops more. 0 is none. */
enum { PERIOD = 0, RARITY = 0, SPARE_INPUTS = 8 };

static volatile uint32_t sink;
static uint32_t table[256];
static uint8_t output[ROOM];

__attribute__((noinline)) static void start_up(void)
{
    /* BEFORE */
    for (uint32_t i = 0; i < 256; i++)
        table[i] = i * 2654435761U;
}

static uint32_t word_at(const uint8_t *bytes, size_t index)
{
    uint32_t word;

    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return word;
}

LOOP(sum)
{
    uint64_t sum = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        sum += bytes[i];
    return sum;
}

LOOP(xor_words)
{
    uint32_t all = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        all ^= word_at(bytes, i);
    return all;
}

LOOP(greatest)
{
    uint32_t most = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        most = word_at(bytes, i) > most ? word_at(bytes, i) : most;
    return most;
}

LOOP(count_high)
{
    uint64_t high = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        high += bytes[i] > 200;
    return high;
}

LOOP(fnv)
{
    uint64_t hash = 14695981039346656037U;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ bytes[i]) * 1099511628211U;
    return hash;
}

LOOP(crc)
{
    uint32_t crc = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 255];
    return crc;
}

LOOP(histogram)
{
    uint32_t counts[256] = {0};

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        counts[bytes[i]]++;
    return counts[bytes[0]];
}

LOOP(dot_product)
{
    float sum = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        sum += (float)bytes[i] * (float)bytes[i + count];
    return (uint64_t)sum;
}

LOOP(prefix_sums)
{
    uint8_t sum = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        output[i] = sum += bytes[i];
    return sum;
}

LOOP(reverse)
{
    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        output[count - 1 - i] = bytes[i];
    return output[0];
}

LOOP(set_bits)
{
    uint64_t bits = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        for (uint32_t left = bytes[i]; left != 0; left &= left - 1)
            bits++;
    return bits;
}

LOOP(keep_odd)
{
    size_t kept = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        if (bytes[i] & 1)
            output[kept++] = bytes[i];
    return kept;
}

LOOP(keep_odd_branchless)
{
    size_t kept = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++) {
        output[kept] = bytes[i];
        kept += bytes[i] & 1;
    }
    return kept;
}

LOOP(follow_indices)
{
    size_t at = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        at = (at + bytes[at] + 1) % 4096;
    return at;
}

LOOP(code_points)
{
    uint64_t points = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        points += (bytes[i] & 0xC0) != 0x80;
    return points;
}

LOOP(lower_case)
{
    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        output[i] = (uint8_t)(bytes[i] - 'A') < 26 ? bytes[i] + 32 : bytes[i];
    return output[0];
}

LOOP(adler)
{
    uint32_t low = 1;
    uint32_t high = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++) {
        low = (low + bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

LOOP(polynomial)
{
    double value = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        value = value * 0.5 + bytes[i];
    return (uint64_t)value;
}

LOOP(runs)
{
    uint64_t changes = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        changes += bytes[i] >> 6 != bytes[i + 1] >> 6;
    return changes;
}

LOOP(hexadecimal)
{
    /* INSIDE */
    for (size_t i = 0; i < count; i++) {
        output[2 * i] = (uint8_t) "0123456789abcdef"[bytes[i] >> 4];
        output[2 * i + 1] = (uint8_t) "0123456789abcdef"[bytes[i] & 15];
    }
    return output[0];
}

LOOP(decimal)
{
    uint64_t number = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        number = number * 10 + bytes[i] % 10;
    return number;
}

LOOP(translate)
{
    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        output[i] = (uint8_t)table[bytes[i]];
    return output[0];
}

LOOP(differences)
{
    uint64_t sum = 0;

    /* INSIDE */
    for (size_t i = 0; i < count; i++)
        sum += (uint64_t)abs(bytes[i] - bytes[i + count]);
    return sum;
}

LOOP(xorshift)
{
    uint64_t state = bytes[0] + 1U;

    /* INSIDE */
    for (size_t i = 0; i < count; i++) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
    }
    return state;
}

__attribute__((noinline)) static void tear_down(void)
{
    /* AFTER */
    sink = 0;
}

static size_t more_loops(void)
{
    static volatile size_t period = PERIOD;
    static volatile size_t rarity = RARITY;
    static size_t calls;
    const uint64_t word = bb_u64();

    calls++;
    return (period > 0 && calls % period == 0 ? period / 5 : 0) +
           (rarity > 0 && word % rarity == 0 ? rarity / 5 : 0);
}

static void time_loop(uint64_t (*loop)(const uint8_t *, size_t))
{
    const uint8_t *bytes = bb_noise(ROOM);
    const size_t more = more_loops();
    /* The branch predictor would learn one input that came again and again. */
    const uint8_t *spare = more > 0 ? bb_noise(SPARE_INPUTS * (size_t)ROOM) : NULL;
    size_t count = STEPS;

    /* With the count unknown to the compiler, more steps leave a loop's code as it is. */
    __asm__("" : "+r"(count));
    start_up();
    other_start_up();
    BB_TIME
    {
        for (size_t i = 0; i <= more; i++)
            bb_keep(loop(i == 0 ? bytes : spare + i % SPARE_INPUTS * ROOM, count));
    }
    bb_keep(&output[0]);
    tear_down();
}

#define TIME_LOOP(name)  \
    BB_BENCH(name, loop) \
    {                    \
        time_loop(name); \
    }

TIME_LOOP(sum)
TIME_LOOP(xor_words)
TIME_LOOP(greatest)
TIME_LOOP(count_high)
TIME_LOOP(fnv)
TIME_LOOP(crc)
TIME_LOOP(histogram)
TIME_LOOP(dot_product)
TIME_LOOP(prefix_sums)
TIME_LOOP(reverse)
TIME_LOOP(set_bits)
TIME_LOOP(keep_odd)
TIME_LOOP(keep_odd_branchless)
TIME_LOOP(follow_indices)
TIME_LOOP(code_points)
TIME_LOOP(lower_case)
TIME_LOOP(adler)
TIME_LOOP(polynomial)
TIME_LOOP(runs)
TIME_LOOP(hexadecimal)
TIME_LOOP(decimal)
TIME_LOOP(translate)
TIME_LOOP(differences)
TIME_LOOP(xorshift)
