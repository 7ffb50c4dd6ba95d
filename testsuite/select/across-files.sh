# Under -flto, auto finds arithmetic whose only callers are in a file that has none.

option=-fplugin-arg-dualcarry

cat >product.c <<END
#include "$SOURCE/testsuite/kernels/rows.h"
INLINING void product(uint64_t *restrict r, const uint64_t *a, const uint64_t *b) { product_by_rows(r, a, b, 4); }
END
cat >caller.c <<END
#include <stdint.h>
__attribute__((visibility("hidden"))) void product(uint64_t *r, const uint64_t *a, const uint64_t *b);
void caller(uint64_t *restrict r, const uint64_t *a) { product(r, a, a + 4); }
END

# Usage: links INLINING
links() {
    plugin_cc -O2 -fPIC -shared -flto "-DINLINING=$1" product.c caller.c -o linked.so \
        $option-{auto,report,effort=0} 2>report
}

links '__attribute__((noinline))'
check "a callee is rewritten" has report "'product' rewritten: 4x4 product"
links ''
check "so is the caller that has inlined it" has report "'caller' rewritten: 4x4 product"
