# Compilations that share a dump directory keep their dumps apart, and none is lost without an error.

top=$PWD
product=$SOURCE/testsuite/export/product.h
cc() { plugin_cc -O2 -mbmi2 -madx -fplugin-arg-dualcarry-dump="$top/dumps" "$@"; }
within() { (cd "$1" && "${@:2}"); }
holds() { has "dumps/$1.1.listing" "$2 product" && has "dumps/$1.html" "$2 product"; }
sizes_dumped() { diff <(head -qn 1 dumps/*.listing | sort) <(printf '# %s product\n' "$@"); }
afresh() { rm -rf dumps; }
mkdir a b
tee f.c {a,b}/f.c <"$product" >/dev/null

cc -c a/f.c -o a/f.o
check "one source has the plain names" diff <(ls -A dumps) \
    <(printf '%s\n' dualcarry.index f.c.f.1.{chains,dot,lifted.ir,listing,plan,simplified.ir,sums} f.c.f.html \
        f.c.verdicts.json)
cc -DN=4 -c b/f.c -o b/f.o
check "another directory's f.c leaves them" holds f.c.f 3x3
check "and has its own" holds f.c.f~2 4x4
check "the index says whose they are" has dumps/dualcarry.index $'^f.c.f~2\t../b/f.c\t../b/f$'
within b cc -DN=5 -ffile-prefix-map="$top/b=." -c f.c
within a cc -g -fcompare-debug -ffile-prefix-map="$top/a=." -c f.c
check "recursive make keeps each one's names" holds f.c.f~2 5x5
check "and adds none" sizes_dumped 3x3 5x5
cc -DN=4 -c a/f.c -o four.o
check "the same source for another object has its own" holds f.c.f~3 4x4
cc -DNAME=g -c f.c
check "a function without a namesake needs no number" holds f.c.g 3x3

touch dumps/f.c.g.notes
cc -DNAME=h -c f.c
check "a removed function's dumps go, and only they" diff <(ls dumps | grep '^f.c.g') <(echo f.c.g.notes)
check "those of other objects stay" sizes_dumped 3x3 3x3 4x4 5x5

afresh
for size in 2 3 4 5; do cc -DN=$size -c f.c -o $size.o & done
wait
check "parallel compilations each have their dumps" sizes_dumped 2x2 3x3 4x4 5x5

within a cc -flto -fPIC -DLINKAGE='static __attribute__((used))' -c f.c
within b cc -flto -fPIC -DLINKAGE='static __attribute__((used))' -DN=4 -c f.c
within b cc -flto -fPIC -DLINKAGE='static __attribute__((used))' -DN=5 -c f.c -o five.o
for partition in one 1to1; do
    afresh
    for run in first second; do
        cc -flto -flto-partition=$partition -shared a/f.o b/f.o b/five.o -o linked.so
        check "so has each namesake in the $run link with partition $partition" sizes_dumped 3x3 4x4 5x5
    done
done

# Output to a pipe is exempt from the limit, which is in blocks of 1,024 bytes.
errors_within() { (trap '' XFSZ && ulimit -f "$1" && cc "${@:2}" -S -o - 2>&1 || true) | grep error:; }
afresh
check "a dump that does not fit is an error" \
    prints 'cannot write .*f.c.f.1.lifted.ir: File too large' errors_within 1 f.c
check "no part of it is left" fails compgen -G "dumps/*lifted*"
check "so is a page" prints "cannot write .*f.c.f.html': File too large" errors_within 16 f.c

# These are compiled first in a trial, whose messages nobody sees.
sed 's/__attribute__((dualcarry))//' f.c >unmarked.c
check "so is a dump of a trial" \
    prints 'cannot write .*unmarked.c.f.*File too large' errors_within 1 -fplugin-arg-dualcarry-auto unmarked.c
