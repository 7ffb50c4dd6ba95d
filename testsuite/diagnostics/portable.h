/* Arithmetic with no wide type and no comparison: products of halves, and carries from top bits. */
#include <stdint.h>

enum {
    LIMBS = 7
};

static inline uint64_t is_below(uint64_t x, uint64_t y) {
    return (x ^ ((x ^ y) | ((x - y) ^ y))) >> 63;
}

static inline uint64_t add(uint64_t a, uint64_t b, uint64_t *carry) {
    const uint64_t first = a + *carry, sum = first + b;
    *carry = is_below(first, *carry) | is_below(sum, first);
    return sum;
}

void word_product(uint64_t a, uint64_t b, uint64_t *r) {
    const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    const uint64_t low = a0 * b0, left = a1 * b0, right = a0 * b1;
    const uint64_t middle = (low >> 32) + (uint32_t)left + (uint32_t)right;
    r[0] = (uint32_t)low | middle << 32;
    r[1] = a1 * b1 + (left >> 32) + (right >> 32) + (middle >> 32);
}

void product(uint64_t *restrict r, const uint64_t *a, const uint64_t *b) {
    uint64_t low = 0, middle = 0, high = 0;
    for (int column = 0; column < 2 * LIMBS; column++) {
        for (int i = 0; i < LIMBS; i++) {
            if (column < i || column - i >= LIMBS)
                continue;
            uint64_t words[2], carry = 0;
            word_product(a[i], b[column - i], words);
            low = add(words[0], low, &carry);
            middle = add(words[1], middle, &carry);
            high += carry;
        }
        r[column] = low;
        low = middle, middle = high, high = 0;
    }
}

void subtract(uint64_t *restrict r, const uint64_t *a, const uint64_t *b) {
    static const uint64_t modulus[LIMBS] = {
        0x9e3779b97f4a7c15, 0xf39cc0605cedc834, 0x1082276bf3a27251, 0xf86c6a11d0c18e95,
        0x2767f0b153d27b7f, 0x0347045b5bf1827f, 0x01886f0928403002};
    uint64_t borrow = 0, carry = 0;
    for (int i = 0; i < LIMBS; i++) {
        const uint64_t first = a[i] - b[i];
        r[i] = first - borrow;
        borrow = is_below(a[i], b[i]) | is_below(first, borrow);
    }
    for (int i = 0; i < LIMBS; i++)
        r[i] = add(r[i], modulus[i] & -borrow, &carry);
}
