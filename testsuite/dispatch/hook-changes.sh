# No multiply runs ADX code after its caller has cleared the hook, however it was chosen.

cat >hooked.c <<END
#include "$SOURCE/testsuite/diagnostics/product.h"
#include <string.h>
int has_adx = 1, *alias = &has_adx;
MARK void product(limb *r, const limb *a) { multiply(r, a, a); }
static void clear(int *flag) { *flag = 0; }
__attribute__((weak)) void replaceable(void) {}
void run(int *flag, limb *r, const limb *a, int count) {
    for (int i = 0; i < count; i++) {
        CHANGE;
        product(r, a);
    }
}
END
cat >main.c <<'END'
extern int has_adx;
void run(int *flag, unsigned long *r, const unsigned long *a, int count);
void replaceable(void) { has_adx = 0; }
int main(void) {
    unsigned long a[4] = {1, 2, 3, 4}, r[8];
    run(&has_adx, r, a, 2);
    return r[3] != 20;
}
END

# Usage: runs_on CPU CHANGE FLAG...
runs_on() {
    plugin_cc -O2 -fplugin-arg-dualcarry-hook=has_adx -DCHANGE="$2" "${@:3}" hooked.c main.c &&
        prints adox objdump -d a.out >/dev/null && qemu-x86_64 -cpu "$1" ./a.out
}

for change in 'has_adx = 0' '*flag = 0' '*alias = 0' 'clear(flag)' 'replaceable()' \
    'memset(flag, 0, count + 2)' '*(char *)flag = 0' '__atomic_store_n(flag, 0, __ATOMIC_RELAXED)' \
    '__asm__("movl $0, (%0)" : : "r"(flag) : "memory")'; do
    check "a mark sees $change" runs_on Nehalem "$change" -DMARK=DUALCARRY
    check "an inline mark sees $change" runs_on Nehalem "$change" '-DMARK=DUALCARRY static inline'
    check "auto sees $change" runs_on Nehalem "$change" -DMARK= -fplugin-arg-dualcarry-auto
done

# Only the test at the entry reads the hook, and GCC must not take the first store for dead.
cat >restored.c <<END
#include "$SOURCE/testsuite/kernels/product.h"
#include <dualcarry.h>
LINKAGE int has_adx = 1;
MARK __attribute__((noinline)) void store(uint64_t *r, const uint64_t *a) { product(r, a, 4, a + 4, 4); }
MARK __attribute__((noinline)) uint64_t digest(uint64_t x, uint64_t y, int n) {
    uint64_t a[8] = {x, y, x ^ y, ~x, ~y, x * 3, y * 5, x | y}, r[8];
    product_direct(r, a, n, a + 4, n);
    return r[3] ^ r[4] ^ r[7];
}
static __attribute__((noinline)) void indirectly(uint64_t *r, const uint64_t *a) { store(r, a); }
uint64_t a[8] = {1, 2, 3, 4, 5, 6, 7, 8}, r[8];
int main(int count, char **words) {
    int saved = has_adx;
    a[0] = a[1] = count;
    has_adx = 0;
    CALL;
    has_adx = saved;
    return r[3] == 0;
}
END
restores() {
    plugin_cc -O2 -fplugin-arg-dualcarry-hook=has_adx -DCALL="$1" "${@:2}" restored.c &&
        prints adox objdump -d a.out >/dev/null && qemu-x86_64 -cpu Nehalem ./a.out
}
for call in 'store(r, a)' 'indirectly(r, a)' 'r[3] = digest(a[0], a[1], 4)'; do
    check "the hook is cleared around $call" restores "$call" -DMARK=DUALCARRY -DLINKAGE=
    check "a static one too, around $call" restores "$call" -DMARK=DUALCARRY -DLINKAGE=static
    check "under LTO too, around $call" restores "$call" -DMARK=DUALCARRY -DLINKAGE= -flto
    check "under auto too, around $call" restores "$call" -DMARK= -DLINKAGE= -fplugin-arg-dualcarry-auto
done
