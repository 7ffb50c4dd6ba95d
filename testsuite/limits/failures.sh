# A crash fails the build, and says what to skip. A fault that the plugin catches always warns.
limits=$SOURCE/testsuite/limits
option=-fplugin-arg-dualcarry
$CC -fPIC -I"$SOURCE/plugin" -c "$limits/faults.c"
$CXX -shared faults.o "$(dirname "$PLUGIN")/layer.o" $CORE_OBJECTS -Wl,--no-as-needed -lgmp \
    -Wl,--wrap={rewrite_region,compile_loop,first_refuted_claim,_Z24build_target_option_nodeP11gcc_optionsS0_} -o dualcarry.so
PLUGIN=$PWD/dualcarry.so

build() {
    rm -f program
    plugin_cc -O2 $option-effort=0 "$@" "$limits/victims.c" -lgmp -o program 2>&1 | tee report
}

# Usage: crashes PLACE FAULT FLAGS...
crashes() {
    export FAULT_PLACE=$1 FAULT=$2
    check "fails after a crash: $*" fails build "${@:3}"
    check "is an internal compiler error: $*" has report "internal compiler error"
    check "names the function and the remedy: $*" \
        has report "dualcarry: .* working on '(first|second)'; $option-skip='\1'"
}

crashes region heap -mbmi2 -madx
crashes region stack -mbmi2 -madx -pipe -g
crashes region assertion -mbmi2 -madx -flto
crashes loop abort -mbmi2 -madx
crashes dispatch assertion -march=x86-64
crashes region stack -DUNMARKED "$option-functions=fir?t"
check "the remedy works" build -DUNMARKED "$option-functions=fir?t" $option-skip=first
check_on_adx "and gives a right program" ./program

FAULT=kill
check "a trial that is killed fails the build" fails build -DUNMARKED "$option-functions=fir?t"
check "and says so" has report "dualcarry: the trial compilation died: Killed"
unset FAULT_PLACE

for stage in region loop; do
    export REFUTED=$stage
    check "builds after a refuted $stage" build -DUNMARKED $option-{auto,quiet}
    check "and warns" has report "warning: .* kept: internal error: .* yet the algebra proves it"
    check_on_adx "and is right" ./program
    check "even under -w" prints "internal error" build -w
    check "with require, a refuted $stage fails the build" fails build $option-require
done
