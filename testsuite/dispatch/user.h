/* Uses the library of field.h from a constructor, directly and through a pointer. */
#include <stdint.h>
#include <stdio.h>

#include "../lib/operands.h"

void field_mul(uint64_t *r, const uint64_t *a, const uint64_t *b);
void field_power(uint64_t *r, const uint64_t *a, int bits);

static uint64_t x[3] = {1, 2, 3};

__attribute__((constructor(101))) static void early(void) {
    field_mul(x, x, x);
}

int main(void) {
    void (*volatile pointer)(uint64_t *, const uint64_t *, const uint64_t *) = field_mul;
    for (int i = 0; i < 50; i++) {
        uint64_t y[3];
        fill_operand(y, 3);
        field_mul(x, x, y);
        pointer(x, y, x);
        field_power(x, y, i % 4);
        printf("%lx %lx %lx\n", x[0], x[1], x[2]);
    }
    return 0;
}
