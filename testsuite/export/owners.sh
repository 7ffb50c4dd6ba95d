# Compilations that share a directory never take each other's files without a word.

top=$PWD
product=$SOURCE/testsuite/export/product.h
cc() { plugin_cc -O2 -mbmi2 -madx -fplugin-arg-dualcarry-export="$top/out" "$@"; }
within() { (cd "$1" && "${@:2}"); }
holds() { has "out/$1.S" "$2 product" && has "out/$1.h" "$2 product"; }
afresh() { rm -rf out; }
mkdir a b
tee f.c {a,b}/f.c <"$product" >/dev/null

# Usage: refuses TITLE REASON COMMAND...   The first, 3x3, export must stay.
refuses() {
    check "$1 is refused" prints "warning: .*not exported: .*out/f.S exists.*$2" "${@:3}"
    check "$1 leaves the files" holds f 3x3
}

within a cc -c f.c
refuses "recursive make's other f.c" 'another source, \.\./a/f\.c' within b cc -DN=4 -c f.c
refuses "the f.c above" 'another source' cc -DN=4 -c f.c
check "the owner may change its options" is_silent within a cc -DN=4 -c f.c
check "and its files follow" holds f 4x4

afresh
mapped() { cc -ffile-prefix-map="$PWD=." "$@"; }
within a mapped -c f.c
refuses "an f.c that a prefix map makes alike" 'other code' within b mapped -DN=4 -c f.c

afresh
cc -c f.c -o three.o
refuses "the same source with another -D" 'compiled for \.\./three' cc -DN=4 -c f.c -o four.o
check "the same code for another object is no loss" is_silent cc -fPIC -c f.c -o shared.o
cp -r out in-one-order
afresh
cc -fPIC -c f.c -o shared.o
cc -c f.c -o three.o
check "the order of the two makes no difference" diff -r in-one-order out
check "-fcompare-debug is one compilation" is_silent cc -g -fcompare-debug -DN=4 -c f.c -o shared.o
check "it owns the files" has out/f.S 'object \.\./shared$'

afresh
cp "$product" shared.h
echo '#include "shared.h"' | tee one.c >two.c
cc -DLINKAGE=static -c one.c two.c
sed -i 's/N 3/N 4/' shared.h
check "a header's function may be exported anew by any user" is_silent cc -DLINKAGE=static -c two.c one.c
check "the edit is exported" holds f 4x4
sed -i '1i #define N 5' two.c
check "but not with another meaning" prints 'other code' cc -DLINKAGE=static -c two.c

afresh
link() { cc -flto -shared -fPIC -DLINKAGE=static -o linked.so "$@"; }
within a cc -flto -fPIC -DLINKAGE=static -c f.c
within b cc -flto -fPIC -DLINKAGE=static -DN=4 -c f.c
cc -flto -fPIC -DLINKAGE=static -c f.c -o three.o
cc -flto -fPIC -DLINKAGE=static -DN=4 -c f.c -o four.o
for partition in one 1to1; do
    afresh
    check "a link with partition $partition tells two f.c apart" \
        prints 'another source' link -flto-partition=$partition a/f.o b/f.o
    afresh
    check "and two builds of one" prints 'other code' link -flto-partition=$partition three.o four.o
done
afresh
link three.o
cp -r out first-link
check "a link may be repeated" is_silent link three.o
check "it writes the same bytes" diff -r first-link out

afresh
cat "$product" <(printf '#undef NAME\n#define NAME g\n') "$product" >both.c
cc -c both.c
check "an export is not stale for another command" is_silent cc -c both.c -DNAME=other
cc -c both.c
check "nor for another source" is_silent cc -DNAME=h -c f.c -o both.o
cp "$product" both.c
check "that of a removed function is reported" prints "warning: .*out/g.S' and its header are stale" cc -c both.c
check "it is not deleted" holds g 3x3
rm out/g.*
check "deleting it ends the warning" is_silent cc -c both.c

# Whoever comes second must see what the first wrote. The lock holds them all up until they are ready.
afresh
mkdir out
exec {lock}<out
flock "$lock"
for size in 2 3 4 5; do
    mkdir racer$size
    cp "$product" racer$size/f.c
    within racer$size cc -DN=$size -c f.c 2>racer$size/messages {lock}<&- &
done
waiting() { grep -cE -- "-> FLOCK .*:$(stat -c %i out) " /proc/locks; }
for _ in {1..100}; do [[ $(waiting) == 4 || -z $(jobs -r) ]] && break || sleep 0.1; done
check "compilations wait for the directory" test -z "$(ls out)"
flock -u "$lock"
wait
winner=$(grep -L 'not exported' racer*/messages || true)
check "one of four at once exports, and the others are told" test "$(wc -w <<<"$winner")" = 1
check "both files are its own" holds f "${winner//[^0-9]/}x${winner//[^0-9]/}"
check "nothing else is left" diff <(ls -A out) <(printf '%s\n' f.S f.h)

# Output to a pipe is exempt from the limit.
afresh
cc -c f.c
full_disk() { (trap '' XFSZ && ulimit -f 1 && "$@" -S -o - 2>&1) | grep error; }
check "a failed write is an error" \
    has <(full_disk cc -DN=4 -dumpbase f f.c) "cannot write '.*out/f.S': File too large"
check "it leaves the earlier files whole" holds f 3x3
check "and no others" diff <(ls -A out) <(printf '%s\n' f.S f.h)
