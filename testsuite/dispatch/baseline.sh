# Baseline code runs on a processor without BMI2 and ADX, and is rewritten in place.

option=-fplugin-arg-dualcarry
flags=(-O2 -I"$SOURCE/testsuite" -lgmp)
on_nehalem() { qemu-x86_64 -cpu Nehalem "./$1"; }

plugin_cc "$SOURCE/testsuite/run/baseline.c" "${flags[@]}" $option-dispatch=no $option-require -o products
check "products run on Nehalem" on_nehalem products
check "they have no test" fails grep -E '\.adx|__cpu_model' <(nm products)

plugin_cc "$SOURCE/testsuite/select/additions.c" -O2 $option-auto -S
check "rows that only add are rewritten in place" has additions.s '# dualcarry loop'
check "only the multiply dispatches" fails grep -E '^(add|subtract)\.adx' additions.s
$CC additions.s -lgmp -o additions
check "and they run on Nehalem" on_nehalem additions

cat >small.c <<'END'
#include "kernels/product.h"
__attribute__((dualcarry)) void small(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    product(r, a, 2, b, 2);
}
END
plugin_cc small.c -O2 -I"$SOURCE/testsuite" $option-require -S
check "a product too small to repay dispatch is rewritten" has small.s '# dualcarry'
check "without it" lacks small.s 'dispatch|mulx'

cat >dot.c <<'END'
__attribute__((dualcarry)) void dot(unsigned long *r, const unsigned long *a, const unsigned long *b) {
    unsigned __int128 sum = 0;
    unsigned long top = 0;
    for (int i = 0; i < 4; i++) {
        unsigned __int128 product = (unsigned __int128)a[i] * b[i];
        sum += product;
        top += sum < product;
    }
    r[0] = sum, r[1] = sum >> 64, r[2] = top;
}
END
check "where baseline code would not win, dispatch is tried" \
    is_silent plugin_cc dot.c -O2 -mtune=skylake $option-require -S
check "and the function is rewritten" has dot.s '# dualcarry'
