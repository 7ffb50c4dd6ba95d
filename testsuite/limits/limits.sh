# In 2 GB of address space, a very large function is rewritten, and one past the limit is kept.
ulimit -v $((2 * 1024 * 1024))

compile() {
    plugin_cc -O2 -mbmi2 -madx -fplugin-arg-dualcarry-report -fplugin-arg-dualcarry-effort=0 "$@"
}

check "ten times the usual size is rewritten" prints "'power' rewritten: .*(Montgomery|formula of)" \
    compile "$SOURCE/testsuite/limits/large.c" -lgmp -o large
check_on_adx "it is right" ./large
check "too many regions are kept with the reason" prints "kept: .* has spent its budget" \
    compile -S "$SOURCE/testsuite/limits/many-regions.c"
check "too many loops are kept with the reason" prints "loop .* has spent its budget" \
    compile -S "$SOURCE/testsuite/limits/many-loops.c"
