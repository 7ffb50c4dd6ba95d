# However the plugin fails on a function, that one keeps GCC's code and the compilation goes on.
limits=$SOURCE/testsuite/limits
$CC -fPIC -I"$SOURCE/plugin" -c "$limits/faults.c"
$CXX -shared faults.o "$(dirname "$PLUGIN")/layer.o" $CORE_OBJECTS -Wl,--no-as-needed -lgmp \
    -Wl,--wrap=rewrite_region,--wrap=compile_loop,--wrap=_Z9push_cfunP8function -o dualcarry.so
PLUGIN=$PWD/dualcarry.so

# Usage: build PLACE FAULT FLAGS...
build() {
    rm -f has-failed program
    FAULT_PLACE=$1 FAULT=$2 plugin_cc -O2 -fplugin-arg-dualcarry-{report,effort=0} "${@:3}" \
        "$limits/victims.c" -lgmp -o program 2>&1 | tee report
}

says() { [[ $(grep -cE -- "$2" report) == "$1" ]]; }

# Usage: reports KEPT REWRITTEN
reports() {
    says "$1" "warning: .* kept as GCC compiled it: internal error" && says "$2" " rewritten: " &&
        says 4 "once a call" && says 0 "compiler error|not rewritten"
}

# Usage: survives KEPT REWRITTEN PLACE FAULT FLAGS...
survives() {
    check "builds after a fault: ${*:3}" build "${@:3}"
    check "says each thing once after a fault: ${*:3}" reports "$1" "$2"
    check_on_adx "is right after a fault: ${*:3}" ./program
}

survives 1 1 region heap -mbmi2 -madx
survives 1 1 region stack -mbmi2 -madx -pipe -g
survives 1 1 region assertion -mbmi2 -madx -flto
survives 1 1 loop abort -mbmi2 -madx
survives 2 0 dispatch assertion -march=x86-64

check "with require, a fault fails the build" \
    fails build region heap -mbmi2 -madx -fplugin-arg-dualcarry-require
check "the error gives the fault" says 1 "error: .* kept as GCC compiled it: internal error"

check "builds after a fault in a trial" \
    build region heap -mbmi2 -madx -DUNMARKED -fplugin-arg-dualcarry-functions='fir?t'
check "the warning gives that fault" says 1 "warning: .*'first' kept .*: internal error: its trial"
