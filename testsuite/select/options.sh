# functions=, skip=, no_dualcarry, require and bisect=, and what auto leaves alone.

here=$SOURCE/testsuite/select
option=-fplugin-arg-dualcarry
flags=(-O2 -mbmi2 -madx -S -x c)

# Usage: rewrites 'NAME...' ARGUMENT...
rewrites() {
    plugin_cc "${flags[@]}" -Werror $option-report "${@:2}" -o out.s 2>report
    cat report
    [[ $(sed -n "s/.*: '\(.*\)' rewritten: .*/\1/p" report | sort | xargs) == "$1" ]]
}

check "a name and a glob" rewrites 'fe_mul fe_sqr' "$here/library.h" "$option-functions=fe_mul,*_sq?"
check "the report ends with a summary" has <(tail -1 report) 'library.h: 2 rewritten, 0 kept$'
check "a glob passes over what has no multiply" \
    rewrites fe_sqr "$here/library.h" "$option-functions=fe_*" $option-skip=fe_mul $option-require
check "skip overrides auto, in callers too" \
    rewrites fe_sqr "$here/library.h" $option-auto "$option-skip=wide_*" \
    "$option-skip=montgomery*"

cat >opted-out.c <<END
#include <dualcarry.h>
#include <stdint.h>
NO_DUALCARRY void fe_mul(uint64_t *, const uint64_t *, const uint64_t *);
NO_DUALCARRY DUALCARRY void fe_sqr(uint64_t *, const uint64_t *, const uint64_t *);
#include "$here/library.h"
END
check "no_dualcarry overrides a name and a mark" rewrites '' opted-out.c $option-functions=fe_mul

# Usage: same_code FILE FLAG...
same_code() {
    $CC -g -c -x c -gno-record-gcc-switches "$@" -o plain.o
    is_silent plugin_cc -g -c -x c -gno-record-gcc-switches $option-auto $option-require "$@" -o auto.o &&
        cmp plain.o auto.o
}
check "auto tries a lookalike" rewrites '' "$here/lookalikes.h" $option-auto
check "and says why it is kept" has report "'caller' kept"
check "its code is the same" same_code "$here/lookalikes.h" -O2 -mbmi2 -madx
check "also where it would dispatch" same_code "$here/lookalikes.h" -O3 -fPIC
check "so is other code" same_code "$SOURCE/plugin/ir/text.c" -O2 -I"$SOURCE/plugin"
same_with_hook() {
    $CC -O2 -S "$@" -o plain.s && plugin_cc -O2 -S $option-{auto,hook=use_adx} "$@" -o auto.s && cmp plain.s auto.s
}
check "even with a hook" same_with_hook "$SOURCE/plugin/ir/columns.c" -I"$SOURCE/plugin"

refuses() { ! plugin_cc "${flags[@]}" "${@:2}" -o out.s 2>errors && has errors "error: dualcarry: $1"; }
check "require stops at a named function" \
    refuses "'interrupted' kept" "$here/lookalikes.h" $option-functions=interrupted $option-require
check "even if quiet" \
    refuses "'fe_mul' kept" "$here/library.h" -O0 "$option-functions=fe_m*" $option-require $option-quiet
for bad in functions functions=, skip= hook hook=a-b bisect bisect=x bisect=3-2 bisect=-1 bisect=1-; do
    check "$bad is an error" refuses ".*${bad%=*}'" /dev/null "$option-$bad"
done

bisected=("$here/library.h" $option-auto)
check "bisect=0 makes no rewrite" rewrites '' "${bisected[@]}" $option-bisect=0
check "and numbers them all" has report "rewrite 3, in .*, is left out"
second=$(sed -n "s/.*rewrite 2, in '\(.*\)'.*/\1/p" report)
check "bisect=2-2 makes the second" rewrites "$second" "${bisected[@]}" $option-bisect=2-2

for n in 2 3 4 5; do
    echo "void mul$n(uint64_t *r, const uint64_t *a) { product(r, a, $n, a + $n, $n); }"
done | cat <(echo "#include \"$here/../kernels/product.h\"") - >family.c
check "a glob picks wrappers of one generic multiply" rewrites 'mul3 mul4' family.c "$option-functions=mul[34]"
check "and so does auto" rewrites 'mul3 mul4' family.c $option-auto "$option-skip=mul[2,5]"
