# Builds kernels.c under some flags, for the scenarios of this directory.

flags=$SOURCE/testsuite/flags
kernels=(with_spills with_constants with_globals with_stack_arguments between_calls)
$CC -O1 -I"$SOURCE/include" -c "$flags/main.c"

build() {
    rm -f program
    plugin_cc -O2 -mbmi2 -madx -fplugin-arg-dualcarry-report "$@" "$flags/kernels.c" main.o -lgmp \
        -o program 2>&1 | tee report
}

# GCC itself never emits adox.
all_have_adox() {
    objdump -d program >listing
    for kernel in "${kernels[@]}"; do
        awk "/^[0-9a-f]+ </ { inside = /<$kernel[.>]/ } inside && /adox/ { found = 1 }
             END { exit !found }" listing || { echo "$kernel has no adox" && return 1; }
    done
}

all_are_reported() {
    for kernel in "${kernels[@]}"; do
        has report "(note|warning): .*'$kernel' (rewritten|kept): ." || return
    done
}

rewritten_under() {
    check "builds with $*" build "$@"
    check "is rewritten with $*" all_have_adox
    check_on_adx "results and backtraces are right with $*" ./program step
}

right_under() {
    check "builds with $*" build "$@"
    check "is rewritten or kept with a reason with $*" all_are_reported
    check_on_adx "results are right with $*" ./program
}
