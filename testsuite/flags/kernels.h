/* How main.c reaches the kernels, whatever their calling convention. */
#ifndef FLAGS_KERNELS_H
#define FLAGS_KERNELS_H

#include <stdint.h>

typedef void kernel(uint64_t *r, const uint64_t *a, const uint64_t *b);

kernel call_with_spills, call_with_constants, call_with_globals, call_with_stack_arguments,
    call_between_calls;

void set_modulus(const uint64_t *p, uint64_t its_inverse);

#endif
