# A function that cannot stand alone is refused with the reason, and no file is lost.

# Usage: compile FILE SOURCE-TEXT [OPTION...]
compile() {
    printf '#include <dualcarry.h>\n#include "%s"\n%s\n' "$SOURCE/testsuite/kernels/product.h" "$2" >"$1"
    plugin_cc -O2 -mbmi2 -madx -fplugin-arg-dualcarry-export=out "${@:3}" -c "$1" -o object.o
}
refused() {
    check "$1" prints "warning: dualcarry: 'f' not exported: .*$1" compile f.c "${@:2}"
    check "$1: nothing is written" test -z "$(ls out)"
}
f='void f(uint64_t *r, const uint64_t *a, const uint64_t *b)'
body='product(r, a, 4, b, 4);'

refused "it has a call on line 3" "void g(void); DUALCARRY $f { $body g(); r[8] = 0; }"
refused "a branch or a loop" "DUALCARRY $f { for (int i = 0; b[i]; i++) $body }"
refused "a loop of run-time length" "DUALCARRY $f { r[-1] = add_row(r, a, (int)b[0], b[1]); }"
refused "the stack frame" "DUALCARRY $f { $body r[8] = (uintptr_t)__builtin_frame_address(0); }"
refused "System V" "DUALCARRY __attribute__((ms_abi)) $f { $body }"
if (($($CC -dumpversion | cut -d. -f1) >= 16)); then
    refused "System V" "DUALCARRY __attribute__((preserve_none)) $f { $body }"
fi
refused "'table', which other files cannot name" \
    "static uint64_t table[4]; void *get(void) { return table; } DUALCARRY $f { b = table; $body }"
refused "data that GCC made" "DUALCARRY $f { $body r[8] = \"text\"[a[0] & 3]; }"
refused "global register" "register uint64_t *p __asm__(\"r15\"); DUALCARRY $f { b = p; $body }"
refused "nested" "void g(uint64_t *r, const uint64_t *a, const uint64_t *b) {
                      DUALCARRY void f(void) { $body } f(); }"
check "quiet silences a refusal" \
    is_silent compile f.c "DUALCARRY __attribute__((ms_abi)) $f { $body }" -fplugin-arg-dualcarry-quiet
found="uint64_t f(uint64_t *r, const uint64_t *a, int n, uint64_t b) { return add_row(r, a, n, b); }"
check "what auto finds is refused in silence" is_silent compile f.c "$found" -fplugin-arg-dualcarry-auto
check "or with a note" prints "note: dualcarry: 'f' not exported" \
    compile f.c "$found" -fplugin-arg-dualcarry-{auto,report}

compile f.c "DUALCARRY $f { $body }" -fsyntax-only
plugin_cc -O2 -flto -c f.c -o early.o
echo 'void f(void *, void *); int main(int n, char **words) { f(words, words + n); }' >main.c
check "a link alone cannot export a local function" prints "give export when compiling" \
    plugin_cc -O2 -flto early.o main.c -fplugin-arg-dualcarry-export=out -o late

echo "the user's own" >out/f.h
check "another file is not replaced" prints "out/f.h exists" compile f.c "DUALCARRY $f { $body }"
check "auto warns of that too" prints "warning: .*out/f.h exists" \
    compile f.c "$f { $body }" -fplugin-arg-dualcarry-auto
check "it is as it was" has out/f.h "the user's own"
rm out/f.h

mkdir one two
compile one/f.c "DUALCARRY $f { $body }"
check "nor is a namesake's" prints "out/f.S exists" compile two/f.c "DUALCARRY $f { $body }"
check "a source may be named in other ways" is_silent compile ./two/../one/f.c "DUALCARRY $f { $body }"
check "or by its full path" is_silent compile "$PWD/one/f.c" "DUALCARRY $f { $body }"
