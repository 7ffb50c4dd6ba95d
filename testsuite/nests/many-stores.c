/* Stores between the rows that need more pointers than there are registers, or are too many. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=." } */
#include "check.h"

#define FOUR(step, k) step(4 * (k)), step(4 * (k) + 1), step(4 * (k) + 2), step(4 * (k) + 3)
#define SIXTEEN(step, k) \
    FOUR(step, 4 * (k)), FOUR(step, 4 * (k) + 1), FOUR(step, 4 * (k) + 2), FOUR(step, 4 * (k) + 3)
#define SPREAD(k) r[((k) + 3) * n + i] = carry + (k)
#define MIX(k) r[2 * n + i + (size_t)(k)] ^= carry

ROW(spread, EACH(uint64_t carry = addmul_1(r + i, a, n, m[i]); SIXTEEN(SPREAD, 0)); return 0)
ROW(crowded, EACH(uint64_t carry = addmul_1(r + i, a, n, m[i]); SIXTEEN(MIX, 0), SIXTEEN(MIX, 1));
    return 0)

int main(void) {
    const struct subject subjects[] = {{"spread", spread, spread_copy, NULL, 19, 0},
                                       {"crowded", crowded, crowded_copy, NULL, 3, 32}};
    for (size_t n = 0; n <= 40; n++)
        for (int i = 0; i < 2; i++)
            check_length(&subjects[i], n, 2);
    return 0;
}

/* { dg-final { scan-file "*.spread.nest*.cut" {block with [1-9]} } } */
/* { dg-final { scan-file-times "*.nest*.cut" {block with [1-9]} 1 } } */
