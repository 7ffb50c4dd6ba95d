# What release 91c5adb exported is recognised and replaced. It wrote the files in first-release/ from
# copies of product.h: f as src/f.c from the top, and g as g.c from within src.

fixtures=$SOURCE/testsuite/export/first-release
compile() { plugin_cc -O2 -mbmi2 -madx -fplugin-arg-dualcarry-export="$top/out" -DN=4 -c "$@"; }
within() { (cd "$1" && "${@:2}"); }
restore() { for file in {f,g}.{S,h}; do cp "$fixtures/$file.txt" "out/$file"; done; }
# Usage: replaces NAME COMMAND...
replaces() {
    restore && is_silent "${@:2}" && has "out/$1.S" '4x4 product' && has "out/$1.h" '4x4 product'
}
spares() {
    restore && prints "out/$1.S exists" "${@:2}" && cmp "$fixtures/$1.S.txt" "out/$1.S" &&
        cmp "$fixtures/$1.h.txt" "out/$1.h"
}

top=$PWD
mkdir src other out
tee {src,other}/{f,g}.c <"$SOURCE/testsuite/export/product.h" >/dev/null

check "the same source replaces them" replaces f compile src/f.c
check "so it does by its full path" replaces f compile "$top/src/f.c"
check "and under a prefix map" replaces f compile "$top/src/f.c" -ffile-prefix-map="$top=/project"
check "and for another object" replaces f compile src/f.c -o elsewhere.o
check "and from its own directory" replaces f within src compile f.c
check "and in a link" replaces f plugin_cc -O2 -flto -shared -fPIC -DN=4 src/f.c -o f.so \
    -fplugin-arg-dualcarry-export=out
check "a recursive build replaces them" replaces g within src compile -DNAME=g g.c
check "and then owns them" prints 'another source' within other compile -DNAME=g g.c
check "another directory's source spares them" spares f compile other/f.c
check "also where they give no directory" spares g within src compile -DNAME=g ../other/g.c

restore
sed -i 's/$/\r/' out/f.*
check "line ends may have been converted" is_silent compile src/f.c
