# What the files say: the prototype, the memory, the aliasing contract, the features, the command.

cat >body.h <<END
#include <dualcarry.h>
#include "$SOURCE/testsuite/kernels/product.h"
END
flags=(-O2 -mbmi2 -madx -Werror -fplugin-arg-dualcarry-export=out)

cat >types.c <<'END'
#include "body.h"
typedef uint64_t limbs[4];
struct wide { uint64_t w[8]; };
typedef struct { uint64_t w[4]; } untagged;

DUALCARRY void arrays(uint64_t r[8], const limbs a, const limbs b) { product(r, a, 4, b, 4); }
DUALCARRY void apart(uint64_t *restrict r, const uint64_t *a, const uint64_t *b) {
    product_direct(r, a, 4, b, 4);
}
DUALCARRY __attribute__((visibility("hidden")))
void records(struct wide *r, const untagged *a, const limbs *b) { product(r->w, a->w, 4, *b, 4); }
DUALCARRY struct wide returned(const uint64_t *a, struct wide b) {
    struct wide r;
    product(r.w, a, 4, b.w, 4);
    return r;
}
DUALCARRY void renamed(uint64_t *r, const uint64_t *a) __asm__("other_name");
void renamed(uint64_t *r, const uint64_t *a) { square(r, a, 4); }
END
plugin_cc "${flags[@]}" '-DTEXT=a b' -c types.c

says() { grep -qF -- "$2" "out/$1"; }
check "typedefs are spelled out" \
    says arrays.h 'void arrays(uint64_t *r, const uint64_t *a, const uint64_t *b);'
check "tags are kept, and other records are void" \
    says records.h 'void records(struct wide *r, const void *a, const uint64_t (*b)[4]);'
check "a record may be returned" \
    says returned.h 'struct wide returned(const uint64_t *a, struct wide b);'
check "an asm label names the symbol" says other_name.h '*a) __asm__("other_name");'
check "visibility is kept" says records.S '.hidden records'
for file in apart.S apart.h; do
    check "$file gives the prototype" says $file 'void apart(uint64_t *__restrict r,'
    check "$file gives what is read" says $file 'b: reads bytes 0 to 31'
    check "$file gives what is written" says $file 'r: writes bytes 0 to 63'
    check "$file gives the aliasing contract" says $file 'r must not overlap a.'
    check "$file gives the features" says $file 'BMI2 and ADX'
    check "$file gives the command" has out/$file "$CC .*-O2 .*-D 'TEXT=a b' .*types\.c\$"
done
check "overlap is allowed where the source allows it" says arrays.h 'Any overlap is allowed'
for language in c c++; do
    check "the headers stand alone in $language" \
        is_silent $CLANG -x $language -Wall -Wextra -Wno-return-type-c-linkage -fsyntax-only out/*.h
done

cat >templates.cc <<'END'
#include "body.h"
#include <array>
namespace big {
template <int N>
DUALCARRY void mul(std::array<uint64_t, 2 * N> &r, const uint64_t (&a)[N], const uint64_t *b) {
    product(r.data(), a, N, b, N);
}
template void mul<4>(std::array<uint64_t, 8> &, const uint64_t (&)[4], const uint64_t *);
}
DUALCARRY std::array<uint64_t, 8> wide(const uint64_t *a) {
    std::array<uint64_t, 8> r;
    square(r.data(), a, 4);
    return r;
}
END
cat >caller.c <<'END'
int main(void) {
    const uint64_t a[4] = {0, 0, 0, UINT64_MAX};
    uint64_t r[8];
    big_mul_4(r, &a, a);
    return !(r[6] == 1 && r[7] == UINT64_MAX - 1);
}
END
plugin_cc "${flags[@]}" -c templates.cc
$CLANG -Wall -Werror -include out/_ZN3big*.h -c caller.c
$CLANG caller.o out/_ZN3big*.S -o caller
check_on_adx "C can call a template's instance" ./caller
check "a class keeps its template arguments" \
    is_silent $CLANG -x c++ -include array -fsyntax-only out/_Z4wide*.h

cat >hostile.c <<'END'
#include "body.h"
#line 1 "a*/b\n#error/*?\?/"
DUALCARRY void größe(uint64_t *r, const uint64_t *a) { square(r, a, 4); }
END
rm -r out
plugin_cc "${flags[@]}" '-DTEXT=*/ .error' -S hostile.c
for compiler in "$CC" "$CLANG"; do
    check "names and options stay text for $compiler" \
        is_silent $compiler -std=c11 -Wall -include out/*.h -fsyntax-only -x c /dev/null
    $compiler -c out/*.S -o hostile.o
    check "$compiler keeps the symbol" prints ' T größe' nm hostile.o
done
check "such a file is recognised as an export" is_silent plugin_cc "${flags[@]}" -S hostile.c
