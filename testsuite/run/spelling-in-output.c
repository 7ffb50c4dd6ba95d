/* Sums made straight in an output that may overlap the operands. Where it does not, they run as a
 * plain product; where it does, even by one word, they give what the source gives. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -ftrack-macro-expansion=0" } */
#include "../kernels/spellings/portable.h"
#include "check.h"

#define DEFINE(name)                                     \
    MARKED_AND_COPY(name##3, name##_product(r, a, b, 3)) \
    MARKED_AND_COPY(name##6, name##_product(r, a, b, 6))
/* clang-format off */
EACH_SPELLING_IN_OUTPUT(DEFINE)
/* { dg-message "rewritten: \[^;\n\]*(3x3|6x6) product" "" { target *-*-* } .-1 } */
/* clang-format on */

/* The result lies at every distance from each operand, from just before it to just behind it. */
static void compare_at_every_distance(const char *name, kernel *function, kernel *copy) {
    for (int i = 0; i < 4000; i++) {
        struct trial trial;
        start_trial(&trial, 0);
        trial.at =
            (struct placement){AT_B - 14 + i / 2 % 22, i % 2 ? AT_B : AT_R, i % 2 ? AT_R : AT_B};
        call_on(trial.after, function, &trial);
        call_on(trial.expected, copy, &trial);
        finish_trial(&trial, name);
    }
}

#define CHECK_SIZE(name, n)                                                 \
    CHECK_AGAINST_GMP(name##n, without_overlap(product_of(n, n, 2 * (n)))); \
    compare_at_every_distance(#name #n, name##n, name##n##_copy);
#define CHECK_SIZES(name) CHECK_SIZE(name, 3) CHECK_SIZE(name, 6)

int main(void) {
    EACH_SPELLING_IN_OUTPUT(CHECK_SIZES)
    return 0;
}

/* { dg-final { scan-rewritten 4 adox } } */
