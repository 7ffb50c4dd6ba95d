# Versions for common lengths: which functions get them, and that each serves only its own calls.

option=-fplugin-arg-dualcarry
nests=$SOURCE/testsuite/select/nests.h
operations='by_columns by_rows in_struct modular_sum narrow on_stack out_of_reach through_calls two_lengths'

# Usage: builds 'NAME...' LENGTH FLAG...
builds() {
    plugin_cc -O2 -fchecking=2 $option-{auto,report,effort=0} "${@:3}" "$nests" -lgmp -o nests 2>report
    [[ $(sed -nE "s/.*: '(.*)' rewritten: .* at (length )?$2\b.*/\1/p" report | sort | xargs) == "$1" ]]
}

check "whole operations get the default lengths" builds "$operations" 6 -x c $option-hook=use_adx
check "all three of them" has report "'modular_sum' rewritten: .* at 4, .* at 6, .* at 9"
check "they are right without ADX" ./nests
check_on_adx "and with it" env USE_ADX=1 ./nests

check "other lengths, in comdat groups" \
    builds "$operations" 5 -x c++ -fno-exceptions -fPIC -fno-semantic-interposition -masm=intel "$option-lengths=5, 3"
check "replace the default" lacks report 'at (length )?4\b'
check "and are right" ./nests

check "beside a function that is rewritten in place" builds "$operations" 4 -x c -mbmi2 -madx $option-lengths=4
check_on_adx "they are right too" ./nests

check "none turns them off" builds '' '[2-9]' -x c $option-lengths=none

cat >kept.c <<END
#include "$SOURCE/testsuite/kernels/rows.h"
__attribute__((dualcarry)) void mul(uint64_t *r, const uint64_t *a, size_t n) {
    product_by_rows(r, a, a + n, n);
}
END
plugin_cc -O2 -S $option-{dispatch=no,report} kept.c 2>report
check "they have baseline code under dispatch=no" has kept.s 'je mul.is4.base'
check "which does not hide that the function is kept" has report "warning: .*'mul' kept"

cat >shifted.c <<END
#include "$SOURCE/testsuite/kernels/rows.h"
uint64_t mul(uint64_t *r, const uint64_t *a, uint64_t inverse, size_t size_and_sign) {
    size_t n = size_and_sign >> SHIFT;
    product_by_rows(r, a, a + n, n);
    return reduce_by_rows(r, a + 2 * n, n, inverse) ^ -(size_and_sign & 1);
}
END
plugin_cc -O2 -S $option-{auto,effort=0,lengths=4} -DSHIFT=0 shifted.c
check "a whole argument is compared" has shifted.s 'je mul.is4'
plugin_cc -O2 -S $option-{auto,effort=0,lengths=4} -DSHIFT=1 shifted.c
check "but not one whose lowest bit may be secret" lacks shifted.s 'je mul.is4'

refuses() { ! plugin_cc -S -x c /dev/null "$1" 2>errors && has errors "error: dualcarry: bad value"; }
for bad in '' = =1 =33 =4, =,4 =4x =-4 =none,4; do
    check "lengths$bad is an error" refuses "$option-lengths$bad"
done

cat >divided.c <<END
#include "$SOURCE/testsuite/kernels/rows.h"
__attribute__((dualcarry)) uint64_t row(uint64_t *r, const uint64_t *a, size_t word, uint64_t b) {
    return addmul_1(r, a, word >> 3, b);
}
END
plugin_cc -O2 -S divided.c
threshold=$(sed -n '/# dispatch/{n;s/.*cmpq \$\([0-9]*\),.*/\1/p}' divided.s)
check "the test for a long row ignores the bits that the row does" test $((${threshold:-1} % 8)) = 0
