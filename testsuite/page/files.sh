# The pages as files: one for each function, self-contained, and without effect on the code.

source=$SOURCE/testsuite/page/functions.c
compile() { plugin_cc -O2 -mbmi2 -madx -w -S "$@"; }

for flags in -O2 '-g -fPIC -masm=intel' '-Os -mtune=bonnell'; do
    compile $flags "$source" -o plain.s -gno-record-gcc-switches
    compile $flags "$source" -o dumped.s -gno-record-gcc-switches -fplugin-arg-dualcarry-dump=pages
    check "dumping leaves the code as it is with $flags" cmp plain.s dumped.s
done
check "each function has one page" \
    diff <(ls pages/*.html) <(printf 'pages/functions.c.%s.html\n' looping parts stopped unprepared wayward whole)
check "a page refers to no other file" lacks pages/functions.c.parts.html '(src|href)=|url\(|@import'
check "the source's markup is escaped" lacks pages/functions.c.whole.html '<img'

compile -I"${source%/*}" -fplugin-arg-dualcarry-dump=piped -x c - -o piped.s <"$source"
check "a source that cannot be read again still has its page" has piped/*.whole.html adox

cat >named.c <<'END'
#line 1 "</script><b>.c"
__attribute__((dualcarry)) void f(void) {}
#line 1 "/dev/zero"
__attribute__((dualcarry)) void g(void) {}
END
compile -fplugin-arg-dualcarry-dump=named named.c
check "a file's name is escaped" lacks named/named.c.f.html '<b>'
check "a device is not read" has named/named.c.g.html '"source":\[\]'

plugin_cc -O2 -w -S "$source" -fplugin-arg-dualcarry-dump=dispatched
check "dispatch clones have their functions' pages" diff <(ls pages | grep html) <(ls dispatched | grep html)

cat >found.c <<END
#include "$SOURCE/testsuite/kernels/product.h"
uint64_t tried(uint64_t a, uint64_t b) { return (uint128_t)a * b >> 64; }
END
compile -fplugin-arg-dualcarry-{'functions=tri*',dump=found} found.c
check "a function that fails its trial has its page" has found/found.c.tried.html '"rewritten":false'
