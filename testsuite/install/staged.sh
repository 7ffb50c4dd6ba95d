# A packager's install: into DESTDIR, for two compilers, with the link in GCC's plugin directory.

staged_make() {
    make -s -C "$SOURCE" -o "$PLUGIN" PLUGIN="$PLUGIN" CC="$CC" BUILD="$PWD/build" \
        DESTDIR="$PWD/stage" PREFIX=/opt/x "$@"
}
plugin_flag() { PKG_CONFIG_PATH=stage/opt/x/lib/pkgconfig pkg-config --libs "$@" dualcarry; }
version=$($CC -dumpfullversion)
link=stage$(realpath "$($CC -print-file-name=plugin)")/dualcarry.so

mkdir -p stage/opt/x/{include,lib/pkgconfig}
touch stage/opt/x/lib/pkgconfig/other.pc
find stage | sort >before

staged_make install GCC_VERSION=9.9.9
staged_make install-link
check "each compiler has its own plugin" ls stage/opt/x/lib/dualcarry/{9.9.9,"$version"}/dualcarry.so
check "pkg-config names the last, without DESTDIR" \
    prints "^-fplugin=/opt/x/lib/dualcarry/$version/dualcarry.so" plugin_flag
check "pkg-config can name the other" \
    prints /9.9.9/dualcarry.so plugin_flag --define-variable=gcc_version=9.9.9
check "the link leads to the final place" \
    test "$(readlink "$link")" = "/opt/x/lib/dualcarry/$version/dualcarry.so"
check "the audit runs from the stage" prints usage stage/opt/x/bin/dualcarry-audit --help
check "so does the index" prints usage stage/opt/x/bin/dualcarry-index --help

staged_make uninstall
check "uninstall restores the tree, with its empty directories" diff before <(find stage | sort)
check "a second uninstall says so" prints "not installed" staged_make uninstall

staged_make install-link
ln -sf /elsewhere/dualcarry.so "$link"
staged_make uninstall
check "another installation's link stays" test -L "$link"

staged_make install LIBDIR=/opt/x/lib64/
check "LIBDIR moves the plugin and the .pc file" \
    prints "^/opt/x/lib64/dualcarry/$version/" \
    pkg-config --variable=plugin stage/opt/x/lib64/pkgconfig/dualcarry.pc
