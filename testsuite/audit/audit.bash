# What the audit's scenarios share.

# Usage: gives STATUS PATTERN ARGUMENTS...
gives() {
    local output status=0
    output=$("$AUDIT" --quiet "${@:3}" 2>&1) || status=$?
    sed 's/^/> /' <<<"$output"
    ((status == $1)) && grep -qE -- "$2" <<<"$output"
}

# Usage: reports STATUS ARGUMENTS...   Starting costs more than small functions do, so they share a run.
reports() {
    local status=0
    "$AUDIT" "${@:2}" >report 2>progress || status=$?
    sed 's/^/> /' report
    ((status == $1))
}

# Usage: says FUNCTION PATTERN   The pattern starts at the verdict in the last report.
says() { awk -v name="$1:" '/^[^ ]/ { on = $1 == name } on' report | tr -d '\n' | grep -qE "^$1: $2"; }

# Usage: assemble OBJECT <LINES   Each line is a function: its name, a colon and its code.
assemble() {
    sed -E 's/^(\w+):/.globl \1; &/' >"$1.s"
    $CC -c "$1.s" -o "$1"
}
