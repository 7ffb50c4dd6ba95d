# The man page describes exactly the options that the plugin has.

plugin_cc -v --help -x c -S /dev/null >help 2>&1
sed -n 's/^ *-fplugin-arg-dualcarry-\([a-z-]*\).*/\1/p' help | sort -u >implemented
sed -n '/^\.SH OPTIONS/,/^\.SH/{/^\.TP/{n;s/\\-/-/g;s/^\.[BIR]* \([a-z-]*\).*/\1/p}}' \
    "$SOURCE/docs/dualcarry.7" | sort >described

check "the help lists options" has implemented '^report$'
check "the man page has the same ones" diff implemented described

long_options() { sed 's/\\-/-/g' | grep -oE -- '--[a-z]+' | grep -vxE -- '--(help|cflags)' | sort -u; }
"$AUDIT" --help | long_options >audit-implemented
check "the audit's help lists options" has audit-implemented '^--arg$'
check "its man page has the same ones" \
    diff audit-implemented <(long_options <"$SOURCE/docs/dualcarry-audit.1")
