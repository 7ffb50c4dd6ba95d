/* One function for each kind of page. browse.js knows the marked lines. */
#include <dualcarry.h>

#include "../kernels/moduli.h"
#include "../kernels/montgomery.h"
#include "../kernels/product.h"

void trace(const char *text);

DUALCARRY void whole(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    /* </script><img src=x onerror="document.title='markup'"> <!-- &amp; "\ é */
    montgomery(r, a, b, generic4, generic4_inverse, 4);
}

DUALCARRY void parts(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 4, b, 4);
    trace("between");                    /* the call */
    r[9] = (uint128_t)a[0] * b[1] >> 64; /* too small */
}

DUALCARRY void stopped(uint64_t *r, const volatile uint64_t *a) {
    r[0] = (uint128_t)r[0] * r[1] >> 64;
    r[1] = (uint128_t)r[0] * a[0] >> 64; /* the obstacle */
}

DUALCARRY void unprepared(uint64_t *r, const uint64_t *a) {
    r[0] = a[0] + a[1];
}

DUALCARRY uint64_t looping(uint64_t *r, const uint64_t *a, int n, uint64_t b) {
    return add_row(r, a, n, b);
}

DUALCARRY uint64_t wayward(uint64_t *r, const uint64_t *a, uint64_t b) {
    uint64_t carry = 0;
    for (int i = 0; a[i]; i++) /* uncounted */
        r[i] = multiply_add(a[i], b, r[i], &carry);
    return carry;
}
