# A function that is marked or named is exported even if it is static, inline or never called.

cat >field.c <<END
#include <dualcarry.h>
#include "$SOURCE/testsuite/kernels/words.h"
#define MUL(name) void name(uint64_t *__restrict r, const uint64_t *a) { \
    for (int i = 0; i < 4; i++) r[4 + i] = add_row(r + i, a, 4, a[4 + i]); }
DUALCARRY static MUL(marked)
DUALCARRY static inline MUL(marked_inline)
DUALCARRY static inline __attribute__((always_inline)) MUL(marked_always)
static inline MUL(named)
static inline MUL(glob_one)
static inline MUL(glob_skipped)
static inline MUL(other)
END
for language in c c++; do
    check "in $language it is silent" is_silent plugin_cc -x $language -O2 -Wall -S field.c \
        -fplugin-arg-dualcarry-{export=$language,functions=named,'functions=glob_*',skip=glob_skipped}
    check "in $language those are exported, and no others" \
        diff <(grep -ohE '^void \w+' $language/*.h | sort) \
        <(printf 'void %s\n' glob_one marked marked_always marked_inline named)
done
