/*
 * Latency. A CPU starts a multiplication every cycle, but each takes about three. BB_EXPR lets the
 * evaluations overlap, and BB_LATENCY makes each wait for the one before. A load from the first
 * cache shows the same gap.
 *
 *     boardbench run 11-latency.c
 */
#include <boardbench.h>

static const volatile uint64_t TABLE[256] = {1, 2, 3};

BB_EXPR(multiply, throughput, bb_u64() * 0x9E3779B97F4A7C15);
BB_LATENCY(multiply, latency, bb_u64() * 0x9E3779B97F4A7C15);

BB_EXPR(load, throughput, TABLE[(uint8_t)bb_u64()]);
BB_LATENCY(load, latency, TABLE[(uint8_t)bb_u64()]);
