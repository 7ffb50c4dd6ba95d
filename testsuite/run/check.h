/* Checks a function against GMP, or against an unmarked copy of its body, on seeded operands and
 * with its result apart from, on top of, and a word to either side of each operand.
 * The first mismatch is printed and ends the test. Also compiles as C++. */
#ifndef RUN_CHECK_H
#define RUN_CHECK_H

#include <dualcarry.h>
#include <gmp.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../kernels/words.h"
#include "../lib/operands.h"

typedef void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b);

/* Defines the marked kernel `name` and the unmarked `name_copy`, both with the given body. */
#define MARKED_AND_COPY(name, ...)                                                               \
    DUALCARRY void name(uint64_t *r, const uint64_t *a, const uint64_t *b) {                     \
        __VA_ARGS__;                                                                             \
    }                                                                                            \
    __attribute__((noipa)) void name##_copy(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        __VA_ARGS__;                                                                             \
    }

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)

static inline void require(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        printf("%s:%d: not true: %s\n", file, line, condition);
        exit(EXIT_FAILURE);
    }
}

/* Operands and results lie in one array, so that a stray store shows. */
enum {
    AT_A = 2,
    AT_B = 40,
    AT_R = 78,
    MEMORY_WORDS = 116,
    TRIALS = 20000
};

struct placement {
    int r, a, b;
};

/* In the first APART placements the result overlaps no operand. */
enum {
    APART = 2,
    PLACEMENTS = 9
};
static const struct placement placements[PLACEMENTS] = {
    {AT_R, AT_A, AT_B},     {AT_R, AT_A, AT_A},     {AT_A, AT_A, AT_B},
    {AT_B, AT_A, AT_B},     {AT_A, AT_A, AT_A},     {AT_A - 1, AT_A, AT_B},
    {AT_A + 1, AT_A, AT_B}, {AT_B - 1, AT_A, AT_B}, {AT_B + 1, AT_A, AT_B},
};

struct trial {
    struct placement at;
    uint64_t before[MEMORY_WORDS], after[MEMORY_WORDS], expected[MEMORY_WORDS];
};

static inline void start_trial(struct trial *trial, int placement) {
    trial->at = placements[placement];
    fill_operand(trial->before, AT_B);
    fill_operand(trial->before + AT_B, MEMORY_WORDS - AT_B);
}

static inline void call_on(uint64_t *memory, kernel *function, const struct trial *trial) {
    /* The call must reach the function's own code, not a copy inlined here. */
    kernel *volatile opaque = function;
    memcpy(memory, trial->before, sizeof trial->before);
    opaque(memory + trial->at.r, memory + trial->at.a, memory + trial->at.b);
}

static inline void finish_trial(const struct trial *trial, const char *name) {
    if (memcmp(trial->after, trial->expected, sizeof trial->after) == 0)
        return;
    printf("%s is wrong with r at word %d, a at %d and b at %d\nword %-16s %-16s expected\n", name,
           trial->at.r, trial->at.a, trial->at.b, "before", "after");
    for (int i = 0; i < MEMORY_WORDS; i++)
        printf("%4d %016" PRIx64 " %016" PRIx64 " %016" PRIx64 "%s\n", i, trial->before[i],
               trial->after[i], trial->expected[i],
               trial->after[i] == trial->expected[i] ? "" : " <-");
    exit(EXIT_FAILURE);
}

/* On any words at all, even those for which the source is wrong as mathematics. */
static inline void compare_with_copy(const char *name, kernel *function, kernel *copy) {
    for (int i = 0; i < TRIALS; i++) {
        struct trial trial;
        start_trial(&trial, i % PLACEMENTS);
        call_on(trial.after, function, &trial);
        call_on(trial.expected, copy, &trial);
        finish_trial(&trial, name);
    }
}

#define CHECK_AGAINST_COPY(name) compare_with_copy(#name, name, name##_copy)

enum meaning {
    PRODUCT,    /* a * b, cut to the size of the result */
    MONTGOMERY, /* a * b / 2^(64n) mod p, for operands below p */
    CONGRUENT,  /* anything congruent to a * b modulo p */
};

struct contract {
    enum meaning meaning;
    int r_limbs, a_limbs, b_limbs; /* With no limbs of b, the function squares a. */
    const uint64_t *p;
    int p_limbs;
    int radix_bits, limb_bits; /* A limb's weight, and its bound in operands and results. */
    int placements, trials;
};

static inline void read_number(mpz_t number, const uint64_t *limbs, int count, int radix_bits) {
    mpz_set_ui(number, 0);
    for (int i = count - 1; i >= 0; i--) {
        mpz_mul_2exp(number, number, radix_bits);
        mpz_add_ui(number, number, limbs[i]);
    }
}

static inline void write_number(uint64_t *limbs, int count, const mpz_t number) {
    for (int i = 0; i < count; i++)
        limbs[i] = mpz_getlimbn(number, i);
}

/* Brings an operand within the contract, and reads it. */
static inline void admit_operand(mpz_t number, uint64_t *limbs, int count,
                                 const struct contract *contract, const mpz_t p) {
    for (int i = 0; i < count; i++)
        limbs[i] &= UINT64_MAX >> (64 - contract->limb_bits);
    read_number(number, limbs, count, contract->radix_bits);
    if (contract->meaning == MONTGOMERY && mpz_cmp(number, p) >= 0) {
        /* Complementing sends all ones to p - 1, and keeps other patterns just below p. */
        mpz_com(number, number);
        mpz_fdiv_r_2exp(number, number, 64 * (mp_bitcnt_t)count);
        mpz_com(number, number);
        mpz_mod(number, number, p);
        write_number(limbs, count, number);
    }
}

static inline bool is_congruent(const uint64_t *r, const mpz_t product,
                                const struct contract *contract, const mpz_t p) {
    mpz_t number;
    mpz_init(number);
    read_number(number, r, contract->r_limbs, contract->radix_bits);
    bool valid = mpz_congruent_p(number, product, p);
    mpz_clear(number);
    for (int i = 0; i < contract->r_limbs; i++)
        valid = valid && r[i] <= UINT64_MAX >> (64 - contract->limb_bits);
    return valid;
}

static inline void compare_with_gmp(const char *name, kernel *function, struct contract contract) {
    mpz_t a, b, p, product, unscale;
    mpz_inits(a, b, p, product, unscale, NULL);
    read_number(p, contract.p, contract.p_limbs, 64);
    if (contract.meaning == MONTGOMERY) {
        mpz_setbit(unscale, 64 * (mp_bitcnt_t)contract.p_limbs);
        REQUIRE(mpz_invert(unscale, unscale, p));
    }

    for (int i = 0; i < contract.trials; i++) {
        struct trial trial;
        start_trial(&trial, i % contract.placements);
        admit_operand(a, trial.before + trial.at.a, contract.a_limbs, &contract, p);
        admit_operand(b, trial.before + trial.at.b, contract.b_limbs, &contract, p);
        call_on(trial.after, function, &trial);

        mpz_mul(product, a, contract.b_limbs ? b : a);
        if (contract.meaning == MONTGOMERY)
            mpz_mul(product, product, unscale);
        if (contract.meaning != PRODUCT)
            mpz_mod(product, product, p);

        const uint64_t *r = trial.after + trial.at.r;
        memcpy(trial.expected, trial.before, sizeof trial.before);
        if (contract.meaning == CONGRUENT && is_congruent(r, product, &contract, p))
            copy_limbs(trial.expected + trial.at.r, r, contract.r_limbs);
        else
            write_number(trial.expected + trial.at.r, contract.r_limbs, product);
        finish_trial(&trial, name);
    }
    mpz_clears(a, b, p, product, unscale, NULL);
}

static inline struct contract product_of(int a_limbs, int b_limbs, int r_limbs) {
    struct contract contract = {PRODUCT, r_limbs, a_limbs, b_limbs,    NULL,
                                0,       64,      64,      PLACEMENTS, TRIALS};
    return contract;
}

static inline struct contract square_of(int limbs) {
    return product_of(limbs, 0, 2 * limbs);
}

static inline struct contract montgomery_modulo(const uint64_t *p, int limbs) {
    struct contract contract = {MONTGOMERY, limbs, limbs, limbs,      p,
                                limbs,      64,    64,    PLACEMENTS, TRIALS};
    return contract;
}

/* For a p of four words. */
static inline struct contract congruent_modulo(const uint64_t *p, int limbs, int radix_bits,
                                               int limb_bits) {
    struct contract contract = {CONGRUENT, limbs,      limbs,     limbs,      p,
                                4,         radix_bits, limb_bits, PLACEMENTS, TRIALS};
    return contract;
}

static inline struct contract without_overlap(struct contract contract) {
    contract.placements = APART;
    return contract;
}

#define CHECK_AGAINST_GMP(name, contract) compare_with_gmp(#name, name, contract)
#define CHECK(name, contract) (CHECK_AGAINST_GMP(name, contract), CHECK_AGAINST_COPY(name))

#endif
