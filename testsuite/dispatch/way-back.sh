# A version leaves operands that overlap to the function's own code, and has no copy for them.

option=-fplugin-arg-dualcarry
source=$SOURCE/testsuite/run/reduction-in-place.c

# Usage: goes_back FLAG...
goes_back() {
    plugin_cc -O2 -fchecking=2 "$@" -S "$source" -o out.s && $CC out.s -lgmp -o reduce &&
        has out.s '(jmp|call)\s+\.Ldualcarry'
}

for flags in -O3 '-fPIC -g -fcompare-debug' '-fno-optimize-sibling-calls -fstack-protector-all -masm=intel'; do
    check "it goes back under $flags" goes_back $flags
    check_on_adx "and is right" ./reduce
done

for flags in -mforce-indirect-call -mcmodel=large '-fPIC -fno-plt'; do
    plugin_cc -O2 -fcf-protection $flags -S "$source" -o out.s
    check "the label, which has no endbr64, is not loaded under $flags" \
        lacks out.s '(lea|mov).*\.Ldualcarry[0-9]+\b'
done

cat >stores-first.c <<END
#include "$SOURCE/testsuite/kernels/rows.h"
void count(void);
__attribute__((dualcarry)) void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    count();
    product_by_rows(r, a, b, 6);
}
END
plugin_cc -O2 -S $option-require stores-first.c
check "not once it has had an effect" lacks stores-first.s '(jmp|call)\s+\.Ldualcarry'
check "then it has the copy" prints '^72$' grep -c mulx stores-first.s

cat >clones.c <<END
#include "$SOURCE/testsuite/kernels/rows.h"
__attribute__((noinline)) static void mul(uint64_t *r, const uint64_t *a, size_t n, int squares) {
    product_by_rows(r, a, squares ? a : a + n, n);
}
void both(uint64_t *r, const uint64_t *a, size_t n) {
    for (int i = 0; i < 1000; i++) {
        mul(r, a, n, 0);
        mul(r, a, n, 1);
    }
}
END
check "GCC's clones of one function have a label each" \
    plugin_cc -O3 -c -save-temps $option-{auto,effort=0,lengths=none} clones.c
check "and a version each" prints '^2$' grep -cE '^mul\.constprop\.[0-9]+\.adx\.[0-9]+:' clones.s
