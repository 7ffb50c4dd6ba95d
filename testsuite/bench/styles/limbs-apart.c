/* The example's loops over limbs, in a file that does not know their lengths. */
#include "limbs-apart.h"

#undef limbs_add
#undef limbs_sub
#undef limbs_addmul

uint64_t apart_limbs_add(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    return limbs_add(r, a, b, n);
}

uint64_t apart_limbs_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, int n) {
    return limbs_sub(r, a, b, n);
}

uint64_t apart_limbs_addmul(uint64_t *r, const uint64_t *a, uint64_t word, int n) {
    return limbs_addmul(r, a, word, n);
}
