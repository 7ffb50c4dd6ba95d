# The test at the entry suits every code model, comdat group, convention and caller.

auto=-fplugin-arg-dualcarry-auto
cat >prelude.h <<END
#include <dualcarry.h>
#include <stdio.h>
#include "$SOURCE/testsuite/kernels/product.h"
#define OPERANDS uint64_t *__restrict r, const uint64_t *a
#ifdef __cplusplus
extern "C"
#endif
void run(OPERANDS);
END
cat >main.c <<'END'
#include "prelude.h"
int has_adx;
int main(void) {
    uint64_t a[8] = {-1, -2, 3, -4, 5, -6, -7, 8}, r[16] = {0};
    has_adx = __builtin_cpu_supports("adx");
    run(r, a);
    for (int i = 0; i < 16; i++)
        printf("%lx\n", r[i]);
}
END
$CC -O2 -I"$SOURCE/include" -fPIC -c main.c

# Usage: works FILE FLAG...   FILE defines `run`. It is rewritten, and right on both sides of dispatch.
works() {
    local common=(-O2 -include prelude.h "$1") word plain=()
    for word in "${@:2}"; do [[ $word == -fplugin* ]] || plain+=("$word"); done
    $CC -I"$SOURCE/include" "${common[@]}" main.o "${plain[@]}" -lstdc++ -o plain && ./plain >expected &&
        plugin_cc -Werror -fchecking=2 "${common[@]}" main.o "${@:2}" -lstdc++ -o tested &&
        prints 'ad[co]x' objdump -d tested >/dev/null &&
        qemu-x86_64 -cpu Broadwell ./tested 2>/dev/null | cmp - expected &&
        qemu-x86_64 -cpu Nehalem ./tested | cmp - expected
}

echo 'DUALCARRY CONVENTION void multiply(OPERANDS) { product(r, a, 4, a + 4, 4); }
void run(OPERANDS) { __typeof__(multiply) *volatile call = multiply; call(r, a); }' >plain.c
for model in '-mcmodel=large -fno-pie -no-pie' '-mcmodel=large -fPIC' \
    '-mcmodel=medium -mlarge-data-threshold=0 -fno-pie -no-pie'; do
    for more in -masm=intel -fplugin-arg-dualcarry-hook=has_adx; do
        check "$model $more" works plain.c -DCONVENTION= $model $more
    done
done
saving=(-mgeneral-regs-only '-DCONVENTION=__attribute__((no_caller_saved_registers))' -fPIC)
for syntax in att intel; do
    check "a function that saves every register, in $syntax" works plain.c "${saving[@]}" -masm=$syntax
    check "its test saves r11, in $syntax" has <(objdump -d tested | grep -A2 '<multiply>:') 'push +%r11'
done

# Only gold looks at the check of the stack, and not every build of GCC can call it.
split=(-fsplit-stack)
if $CC -fuse-ld=gold -shared main.o -o probe.so 2>/dev/null; then split+=(-fuse-ld=gold); fi
check "a function without calls dispatches under -fsplit-stack" works plain.c -DCONVENTION= "${split[@]}"
echo 'DUALCARRY void run(OPERANDS) { product(r, a, 4, a + 4, 4); if (r[0] == 7) puts("7"); }' >calls.c
check "one with calls is kept, and links" prints "kept.*makes calls under -fsplit-stack" \
    plugin_cc -O2 -include prelude.h "${split[@]}" calls.c main.o

echo 'DUALCARRY __attribute__((section(".fast"), used, retain))
void run(OPERANDS) { product(r, a, 4, a + 4, 4); }' >retained.c
# GCC may have been built with an assembler that lacks the flag.
if $CC -Werror -I"$SOURCE/include" -include prelude.h -S retained.c 2>/dev/null; then
    check "a retained section" works retained.c
fi

cat >constant.cc <<'END'
DUALCARRY __attribute__((noinline)) inline void multiply(OPERANDS, int n) { product_direct(r, a, n, a + 2, n); }
void run(OPERANDS) { multiply(r, a, 4); multiply(r + 4, a, 6); }
END
check "a version for constants under -fno-plt" works constant.cc -fPIC -fno-plt

cat >virtual.cc <<'END'
DUALCARRY static void multiply(OPERANDS) { product(r, a, 6, a + 2, 6); }
struct First { virtual ~First() {} uint64_t factor = -3; };
struct Second { virtual void twice(OPERANDS) = 0; virtual uint64_t row(OPERANDS, int n) = 0; };
struct Both : First, Second {
    void twice(OPERANDS) override { multiply(r, a); multiply(r + 4, a); }
    uint64_t row(OPERANDS, int n) override { return add_row(r, a, n, factor); }
};
void run(OPERANDS) { Second *volatile object = new Both; object->twice(r, a); r[9] = object->row(r, a, 8); }
END
check "a static multiply in a virtual function's group" works virtual.cc
check "and its thunks, under auto" works virtual.cc $auto -fdeclone-ctor-dtor

# GCC moves `callback` into the group of `multiply`, of which the linker keeps one.
cat >group.h <<'END'
extern uint64_t (*volatile registered)(uint64_t);
static uint64_t callback(uint64_t x) { return 3 * x + 1; }
__attribute__((noinline)) inline void multiply(OPERANDS, int n) {
    product_direct(r, a, n, a + 2, n);
    registered = callback;
}
END
echo 'void other(OPERANDS);
uint64_t (*volatile registered)(uint64_t);
void run(OPERANDS) { multiply(r, a, a[2]); other(r + 8, a); r[0] = registered(r[0]); }' >first.cc
echo 'void other(OPERANDS) { multiply(r, a, 4); }' >second.cc
check "no version names a symbol of a discarded group" works first.cc second.cc -include group.h $auto

for mark in static 'static inline'; do
    cat >unfit.c <<END
DUALCARRY $mark uint64_t row(OPERANDS, int n) { return add_row(r, a, n, a[1]); }
static uint64_t wrapper(OPERANDS, int n) { return row(r, a, n) + 1; }
__attribute__((noipa)) CALLER
void run(OPERANDS) { r[9] = caller(r, a, 8); }
END
    for caller in 'uint64_t caller(OPERANDS, int n, ...) { return wrapper(r, a, n); }' \
        'NO_DUALCARRY uint64_t caller(OPERANDS, int n) { return wrapper(r, a, n); }' \
        'uint64_t caller(OPERANDS, int n) { static void *to[] = {&&yes, &&no}; goto *to[n & 1]; yes: return row(r, a, n); no: return wrapper(r, a, 1); }'; do
        check "a $mark multiply stays out of ${caller%% \{*}" works unfit.c -DCALLER="$caller"
    done
done
