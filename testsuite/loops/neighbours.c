/* Arrays whose starts look one word apart are not, if the index between them wraps. */
/* { dg-do run } */
#include "check.h"

static uint64_t table[2 * 32768 + LONG];

#define NEIGHBOURS(name, type, edge, step)                                                         \
    ROW(name, const type first = (type)(b & 1 ? (edge) : b % 64), second = (type)(first + (step)); \
        const uint64_t *x = table + 32768 + first, *y = table + 32768 + second;                    \
        uint64_t carry = 0; EACH(r[i] = multiply_add(x[i], b, y[i], &carry)); return carry)

NEIGHBOURS(above_int8, int8_t, INT8_MAX, 1)
NEIGHBOURS(below_int16, int16_t, INT16_MIN, -1)
NEIGHBOURS(above_uint8, uint8_t, UINT8_MAX, 1)

int main(void) {
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        table[i] = i * UINT64_C(0x9e3779b97f4a7c15);
    CHECK_ROW(above_int8, NULL);
    CHECK_ROW(below_int16, NULL);
    CHECK_ROW(above_uint8, NULL);
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 3 } } */
