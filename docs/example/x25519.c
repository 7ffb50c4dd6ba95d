/* Runs the ladder over the scalar's bits, and divides x by z. */
#include "x25519.h"

#include <string.h>

#include "ladder.h"

/* r = a^(2^squarings) * b. */
static void square_and_mul(fe r, const fe a, int squarings, const fe b) {
    fe power;
    memcpy(power, a, sizeof power);
    for (int i = 0; i < squarings; i++)
        fe_square(power, power);
    fe_mul(r, power, b);
}

/* r = z^(p - 2). In binary that exponent is 250 ones and 01011, and onesN is z^(2^N - 1). */
static void invert(fe r, const fe z) {
    fe ones2, ones5, ones10, ones50, t;
    square_and_mul(ones2, z, 1, z);
    square_and_mul(t, ones2, 2, ones2);
    square_and_mul(ones5, t, 1, z);
    square_and_mul(ones10, ones5, 5, ones5);
    square_and_mul(t, ones10, 10, ones10);
    square_and_mul(t, t, 20, t);
    square_and_mul(ones50, t, 10, ones10);
    square_and_mul(t, ones50, 50, ones50);
    square_and_mul(t, t, 100, t);
    square_and_mul(t, t, 50, ones50);
    square_and_mul(t, t, 2, z);
    square_and_mul(r, t, 3, ones2);
}

void x25519(uint8_t result[32], const uint8_t scalar[32], const uint8_t point[32]) {
    uint8_t clamped[32];
    memcpy(clamped, scalar, sizeof clamped);
    clamped[0] &= 0xf8;
    clamped[31] |= 0x40;

    struct ladder state = {.x2 = {1}, .z3 = {1}};
    fe_from_bytes(state.x1, point);
    fe_from_bytes(state.x3, point);
    /* The last bit is zero, so the points end in their own places. */
    uint64_t previous = 0;
    for (int i = 254; i >= 0; i--) {
        uint64_t bit = clamped[i / 8] >> i % 8 & 1;
        ladder_step(&state, bit ^ previous);
        previous = bit;
    }

    fe x;
    invert(x, state.z2);
    fe_mul(x, x, state.x2);
    fe_to_bytes(result, x);
}
