# The archive holds the whole source, and what it installs works once the source is gone.

make -s -C "$SOURCE" dist BUILD="$PWD"
tar -xzf dualcarry-*.tar.gz
mv dualcarry-*/ unpacked
for part in Makefile COPYING plugin include testsuite docs .ci; do
    check "the archive has $part" diff -r -x '*~' "$SOURCE/$part" "unpacked/$part"
done
check "the archive has no build" test ! -e unpacked/build

# The sources are equal, so the plugin under test stands for the one that they would build.
mkdir unpacked/build
cp "$PLUGIN" unpacked/build/
(umask 077 && make -s -C unpacked -o build/dualcarry.so install CC="$CC" PREFIX="$PWD/my prefix")
rm -r unpacked
check "all may read it whatever the umask" is_silent find "my prefix" ! -perm -o=r
check "the man page is installed" test -s "my prefix/share/man/man7/dualcarry.7"
check "so is the audit's" test -s "my prefix/share/man/man1/dualcarry-audit.1"
check "so is the manual" test -s "my prefix/share/doc/dualcarry/docs/usage.md"
check "with its example" test -s "my prefix/share/doc/dualcarry/docs/example/ladder.c"

export PKG_CONFIG_PATH="$PWD/my prefix/lib/pkgconfig"
sed -n '/^#include <dualcarry.h>/,/^}/p' "$SOURCE/docs/dualcarry.7" | grep -vxF '\&' >mul.c
# A makefile's recipe, like eval, understands how pkg-config escapes the space.
compile() { eval "$CC -O2 -mbmi2 -madx $(pkg-config --cflags dualcarry) $*"; }
check "pkg-config's flags rewrite the man page's example" \
    prints "'mul' rewritten" compile -fplugin-arg-dualcarry-report -S mul.c
check "the example has two chains" has mul.s adox

$CC -O2 -I"my prefix/include" -c mul.c -o plain.o
$CC -c mul.s
check "the installed audit proves it" \
    prints "^mul: proved" "my prefix/bin/dualcarry-audit" --restrict 1 plain.o mul.o

compile -flto -fPIC -c mul.c
eval "$CC -O2 -flto -shared mul.o $(pkg-config --libs dualcarry) -o mul.so"
check "pkg-config's link flags rewrite it under LTO" prints adox objdump -d mul.so

check "the plugin and pkg-config agree on the version" \
    prints "dualcarry: $(pkg-config --modversion dualcarry)\$" compile -v -S mul.c

make -s -C "$SOURCE" uninstall PREFIX="$PWD/my prefix"
check "uninstall leaves nothing" test ! -e "my prefix"
