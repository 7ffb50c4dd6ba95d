# Constant-time kernels stay so, and it is the new code that Valgrind sees.

secrets=$SOURCE/testsuite/secrets
$CC -O1 -idirafter "$(pkg-config --variable=includedir valgrind)/.." -c "$secrets/main.c"

run_on_secrets() {
    plugin_cc "$@" -S "$secrets/kernels.c"
    # The flags are dead where new code starts.
    sed -i 's/^\s*# dualcarry.*/\tincq rewritten_runs(%rip)/' kernels.s
    $CC kernels.s main.o -o program
    valgrind --log-file=valgrind.log --error-limit=no ./program "$*"
}

run_on_secrets -O2 -mbmi2 -madx
run_on_secrets -O3 -mbmi2 -madx
run_on_secrets -Os -mbmi2 -madx
run_on_secrets -O2 -fplugin-arg-dualcarry-hook=use_adx
run_on_secrets -O2 -mno-bmi2 -mno-adx -fplugin-arg-dualcarry-require
