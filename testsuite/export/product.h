/* A product of N limbs under the name NAME, with no header but the compiler's own. */
#include <stdint.h>

#ifndef N
#define N 3
#endif
#ifndef NAME
#define NAME f
#endif
#ifndef LINKAGE
#define LINKAGE
#endif

__attribute__((dualcarry)) LINKAGE void NAME(uint64_t *__restrict r, const uint64_t *a,
                                             const uint64_t *b) {
    for (int i = 0; i < N; i++) {
        unsigned __int128 sum = 0;
        for (int j = 0; j < N; j++) {
            sum = (unsigned __int128)a[j] * b[i] + (i ? r[i + j] : 0) + (uint64_t)(sum >> 64);
            r[i + j] = (uint64_t)sum;
        }
        r[i + N] = (uint64_t)(sum >> 64);
    }
}
