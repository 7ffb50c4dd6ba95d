/* A product that forgets one carry is rewritten, and stays wrong in the same way. */
/* { dg-do run } */
#include "check.h"

static inline void lossy(uint64_t *r, const uint64_t *a, const uint64_t *b, int bad_row,
                         int bad_limb) {
    uint64_t t[8];
    clear_limbs(t, 4);
    for (int i = 0; i < 4; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < 4; j++) {
            if (i == bad_row && j == bad_limb) {
                t[i + j] += carry;
                carry = 0;
            }
            t[i + j] = multiply_add(a[j], b[i], t[i + j], &carry);
        }
        t[i + 4] = carry;
    }
    copy_limbs(r, t, 8);
}

MARKED_AND_COPY(lost_early, lossy(r, a, b, 1, 1))
MARKED_AND_COPY(lost_late, lossy(r, a, b, 3, 3))

int main(void) {
    CHECK_AGAINST_COPY(lost_early);
    CHECK_AGAINST_COPY(lost_late);
    return 0;
}

/* { dg-final { rewritten lost_early lost_late } } */
