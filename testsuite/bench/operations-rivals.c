/* Hand assembly for the whole operations. OpenSSL's is always there; s2n-bignum's and blst's take
 * part if RIVALS links them in. */
#include <string.h>

#include "../kernels/moduli.h"
#include "operations.h"

typedef void unary_function(uint64_t *r, const uint64_t *a);

void OPENSSL_cpuid_setup(void);
timing_function ecp_nistz256_add, ecp_nistz256_sub, ecp_nistz256_point_double,
    ecp_nistz256_point_add, ecp_nistz256_point_add_affine, x25519_fe64_add, x25519_fe64_sub,
    x25519_fe64_mul;
unary_function x25519_fe64_sqr, x25519_fe64_mul121666;

__attribute__((weak)) timing_function bignum_add_p256, bignum_sub_p256, bignum_add_p384,
    bignum_sub_p384, p256_montjdouble, p256_montjadd, p256_montjmixadd, p384_montjdouble;

BIND(add_mod_384, BINARY_MODULO)
BIND(sub_mod_384, BINARY_MODULO)
BIND(mulx_mont_384x, BINARY_MONTGOMERY)
BIND(sqrx_mont_384x, UNARY_MONTGOMERY)

/* OpenSSL has assembly only for the field, and calls it from a loop in C. */
static void openssl_ladder_step(uint64_t *r, const uint64_t *state, const uint64_t *base) {
    uint64_t *x2 = r;
    uint64_t *z2 = r + 4;
    uint64_t *x3 = r + 8;
    uint64_t *z3 = r + 12;
    uint64_t s[4];
    uint64_t t[4];

    uint64_t swap = -(base[4] & 1);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        uint64_t first = state[i];
        uint64_t second = state[8 + i];
        uint64_t change = (first ^ second) & swap;
        r[i] = first ^ change;
        r[8 + i] = second ^ change;
    }

    x25519_fe64_sub(s, x3, z3);
    x25519_fe64_sub(t, x2, z2);
    x25519_fe64_add(x2, x2, z2);
    x25519_fe64_add(z2, x3, z3);
    x25519_fe64_mul(z3, x2, s);
    x25519_fe64_mul(z2, z2, t);
    x25519_fe64_sqr(s, t);
    x25519_fe64_sqr(t, x2);

    x25519_fe64_add(x3, z3, z2);
    x25519_fe64_sub(z2, z3, z2);
    x25519_fe64_mul(x2, t, s);
    x25519_fe64_sub(t, t, s);
    x25519_fe64_sqr(z2, z2);
    x25519_fe64_mul121666(z3, t);
    x25519_fe64_sqr(x3, x3);
    x25519_fe64_add(s, s, z3);
    x25519_fe64_mul(z3, base, z2);
    x25519_fe64_mul(z2, t, s);
}

int find_assemblies(const char *operation, struct implementation found[MAX_ASSEMBLIES]) {
    const struct {
        const char *operation;
        struct implementation assembly;
    } all[] = {
        {"p256_add", {"OpenSSL", ecp_nistz256_add, false}},
        {"p256_sub", {"OpenSSL", ecp_nistz256_sub, false}},
        {"p256_point_double", {"OpenSSL", ecp_nistz256_point_double, false}},
        {"p256_point_add", {"OpenSSL", ecp_nistz256_point_add, false}},
        {"p256_point_mixed", {"OpenSSL", ecp_nistz256_point_add_affine, false}},
        {"x25519_step", {"OpenSSL", openssl_ladder_step, false}},
        {"p256_add", {"s2n-bignum", bignum_add_p256, false}},
        {"p256_sub", {"s2n-bignum", bignum_sub_p256, false}},
        {"p384_add", {"s2n-bignum", bignum_add_p384, false}},
        {"p384_sub", {"s2n-bignum", bignum_sub_p384, false}},
        {"p256_point_double", {"s2n-bignum", p256_montjdouble, false}},
        {"p256_point_add", {"s2n-bignum", p256_montjadd, true}},
        {"p256_point_mixed", {"s2n-bignum", p256_montjmixadd, true}},
        {"p384_point_double", {"s2n-bignum", p384_montjdouble, false}},
        {"mod384_add", {"blst", ENTRY(add_mod_384, &bls381_field), false}},
        {"mod384_sub", {"blst", ENTRY(sub_mod_384, &bls381_field), false}},
        {"fp2_mul", {"blst", ENTRY(mulx_mont_384x, &bls381_field), false}},
        {"fp2_sqr", {"blst", ENTRY(sqrx_mont_384x, &bls381_field), false}},
    };
    OPENSSL_cpuid_setup(); /* Without it, OpenSSL takes its path for processors that lack ADX. */
    int count = 0;
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        if (all[i].assembly.function && strcmp(all[i].operation, operation) == 0)
            found[count++] = all[i].assembly;
    return count;
}
