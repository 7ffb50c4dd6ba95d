/* Checks an implementation of a whole operation against GMP, or else against OpenSSL. The formulas
 * are identities of polynomials, so the points need not lie on the curve. */
#include <string.h>

#include "../kernels/moduli.h"
#include "../lib/operands.h"
#include "operations.h"

enum {
    TRIALS = 4000
};

const struct field p256_field = {4, p256, false};
const struct field p384_field = {6, p384, false};
const struct field bls381_field = {6, bls381, false};
const struct field x25519_field = {4, p25519, true};
const struct field integers256 = {4, NULL, true};
const struct field integers512 = {8, NULL, true};

int model_add(mpz_t *r, mpz_t *a, mpz_t *b, int limbs) {
    mpz_add(r[0], a[0], b[0]);
    return limbs + 1;
}

int model_subtract(mpz_t *r, mpz_t *a, mpz_t *b, int limbs) {
    mpz_sub(r[0], a[0], b[0]);
    return limbs;
}

int model_less(mpz_t *r, mpz_t *a, mpz_t *b, int limbs) {
    (void)limbs;
    mpz_set_ui(r[0], mpz_cmp(a[0], b[0]) < 0);
    return 1;
}

/* With m = 3 (x^2 - z^4) and s = 4 x y^2: x' = m^2 - 2 s, y' = m (s - x') - 8 y^4, z' = 2 y z. */
int model_double(mpz_t *r, mpz_t *a, mpz_t *b, int limbs) {
    (void)b;
    mpz_t m;
    mpz_t s;
    mpz_inits(m, s, NULL);
    mpz_pow_ui(m, a[2], 4);
    mpz_submul(m, a[0], a[0]);
    mpz_mul_si(m, m, -3);
    mpz_mul(s, a[1], a[1]);
    mpz_mul(s, s, a[0]);
    mpz_mul_ui(s, s, 4);

    mpz_mul(r[0], m, m);
    mpz_submul_ui(r[0], s, 2);
    mpz_sub(s, s, r[0]);
    mpz_pow_ui(r[1], a[1], 4);
    mpz_mul_si(r[1], r[1], -8);
    mpz_addmul(r[1], m, s);
    mpz_mul(r[2], a[1], a[2]);
    mpz_mul_ui(r[2], r[2], 2);
    mpz_clears(m, s, NULL);
    return 3 * limbs;
}

int model_fp2_multiply(mpz_t *r, mpz_t *a, mpz_t *b, int limbs) {
    mpz_mul(r[0], a[0], b[0]);
    mpz_submul(r[0], a[1], b[1]);
    mpz_mul(r[1], a[0], b[1]);
    mpz_addmul(r[1], a[1], b[0]);
    return 2 * limbs;
}

int model_fp2_square(mpz_t *r, mpz_t *a, mpz_t *b, int limbs) {
    (void)b;
    return model_fp2_multiply(r, a, a, limbs);
}

static void load(mpz_t value, const uint64_t *words, int count) {
    mpz_import(value, (size_t)count, -1, sizeof *words, 0, 0, words);
}

static void store(uint64_t *words, int count, const mpz_t value) {
    for (int i = 0; i < count; i++)
        words[i] = mpz_getlimbn(value, i);
}

static void reduce(const struct operation *operation, uint64_t *words) {
    const struct field *field = operation->field;
    uint64_t quotient;
    for (int i = 0; field->modulus && i < operation->elements; i++, words += field->limbs)
        mpn_tdiv_qr(&quotient, words, 0, words, field->limbs, field->modulus, field->limbs);
}

/* Returns the number of words in the result. */
static int run_model(const struct operation *operation, uint64_t *result, const uint64_t *first,
                     const uint64_t *second) {
    const struct field *field = operation->field;
    int limbs = field->limbs;
    mpz_t r[MAX_ELEMENTS];
    mpz_t a[MAX_ELEMENTS];
    mpz_t b[MAX_ELEMENTS];
    mpz_t p;
    mpz_t scale;
    mpz_init(p);
    mpz_init_set_ui(scale, 1);
    if (field->modulus) {
        load(p, field->modulus, limbs);
        mpz_mul_2exp(scale, scale, 64UL * limbs);
        mpz_invert(scale, scale, p);
    }
    for (int i = 0; i < MAX_ELEMENTS; i++) {
        mpz_inits(r[i], a[i], b[i], NULL);
        load(a[i], first + i * limbs, limbs);
        load(b[i], second + i * limbs, limbs);
        mpz_mul(a[i], a[i], scale);
        mpz_mul(b[i], b[i], scale);
    }

    int words = operation->model(r, a, b, limbs);
    if (field->modulus) {
        words = operation->elements * limbs;
        for (int i = 0; i < operation->elements; i++) {
            mpz_mul_2exp(r[i], r[i], 64UL * limbs);
            mpz_mod(r[i], r[i], p);
            store(result + i * limbs, limbs, r[i]);
        }
    } else {
        store(result, words, r[0]);
    }

    for (int i = 0; i < MAX_ELEMENTS; i++)
        mpz_clears(r[i], a[i], b[i], NULL);
    mpz_clears(p, scale, NULL);
    return words;
}

static int expect(const struct operation *operation, uint64_t *r, const uint64_t *a,
                  const uint64_t *b) {
    if (operation->model)
        return run_model(operation, r, a, b);
    struct implementation assemblies[MAX_ASSEMBLIES];
    find_assemblies(operation->name, assemblies);
    assemblies[0].function(r, a, b);
    reduce(operation, r);
    return operation->elements * operation->field->limbs;
}

void draw_operands(const struct operation *operation, uint64_t *a, uint64_t *b) {
    for (int i = 0; i < TIMING_MAX_WORDS; i++) {
        a[i] = random_word();
        b[i] = random_word();
    }
    reduce(operation, a);
    reduce(operation, b);
}

/* Zeros give the points at infinity. */
static void draw_hard_operand(const struct operation *operation, uint64_t *words) {
    const struct field *field = operation->field;
    size_t size = (size_t)field->limbs * sizeof *words;
    for (int i = 0; i < operation->elements; i++) {
        uint64_t *element = words + i * field->limbs;
        uint64_t kind = random_word() % 8;
        fill_operand(element, field->limbs);
        if (kind == 0)
            memset(element, 0, size);
        if (kind == 1 && field->modulus)
            mpn_sub_1(element, field->modulus, field->limbs, 1 + random_word() % 2);
    }
    if (!field->is_loose)
        reduce(operation, words);
}

static bool matches(const struct operation *operation, uint64_t *result, const uint64_t *expected,
                    int words) {
    if (operation->field->is_loose)
        reduce(operation, result);
    return memcmp(result, expected, (size_t)words * sizeof *result) == 0;
}

bool is_correct(const struct operation *operation, const struct implementation *implementation,
                bool in_place) {
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t a[TIMING_MAX_WORDS];
        uint64_t b[TIMING_MAX_WORDS];
        uint64_t expected[TIMING_MAX_WORDS];
        uint64_t result[TIMING_MAX_WORDS] = {0};
        draw_operands(operation, a, b);
        if (!implementation->is_partial) {
            draw_hard_operand(operation, a);
            draw_hard_operand(operation, b);
            if (trial % 16 == 0)
                memcpy(b, a, sizeof a);
        }
        int words = expect(operation, expected, a, b);
        implementation->function(result, a, b);
        if (!matches(operation, result, expected, words))
            return false;
        if (in_place) {
            implementation->function(a, a, b);
            if (!matches(operation, a, expected, words))
                return false;
        }
    }
    return true;
}
