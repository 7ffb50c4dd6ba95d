/* The whole operations: what they work on, who implements them, and how they are checked. */
#ifndef BENCH_OPERATIONS_H
#define BENCH_OPERATIONS_H

#include <gmp.h>

#include "operations-signatures.h"
#include "timing.h"

enum {
    MAX_ELEMENTS = 4,
    MAX_ASSEMBLIES = 2
};

struct field {
    int limbs;
    const uint64_t *modulus; /* NULL for plain integers */
    bool is_loose; /* any words are an element; otherwise it is reduced, times 2^(64 limbs) */
};

extern const struct field p256_field, p384_field, bls381_field, x25519_field, integers256,
    integers512;

/* An operation on GMP's integers. Returns how many words of the result it defines. */
typedef int model_function(mpz_t *r, mpz_t *a, mpz_t *b, int limbs);
model_function model_add, model_subtract, model_less, model_double, model_fp2_multiply,
    model_fp2_square;

struct implementation {
    const char *author;
    timing_function *function;
    bool is_partial; /* wrong for equal points or at infinity */
};

struct operation {
    const char *name;
    const struct field *field;
    int elements;
    model_function *model; /* if NULL, OpenSSL's assembly defines the operation */
};

/* Stores the assembly that is linked in, OpenSSL's first, and returns the count. */
int find_assemblies(const char *operation, struct implementation found[MAX_ASSEMBLIES]);

/* Uniform valid operands, each of TIMING_MAX_WORDS. */
void draw_operands(const struct operation *operation, uint64_t *a, uint64_t *b);

/* `in_place` also stores the result over the first operand. */
bool is_correct(const struct operation *operation, const struct implementation *implementation,
                bool in_place);

/* Defines the timing_function bound_NAME, which passes on BLS12-381's modulus if NAME takes one.
 * NAME is weak, since a build has only the operations and the libraries that were asked for. */
#define BIND(name, signature)                                                     \
    __attribute__((weak)) void name(signature##_PARAMETERS);                      \
    static void bound_##name(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        (void)b;                                                                  \
        name(signature##_ARGUMENTS(bls381, bls381_inverse));                      \
    }

typedef void any_function(void);

/* NAME as a timing_function, or NULL. The stub would be a tenth of an addition, so it is used only
 * where there is a modulus to pass, and there by every contender. */
#define ENTRY(name, field) entry_for((any_function *)(name), bound_##name, field)

static inline timing_function *entry_for(any_function *function, timing_function *bound,
                                         const struct field *field) {
    return function && field == &bls381_field ? bound : (timing_function *)function;
}

#endif
