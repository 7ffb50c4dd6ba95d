/* A row that is written out, and stores as it goes, gets a version for arrays that are apart. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-lengths=none" } */
#include "check.h"

#define ADDMUL(j) r[i + (j)] = multiply_add(a[j], b, r[i + (j)], &carry);
#define MUL(j) r[j] = multiply_add(a[j], b, 0, &carry);
#define FOUR(step, j) step(j) step((j) + 1) step((j) + 2) step((j) + 3)
#define EIGHT(step, j) FOUR(step, j) FOUR(step, (j) + 4)
#define SIXTEEN(step, j) EIGHT(step, j) EIGHT(step, (j) + 8)
#define SIXTY_FOUR(step) SIXTEEN(step, 0) SIXTEEN(step, 16) SIXTEEN(step, 32) SIXTEEN(step, 48)

#define OF_LENGTH(limbs, ...) \
    uint64_t carry = 0;       \
    if (n < (limbs))          \
        return 0;             \
    __VA_ARGS__;              \
    return carry

ROW(mul_row, OF_LENGTH(16, SIXTEEN(MUL, 0)))
ROW(at_an_index, OF_LENGTH(8, size_t i = n - 8; EIGHT(ADDMUL, 0)))
ROW(product, OF_LENGTH(8, EACH(b = m[i]; carry = 0; EIGHT(ADDMUL, 0) r[i + 8] = carry)))
ROW(downwards, OF_LENGTH(
                   8, for (int i = (int)n; i > 0; i--) {
                       b = m[i - 1];
                       EIGHT(ADDMUL, 0)
                   }))
ROW(reduction, const uint64_t inverse = b; OF_LENGTH(
        64, for (unsigned i = 0; i < 64; i++) {
            b = r[i] * inverse;
            SIXTY_FOUR(ADDMUL)
        }))

/* The index of its fourth limb wraps to 0, so the limbs do not follow one pointer. */
#define WRAPPED(j) r[(uint8_t)(i + (j))] = multiply_add(a[j], b, r[(uint8_t)(i + (j))], &carry);
ROW(wrapping, OF_LENGTH(256, uint8_t i = (uint8_t)(n + 21); EIGHT(WRAPPED, 0)))

int main(void) {
    CHECK_ROW(mul_row, NULL);
    CHECK_ROW(at_an_index, NULL);
    CHECK_WIDE(product, NULL, 1, 8);
    CHECK_WIDE(downwards, NULL, 1, 8);
    CHECK_WIDE(reduction, NULL, 2, 0);
    CHECK_ROW(wrapping, NULL);
    return 0;
}

/* { dg-prune-output "'wrapping' kept" } */
/* { dg-final { rewritten mul_row at_an_index product downwards reduction } } */
