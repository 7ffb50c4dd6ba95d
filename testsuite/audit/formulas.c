/* A point formula: many field operations in one function. */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"

typedef uint64_t element[4];

static void multiply(element r, const element a, const element b) {
    montgomery(r, a, b, p256, p256_inverse, 4);
}

static void add(element r, const element a, const element b) {
    uint64_t sum[5];
    sum[4] = 0;
    for (int i = 0; i < 4; i++)
        sum[i] = add_carry(a[i], b[i], &sum[4]);
    subtract_if_not_below(r, sum, p256, 4);
}

static void subtract(element r, const element a, const element b) {
    uint64_t borrow = 0;
    for (int i = 0; i < 4; i++)
        r[i] = subtract_borrow(a[i], b[i], &borrow);
    uint64_t carry = 0;
    for (int i = 0; i < 4; i++)
        r[i] = add_carry(r[i], p256[i] & -borrow, &carry);
}

/* r = 2 p on P-256, in Jacobian coordinates. */
DUALCARRY void p256_double(element r[3], const element p[3]) {
    element delta;
    element gamma;
    element beta;
    element alpha;
    element t;
    multiply(delta, p[2], p[2]);
    multiply(gamma, p[1], p[1]);
    multiply(beta, p[0], gamma);
    subtract(t, p[0], delta);
    add(alpha, p[0], delta);
    multiply(t, t, alpha);
    add(alpha, t, t);
    add(alpha, alpha, t);

    add(t, p[1], p[2]);
    multiply(t, t, t);
    subtract(t, t, gamma);
    subtract(r[2], t, delta);

    add(beta, beta, beta);
    add(beta, beta, beta);
    multiply(t, alpha, alpha);
    subtract(t, t, beta);
    subtract(r[0], t, beta);

    subtract(t, beta, r[0]);
    multiply(t, alpha, t);
    add(gamma, gamma, gamma);
    multiply(gamma, gamma, gamma);
    add(gamma, gamma, gamma);
    subtract(r[1], t, gamma);
}
