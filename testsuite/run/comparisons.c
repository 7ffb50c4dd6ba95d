/* Comparisons of numbers by logic on their limbs become one chain of borrows, and masks select. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/spellings/carries.h"
#include "check.h"

enum {
    LIMBS = 6
};

static inline uint64_t upwards(const uint64_t *a, const uint64_t *b) {
    uint64_t below = 0;
    for (int i = 0; i < LIMBS; i++)
        below = (a[i] < b[i]) | ((a[i] == b[i]) & below);
    return below;
}

static inline uint64_t upwards_by_masks(const uint64_t *a, const uint64_t *b) {
    uint64_t below = 0;
    for (int i = 0; i < LIMBS; i++) {
        uint64_t equal = mask_if_equal(a[i], b[i]);
        below = (equal & below) | (~equal & ~mask_if_not_below(a[i], b[i]));
    }
    return below;
}

static inline uint64_t downwards(const uint64_t *a, const uint64_t *b) {
    uint64_t below = 0;
    uint64_t equal = 1;
    for (int i = LIMBS - 1; i >= 0; i--) {
        below |= equal & (a[i] < b[i]);
        equal &= a[i] == b[i];
    }
    return below;
}

static inline uint64_t downwards_both_ways(const uint64_t *a, const uint64_t *b) {
    int below = 0;
    int above = 0;
    for (int i = LIMBS - 1; i >= 0; i--) {
        below |= (a[i] < b[i]) & ~above;
        above |= (a[i] > b[i]) & ~below;
    }
    return (uint64_t)above;
}

static inline uint64_t equal_by_masks(const uint64_t *a, const uint64_t *b) {
    uint64_t equal = UINT64_MAX;
    for (int i = 0; i < LIMBS; i++)
        equal &= mask_if_equal(a[i], b[i]);
    return equal;
}

static inline void add_if_equal(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t mask = equal_by_masks(a, b);
    for (int i = 0; i < LIMBS; i++)
        r[i] = (a[LIMBS + i] & mask) + (b[LIMBS + i] & ~mask);
}

MARKED_AND_COPY(up, r[0] = upwards(a, b))
MARKED_AND_COPY(up_by_masks, r[0] = upwards_by_masks(a, b))
MARKED_AND_COPY(up_to_constant, (void)b; r[0] = upwards_by_masks(a, generic6))
MARKED_AND_COPY(down, r[0] = downwards(a, b))
MARKED_AND_COPY(both_ways, r[0] = downwards_both_ways(a, b))
MARKED_AND_COPY(equal, add_if_equal(r, a, b))

/* Random numbers differ in their top limbs, so these share all but a few. */
static void check_on_near_numbers(kernel *function, kernel *copy) {
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t a[2 * LIMBS], b[2 * LIMBS], r[LIMBS] = {0}, expected[LIMBS] = {0};
        fill_operand(a, 2 * LIMBS);
        fill_operand(b, 2 * LIMBS);
        for (int i = 0; i < LIMBS; i++) {
            b[i] = trial % 2 ? generic6[i] : b[i];
            a[i] = random_word() % 4 ? b[i] : a[i];
        }
        function(r, a, b);
        copy(expected, a, b);
        REQUIRE(memcmp(r, expected, sizeof r) == 0);
    }
}

#define CHECK_NEAR(name) check_on_near_numbers(name, name##_copy)

int main(void) {
    CHECK_NEAR(up);
    CHECK_NEAR(up_by_masks);
    CHECK_NEAR(up_to_constant);
    CHECK_NEAR(down);
    CHECK_NEAR(both_ways);
    CHECK_NEAR(equal);
    return 0;
}

/* { dg-final { rewritten up up_by_masks up_to_constant down both_ways equal } } */
/* { dg-final { scan-rewritten 1 cmov } } */
