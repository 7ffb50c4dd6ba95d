/* One marked function for each way in which new code meets the frame, the ABI and the linker. */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"
#include "kernels.h"

#ifndef CONVENTION
#define CONVENTION
#endif
#define KERNEL DUALCARRY CONVENTION __attribute__((noipa))

uint64_t exported_modulus[3];
static uint64_t inverse;

void set_modulus(const uint64_t *p, uint64_t its_inverse) {
    copy_limbs(exported_modulus, p, 3);
    inverse = its_inverse;
}

KERNEL void with_spills(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 14, b, 2);
}

KERNEL void with_constants(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, generic3, generic3_inverse, 3);
}

KERNEL void with_globals(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    montgomery(r, a, b, exported_modulus, inverse, 3);
}

KERNEL void with_stack_arguments(uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t b0,
                                 uint64_t b1, uint64_t b2, uint64_t *r) {
    const uint64_t a[4] = {a0, a1, a2, a3};
    const uint64_t b[3] = {b0, b1, b2};
    product(r, a, 4, b, 3);
}

__attribute__((noipa)) static void move(uint64_t *to, const uint64_t *from, int count) {
    copy_limbs(to, from, count);
}

KERNEL void between_calls(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t x[3];
    uint64_t t[6];
    move(x, a, 3);
    product(t, x, 3, b, 3);
    move(r, t, 6);
}

#define CALLER(name, ...)                                                 \
    void call_##name(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        name(__VA_ARGS__);                                                \
    }

CALLER(with_spills, r, a, b)
CALLER(with_constants, r, a, b)
CALLER(with_globals, r, a, b)
CALLER(with_stack_arguments, a[0], a[1], a[2], a[3], b[0], b[1], b[2], r)
CALLER(between_calls, r, a, b)
