# Runs the commands of a page of the manual, in a stand-in for the top of a built source tree.

mkdir build
ln -s "$SOURCE"/{docs,include} .
ln -s "$PLUGIN" "$AUDIT" build/

gcc() { command $CC -fdiagnostics-plain-output "$@"; }
clang() { command $CLANG "$@"; }

# Usage: blocks PAGE LANGUAGE   Blocks of output have no language.
blocks() { awk -v start="\`\`\`$2" '/^```/ { inside = !inside; on = inside && $0 == start; next } on' "$SOURCE/docs/$1"; }

# Usage: has_lines FILE <LINES   Indentation and quotation marks do not count.
has_lines() {
    plain() { sed -E "s/^\s+//; s/‘|’/'/g"; }
    plain >wanted
    [[ -s wanted ]] && ! grep -vxFf <(plain <"$1") wanted
}
