/* The example's field operations, in a file that their callers cannot see into. */
#include "field-apart.h"

#undef fe_add
#undef fe_sub
#undef fe_mul
#undef fe_square
#undef fe_scale

void apart_fe_add(fe r, const fe a, const fe b) {
    fe_add(r, a, b);
}

void apart_fe_sub(fe r, const fe a, const fe b) {
    fe_sub(r, a, b);
}

void apart_fe_mul(fe r, const fe a, const fe b) {
    fe_mul(r, a, b);
}

void apart_fe_square(fe r, const fe a) {
    fe_square(r, a);
}

void apart_fe_scale(fe r, const fe a, uint32_t factor) {
    fe_scale(r, a, factor);
}
