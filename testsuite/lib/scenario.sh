# What every scenario starts with. It runs in an empty directory, with CC, CXX, CLANG and PLUGIN
# set, and SOURCE the top of the source. A command that fails outside a check ends it as a failure.
set -euo pipefail
unset MAKEFLAGS MAKELEVEL BUILD PREFIX LIBDIR DESTDIR

# Usage: check TITLE COMMAND...
check() {
    if "${@:2}"; then echo "PASS: $1"; else echo "FAIL: $1"; fi
}

# For a command that runs rewritten code.
check_on_adx() {
    if grep -qw adx /proc/cpuinfo; then check "$@"; else echo "UNSUPPORTED: $1"; fi
}

fails() { ! "$@"; }

# Usage: prints PATTERN COMMAND...   The command must succeed too.
prints() {
    local output status=0
    output=$("${@:2}" 2>&1) || status=$?
    sed 's/^/> /' <<<"$output"
    ((status == 0)) && grep -qE -- "$1" <<<"$output"
}

is_silent() {
    local output
    output=$("$@" 2>&1) && [[ -z $output ]] || { echo "$output" && false; }
}

has() { grep -qE -- "$2" "$1"; }
lacks() { [[ -f $1 ]] && ! has "$@"; }

plugin_cc() { $CC -fplugin="$PLUGIN" -I"$SOURCE/include" -fdiagnostics-plain-output "$@"; }
