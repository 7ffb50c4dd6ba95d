/* `auto` takes rows that are calls into the nest that runs them. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-auto -fplugin-arg-dualcarry-dump=." } */
/* { dg-additional-options "-fplugin-arg-dualcarry-skip=*_copy,main,check_*" } */
/* { dg-additional-options "--param=max-inline-insns-auto=1 -fno-partial-inlining" } */
#include "check.h"

uint64_t row(uint64_t *r, const uint64_t *a, size_t n, uint64_t b) {
    return addmul_1(r, a, n, b);
}

uint64_t reduce(ROW_PARAMETERS) {
    uint64_t top = 0;
    EACH(uint64_t high = row(r + i, m, n, r[i] * b); r[n + i] = add_carry(r[n + i], high, &top));
    return top;
}

uint64_t reduce_copy(ROW_PARAMETERS) {
    return reduce_by_rows(r, m, n, b);
}

int main(void) {
    CHECK_NEST(reduce, NULL);
    return 0;
}

/* { dg-final { scan-rewritten 3 {^# dualcarry\n.*adox} } } */
/* { dg-final { scan-file "*.reduce.html" {rows joined in blocks} } } */
