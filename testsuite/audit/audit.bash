# What the audit's scenarios share.

# Usage: gives STATUS PATTERN ARGUMENTS...
gives() {
    local output status=0
    output=$("$AUDIT" --quiet "${@:3}" 2>&1) || status=$?
    sed 's/^/> /' <<<"$output"
    ((status == $1)) && grep -qE -- "$2" <<<"$output"
}

# Usage: assemble OBJECT <LINES   Each line is a function: its name, a colon and its code.
assemble() {
    sed -E 's/^(\w+):/.globl \1; &/' >"$1.s"
    $CC -c "$1.s" -o "$1"
}
