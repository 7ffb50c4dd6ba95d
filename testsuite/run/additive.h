/* Defines the operations of kernels/additive.h in the spelling SPELLING, each marked and with an
 * unmarked copy, and a function that compares them. A modulus is a constant, or the words at b
 * + 16. A marked function that is kept gives a warning, which fails the test. */
#include "../kernels/moduli.h"
#include "../kernels/spellings/carries.h"
#include "check.h"

#ifndef RUN_ADDITIVE_H
#define RUN_ADDITIVE_H

#define JOINED(a, b) a##_##b
#define JOIN(a, b) JOINED(a, b)
#define DEFINE_AS(name, ...) MARKED_AND_COPY(name, __VA_ARGS__)
#define CHECK_AS(name) CHECK_AGAINST_COPY(name)

#define DEFINE_OPERATION(operation, p, n) \
    DEFINE_AS(JOIN(SPELLING, operation##n), JOIN(SPELLING, operation)(r, a, b, p, n))
#define CHECK_OPERATION(operation, p, n) CHECK_AS(JOIN(SPELLING, operation##n));

/* clang-format off */
#define EACH_OPERATION(X) \
    X(add_carrying, NULL, 6) X(subtract_borrowing, NULL, 6) X(below, NULL, 6) \
    X(modular_add, b + 16, 4) X(modular_add, p384, 6) X(modular_add_by_logic, generic4, 4) \
    X(modular_add_by_difference, p256, 4) X(modular_add_and_back, b + 16, 4) \
    X(modular_subtract, p256, 4) X(modular_subtract, b + 16, 6) \
    X(modular_subtract_by_choice, generic4, 4) X(modular_negate_unless_zero, b + 16, 6) \
    X(modular_add_by_branch, b + 16, 4) X(modular_negate, generic4, 4) \
    X(modular_double, p256, 4) X(modular_double_by_shifts, generic6, 6) \
    X(modular_halve, generic6, 6) X(double_width_add, p256, 4) \
    X(double_width_subtract, b + 16, 4) X(several_chains, b + 16, 4) X(several_steps, p256, 4)
/* clang-format on */

#endif

#define ADC JOIN(SPELLING, adc)
#define SBB JOIN(SPELLING, sbb)
#define NAMED(name) JOIN(SPELLING, name)
#include "../kernels/additive.h"

EACH_OPERATION(DEFINE_OPERATION)

static void JOIN(check, SPELLING)(void) {
    EACH_OPERATION(CHECK_OPERATION)
}

#undef SPELLING
