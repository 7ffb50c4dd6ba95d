# The same input gives the same bytes or an error, whatever the process may use.

cat >field.c <<END
#include "$SOURCE/testsuite/diagnostics/product.h"
DUALCARRY void marked(limb *r, const limb *a) { multiply(r, a, a + 4); }
void found(limb *r, const limb *a) { multiply(r, a, a); }
END
compile() { rm -f field.o && plugin_cc -O2 -fplugin-arg-dualcarry-auto -c field.c "$@"; }
compile -o expected.o
check "both are rewritten" test "$(nm expected.o | grep -c '\.adx')" = 2

is_same() { compile && cmp field.o expected.o; }
without() { eval "is_same $1"; }
check "without stderr" without '2>&-'
check "without stdin and stdout" without '<&- >&-'

# Usage: is_same_or_fails LIMIT VALUE...
is_same_or_fails() {
    for value in "${@:2}"; do
        if (ulimit -c 0 "$1" "$value" && compile); then cmp field.o expected.o || return; fi
    done
}
check "with little memory" is_same_or_fails -v $(seq 50000 3000 110000)
check "with few files" is_same_or_fails -n 5 6 7 8 9 10 12
check "with a small stack" is_same_or_fails -s 64 128 256
check "with few processes" is_same_or_fails -u 1 3 4
check "with small files" is_same_or_fails -f 1 8 16

cat >overrun.c <<END
#include "$SOURCE/testsuite/diagnostics/product.h"
DUALCARRY void overrun(limb *r, const limb *a) { limb t[8]; multiply(t, a, a); r[0] = t[7]; r[1] = t[8]; }
END
check "the user's error is fatal" fails plugin_cc -O2 -Wall -Werror -Wfatal-errors -c overrun.c 2>errors
check "and is the one that is shown" has errors "error: array subscript 8 is above"
check "alone" lacks errors "dualcarry:"
