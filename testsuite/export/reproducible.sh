# An export does not depend on where the checkout lies.

for checkout in here deep/there; do
    mkdir -p $checkout/{src,build}
    cp "$SOURCE/testsuite/export/product.h" $checkout/src/f.c
done
ln -s deep/there linked
top=$PWD

cc() { plugin_cc -O2 -mbmi2 -madx -Werror "$@"; }
relative() { cc -Isrc -fplugin-arg-dualcarry-export=asm -c src/f.c -o build/f.o; }
absolute() {
    cc "$1=$PWD=." -I"$PWD/src" -DHOME="\"$PWD\"" -fplugin-arg-dualcarry-export="$PWD/asm" \
        -c "$PWD/src/f.c" -o "$PWD/build/f.o"
}
linking() {
    cc -ffile-prefix-map="$PWD=." -flto -shared -fPIC -fplugin-arg-dualcarry-export=asm \
        "$PWD/src/f.c" -o build/f.so
}
# Usage: agree OTHER-CHECKOUT COMMAND...
agree() {
    rm -rf {here,deep/there}/asm
    (cd here && "${@:2}") && (cd "$1" && "${@:2}") && has here/asm/f.S mulx && diff -r here/asm "$1/asm"
}

check "relative paths give the same files" agree deep/there relative
for map in -f{file,macro,debug}-prefix-map; do
    check "so do full paths under $map" agree deep/there absolute "$map"
done
check "the source has its mapped name" has here/asm/f.S 'from \./src/f\.c$'
check "the checkout may lie behind a link" agree linked absolute -ffile-prefix-map
check "a link obeys the map" agree deep/there linking

agree deep/there relative
sed -i 's/N 3/N 4/' deep/there/src/f.c
cp here/asm/* deep/there/asm
check "another checkout replaces committed files" is_silent eval '(cd deep/there && relative)'
check "with its own code" has deep/there/asm/f.S '4x4 product'

mkdir -p outside/{one,two}
cp here/src/f.c deep/there/src
out_of_tree() {
    (cd "$1" && cc -ffile-prefix-map="$2=/project" -fplugin-arg-dualcarry-export=asm -c "$2/src/f.c")
}
out_of_tree outside/one "$top/here"
out_of_tree outside/two "$top/deep/there"
check "builds outside their checkouts agree" diff -r outside/{one,two}/asm
