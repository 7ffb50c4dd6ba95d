/* Included ahead of a rival's build: inlines every helper and unrolls every loop, as the plugin
 * does for itself, so that a comparison shows the carry chains and not the unrolling. */
#ifndef BENCH_UNROLLED_H
#define BENCH_UNROLLED_H

/* System headers must be read before the keywords change. */
#include <stdint.h>

#define inline inline __attribute__((always_inline))

/* clang-format off */
#ifdef __clang__
#define for _Pragma("clang loop unroll(full)") for
#else
#define for _Pragma("GCC unroll 32") for
#endif
/* clang-format on */

#endif
