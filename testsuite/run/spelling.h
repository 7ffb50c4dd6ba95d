/* Defines and checks the products of one spelling. A test expects a note on the line that defines
 * them, and so fails on any other verdict. */
#ifndef RUN_SPELLING_H
#define RUN_SPELLING_H

#include "check.h"

#define PRODUCT_OF_SIZE(name, n)                                                \
    DUALCARRY void name##n(uint64_t *r, const uint64_t *a, const uint64_t *b) { \
        name##_product(r, a, b, n);                                             \
    }
#define DEFINE_PRODUCTS(name) PRODUCT_OF_SIZE(name, 3) PRODUCT_OF_SIZE(name, 6)

static inline struct contract briefly(struct contract contract) {
    contract.trials = 3000;
    return contract;
}

#define CHECK_PRODUCTS(name)                                  \
    CHECK_AGAINST_GMP(name##3, briefly(product_of(3, 3, 6))); \
    CHECK_AGAINST_GMP(name##6, briefly(product_of(6, 6, 12)));

#endif
