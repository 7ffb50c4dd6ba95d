/* Nests that take their lengths in every way that a version must tell apart. Each is checked at all
 * lengths, so a version that served the wrong one would show. */
#include "../loops/check.h"

#ifdef __cplusplus
/* Its versions then belong to a comdat group. */
#define SUBJECT __attribute__((noinline, used)) inline
#else
#define SUBJECT __attribute__((noinline))
#endif
#define REFERENCE NO_DUALCARRY __attribute__((noipa))
#define BODY __attribute__((always_inline)) static inline

/* Defines `name`, and a row that calls it with `arguments`; and the same for a copy. */
#define NEST(name, parameters, arguments, ...)              \
    SUBJECT uint64_t name parameters {                      \
        __VA_ARGS__;                                        \
    }                                                       \
    REFERENCE uint64_t name##_kept parameters {             \
        __VA_ARGS__;                                        \
    }                                                       \
    REFERENCE uint64_t call_##name(ROW_PARAMETERS) {        \
        return name arguments;                              \
    }                                                       \
    REFERENCE uint64_t call_##name##_copy(ROW_PARAMETERS) { \
        return name##_kept arguments;                       \
    }

BODY void cross_products(uint64_t *r, const uint64_t *a, size_t n) {
    for (size_t i = 0; i < n; i++)
        r[n + i] = addmul_1(r + 2 * i, a + i, n - i, a[i]);
}

NEST(by_rows, (uint64_t * r, const uint64_t *a, const uint64_t *m, size_t n), (r, a, m, n),
     product_by_rows(r, a, m, n);
     return 0)
NEST(by_columns, (uint64_t * r, const uint64_t *a, const uint64_t *m, size_t n), (r, a, m, n),
     product_by_columns(r, a, m, n);
     return 0)
NEST(narrow, (uint64_t * r, const uint64_t *a, uint16_t n), (r, a, (uint16_t)n),
     cross_products(r, a, n);
     return 0)
NEST(on_stack, (uint64_t * r, const uint64_t *m, uint64_t b, int x, int y, int z, int n),
     (r, m, b, (int)b, (int)n, 4, (int)n),
     return reduce_by_rows(r, m, n, b) + (unsigned)(x ^ y ^ z))

/* The two are equal at some calls only. */
NEST(two_lengths, (uint64_t * r, const uint64_t *a, size_t n, const uint64_t *m, size_t rows),
     (r, a, n, m, b & 1 ? n : 2 * n / 3),
     for (size_t i = 0; i < rows; i++) r[n + i] = addmul_1(r + i, a, n, m[i]);
     return 0)

struct field {
    uint64_t inverse;
    uint32_t limbs, other;
};

static inline struct field *field_of(size_t n, uint64_t b) {
    static struct field field;
    field.inverse = b;
    field.limbs = (uint32_t)n;
    field.other = (uint32_t)b;
    return &field;
}

NEST(in_struct, (uint64_t * r, const uint64_t *m, const struct field *field),
     (r, m, field_of(n, b)),
     return reduce_by_rows(r, m, field->limbs, field->inverse) + field->other)

/* Its pointer comes on the stack, behind a struct that takes two registers. */
struct pair {
    uint64_t *r;
    const uint64_t *m;
};

static inline struct pair pair_of(uint64_t *r, const uint64_t *m) {
    struct pair pair = {r, m};
    return pair;
}

NEST(out_of_reach,
     (struct pair first, struct pair second, struct pair third, const struct field *field),
     (pair_of(r, a), pair_of(r, a), pair_of(r, m), field_of(n, b)),
     return reduce_by_rows(first.r, third.m, field->limbs, field->inverse) + (second.r == third.r))

/* The entry finds 4 there, whatever the length will be. */
NEST(overwritten, (uint64_t * r, const uint64_t *m, struct field *field, uint32_t *place, size_t n),
     (r, m, field_of(4, b), &field_of(4, b)->limbs, n), *place = (uint32_t)n;
     return reduce_by_rows(r, m, field->limbs, field->inverse))

/* The other bits may be secret, so nothing may branch on them. */
NEST(masked, (uint64_t * r, const uint64_t *a, const uint64_t *m, uint64_t word),
     (r, a, m, b << 16 | n), product_by_rows(r, a, m, word & 0xffff);
     return word)
NEST(truncated, (uint64_t * r, const uint64_t *a, const uint64_t *m, uint64_t word),
     (r, a, m, b << 32 | n), product_by_rows(r, a, m, (uint32_t)word);
     return word)

/* A library's rows: functions of their own, unrolled, with a loop for the remainder. */
uint64_t unrolled_row(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    uint64_t carry = 0;
    for (; n & ~(size_t)3; n -= 4, r += 4, a += 4)
        for (int i = 0; i < 4; i++)
            r[i] = multiply_add(a[i], b, r[i], &carry);
    for (; n; n--, r++, a++)
        *r = multiply_add(*a, b, *r, &carry);
    return carry;
}

NEST(through_calls, (uint64_t * r, const uint64_t *a, const uint64_t *m, size_t n), (r, a, m, n),
     for (size_t i = 0; i < n; i++) r[n + i] = unrolled_row(r + i, a, n, m[i]);
     return 0)

BODY void add_modulo(uint64_t *r, const uint64_t *a, const uint64_t *m, size_t n) {
    uint64_t sum[LONG], less[LONG], carry = 0, borrow = 0;
    EACH(sum[i] = add_carry(r[i], a[i], &carry))
    EACH(less[i] = subtract_borrow(sum[i], m[i], &borrow))
    uint64_t mask = -(uint64_t)(carry < borrow);
    EACH(r[i] = (sum[i] & mask) | (less[i] & ~mask))
}

NEST(modular_sum, (uint64_t * r, const uint64_t *a, const uint64_t *m, size_t n), (r, a, m, n),
     add_modulo(r, a, m, n);
     return 0)

#ifdef __cplusplus
#define CHECK_NEST(name, oracle) check_row({#name, call_##name, call_##name##_copy, oracle, 2, 0})
#else
#define CHECK_NEST(name, oracle) CHECK_WIDE(call_##name, oracle, 2, 0)
#endif

int use_adx;

int main(void) {
    use_adx = getenv("USE_ADX") != NULL;
    CHECK_NEST(by_rows, gmp_product);
    CHECK_NEST(by_columns, gmp_product);
    CHECK_NEST(narrow, NULL);
    CHECK_NEST(on_stack, NULL);
    CHECK_NEST(two_lengths, NULL);
    CHECK_NEST(in_struct, NULL);
    CHECK_NEST(out_of_reach, NULL);
    CHECK_NEST(overwritten, NULL);
    CHECK_NEST(masked, NULL);
    CHECK_NEST(truncated, NULL);
    CHECK_NEST(through_calls, NULL);
    CHECK_NEST(modular_sum, NULL);
    return 0;
}
