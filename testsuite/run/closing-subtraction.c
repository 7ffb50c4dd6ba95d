/* The closing subtraction of a Montgomery product, in the spellings that libraries use. */
/* { dg-do run } */
#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "check.h"

/* Selects by a mask that an empty asm hides from the compiler. */
static inline void reduce_by_barrier(uint64_t *r, const uint64_t *t, const uint64_t *p) {
    uint64_t difference[4];
    uint64_t below = -subtract_modulus(difference, t, p, 4);
    __asm__("" : "+r"(below));
    for (int i = 0; i < 4; i++)
        r[i] = difference[i] ^ ((difference[i] ^ t[i]) & below);
}

/* Always subtracts, then adds the masked modulus back. */
static inline void reduce_by_adding_back(uint64_t *r, const uint64_t *t, const uint64_t *p) {
    uint64_t difference[4];
    uint64_t below = -subtract_modulus(difference, t, p, 4);
    uint64_t carry = 0;
    for (int i = 0; i < 4; i++)
        r[i] = add_carry(difference[i], p[i] & below, &carry);
}

/* Selects with ?:, which GCC may turn into cmov or into a branch. */
static inline void reduce_by_ternary(uint64_t *r, const uint64_t *t, const uint64_t *p) {
    uint64_t difference[4];
    bool below = subtract_modulus(difference, t, p, 4);
    for (int i = 0; i < 4; i++)
        r[i] = below ? t[i] : difference[i];
}

/* Subtracts behind a branch, so the sum is live out of its block. */
static inline void reduce_by_branch(uint64_t *r, const uint64_t *t, const uint64_t *p) {
    int top = 3;
    while (top > 0 && t[top] == p[top])
        top--;
    if (t[4] || t[top] >= p[top])
        subtract_modulus(r, t, p, 4);
    else
        copy_limbs(r, t, 4);
}

/* Keeps its borrow in a signed accumulator, which ends as the mask. */
static inline void reduce_by_signed_borrow(uint64_t *r, const uint64_t *t, const uint64_t *p) {
    uint64_t difference[4];
    __int128 sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += (__int128)t[i] - p[i];
        difference[i] = (uint64_t)sum;
        sum >>= 64;
    }
    uint64_t below = (uint64_t)((sum + t[4]) >> 64);
    for (int i = 0; i < 4; i++)
        r[i] = (t[i] & below) | (difference[i] & ~below);
}

#define MULTIPLY(spelling)                                            \
    MARKED_AND_COPY(spelling, {                                       \
        uint64_t t[5];                                                \
        montgomery_unreduced(t, a, b, generic4, generic4_inverse, 4); \
        reduce_##spelling(r, t, generic4);                            \
    })

MULTIPLY(by_barrier)
MULTIPLY(by_adding_back)
MULTIPLY(by_ternary)
MULTIPLY(by_branch)
MULTIPLY(by_signed_borrow)

int main(void) {
    CHECK(by_barrier, montgomery_modulo(generic4, 4));
    CHECK(by_adding_back, montgomery_modulo(generic4, 4));
    CHECK(by_ternary, montgomery_modulo(generic4, 4));
    CHECK(by_branch, montgomery_modulo(generic4, 4));
    CHECK(by_signed_borrow, montgomery_modulo(generic4, 4));
    return 0;
}

/* { dg-final { scan-rewritten 5 adox } } */
