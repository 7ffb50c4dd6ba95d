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
