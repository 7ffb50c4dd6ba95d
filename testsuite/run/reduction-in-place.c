/* A reduction that writes its result last runs the same instructions in place as on arrays that are
 * apart, and is right at every distance between any two of them. */
/* { dg-do run } */
#include <dualcarry.h>
#include <signal.h>
#include <x86intrin.h>

#include "../kernels/words.h"

enum {
    N = 6,
    TRAP_FLAG = 1 << 8
};

#define PARAMETERS uint64_t *r, const uint64_t *z, const uint64_t *p, uint64_t *scratch
#include "distances.h"

__attribute__((always_inline)) static inline void reduce(PARAMETERS) {
    uint128_t sum = 0;
    uint64_t borrow = 0;
    for (int k = 0; k < 2 * N; k++) {
        uint64_t top = __builtin_add_overflow(sum, z[k], &sum);
        for (int j = k < N ? 0 : k - N + 1; j < (k < N ? k + 1 : N); j++) {
            if (j == k)
                scratch[k] = (uint64_t)sum * 0x9e3779b97f4a7c15;
            top += __builtin_add_overflow(sum, (uint128_t)scratch[j] * p[k - j], &sum);
        }
        if (k >= N)
            scratch[k - N] = (uint64_t)sum;
        sum = sum >> 64 | (uint128_t)top << 64;
    }
    for (int i = 0; i < N; i++)
        r[i] = subtract_borrow(scratch[i], p[i], &borrow);
}

DUALCARRY __attribute__((noipa)) void marked(PARAMETERS) {
    reduce(r, z, p, scratch);
}

__attribute__((noipa)) void copy(PARAMETERS) {
    reduce(r, z, p, scratch);
}

static volatile sig_atomic_t steps;

static void count_step(int signal_number) {
    signal(signal_number, count_step);
    steps = steps + 1;
}

__attribute__((noipa)) static int instructions_of(PARAMETERS) {
    steps = 0;
    signal(SIGTRAP, count_step);
    __writeeflags(__readeflags() | TRAP_FLAG);
    marked(r, z, p, scratch);
    __writeeflags(__readeflags() & ~(uint64_t)TRAP_FLAG);
    return steps;
}

int main(void) {
    check_at_every_distance(marked, copy, N, 2 * N);

    static uint64_t r[N], z[2 * N], p[N], scratch[N];
    const int apart = instructions_of(r, z, p, scratch);
    return !(instructions_of(z, z, p, scratch) == apart && instructions_of(r, z, p, p) != apart);
}

/* { dg-final { rewritten marked } } */
