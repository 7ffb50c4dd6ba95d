/* OpenSSL's functions are internal, and only its static library shows them. */
#include "rivals.h"

#include <gmp.h>

#include "contest.h"

void OPENSSL_cpuid_setup(void);
timing_function ecp_nistz256_mul_mont, ecp_nistz256_sqr_mont, ecp_nistz256_ord_mul_mont,
    x25519_fe64_mul, x25519_fe51_mul;

static void gmp_mul8(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    mpn_mul_n(r, a, b, 8);
}

static void gmp_sqr8(uint64_t *r, const uint64_t *a, const uint64_t *unused) {
    (void)unused;
    mpn_sqr(r, a, 8);
}

static const char curve25519[] = "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed";

static const struct rival rivals[] = {
    {"p256", "OpenSSL", ecp_nistz256_mul_mont, 64, true, NULL},
    {"p256_square", "OpenSSL", ecp_nistz256_sqr_mont, 64, true, NULL},
    {"p256_order", "OpenSSL", ecp_nistz256_ord_mul_mont, 64, true, NULL},
    {"solinas4", "OpenSSL", x25519_fe64_mul, 64, true, curve25519},
    {"unsaturated51", "OpenSSL", x25519_fe51_mul, 51, true, curve25519},
    {"mul_direct8", "GMP", gmp_mul8, 64, false, NULL},
    {"sqr8", "GMP", gmp_sqr8, 64, false, NULL},
};

const struct rival *find_rival(const char *kernel) {
    OPENSSL_cpuid_setup(); /* Without it, OpenSSL takes its path for processors that lack ADX. */
    for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++)
        if (strcmp(rivals[i].kernel, kernel) == 0)
            return &rivals[i];
    return NULL;
}

static void fill_reduced(uint64_t *operand, int words, int radix_bits) {
    fill_operand(operand, words);
    for (int i = 0; i < words; i++)
        operand[i] &= UINT64_MAX >> (64 - radix_bits);
    operand[words - 1] >>= 1;
}

static bool are_congruent(const struct rival *rival, const uint64_t *first, const uint64_t *second,
                          int words) {
    mpz_t difference;
    mpz_t modulus;
    mpz_init(difference);
    mpz_init_set_str(modulus, rival->modulus, 16);
    for (int i = words - 1; i >= 0; i--) {
        mpz_mul_2exp(difference, difference, (mp_bitcnt_t)rival->radix_bits);
        mpz_add_ui(difference, difference, first[i]);
        mpz_sub_ui(difference, difference, second[i]);
    }
    bool divides = mpz_divisible_p(difference, modulus);
    mpz_clears(difference, modulus, NULL);
    return divides;
}

bool rival_agrees(const struct rival *rival, timing_function *reference, int words) {
    for (int trial = 0; trial < AGREEMENT_TRIALS; trial++) {
        uint64_t a[TIMING_MAX_WORDS];
        uint64_t b[TIMING_MAX_WORDS];
        uint64_t results[2][TIMING_MAX_WORDS] = {{0}};
        fill_reduced(a, words, rival->radix_bits);
        fill_reduced(b, words, rival->radix_bits);
        rival->function(results[0], a, b);
        reference(results[1], a, b);
        if (rival->modulus ? !are_congruent(rival, results[0], results[1], words)
                           : memcmp(results[0], results[1], sizeof results[0]) != 0)
            return false;
    }
    return true;
}
