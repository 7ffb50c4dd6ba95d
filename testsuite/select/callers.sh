# A version is judged against what GCC makes of the function in its caller, and the build stays whole.

here=$SOURCE/testsuite/select/callers
auto=-fplugin-arg-dualcarry-auto
$CC -O2 -c "$here/main.c"

# Usage: build FILE FLAG...   Leaves plain.s and tested.s, and their programs.
build() {
    $CC -I"$SOURCE/include" -S "$here/$1" "${@:2}" -o plain.s
    plugin_cc $auto -fplugin-arg-dualcarry-quiet -Werror -S "$here/$1" "${@:2}" -o tested.s
    $CC plain.s main.o -o plain
    $CC tested.s main.o -o tested
    check_on_adx "$* has GCC's results" cmp <(./plain) <(./tested)
}

body() { sed -n "/^$1:/,/\.size/p" tested.s; }
has_version() { has <(body "$1") 'ad[co]x'; }
count() { grep -cE "$2" "$1"; }

build small-constant.c -O2
check "a small constant keeps GCC's folding" test "$(count tested.s 'mulx')" -le 4

for flags in -O2 '-O2 -mbmi2 -madx'; do
    build rare-branch.c $flags
    check "a kept function has GCC's code, with $flags" cmp plain.s tested.s
done

for flags in -O2 '-O2 -mstackrealign -fPIC'; do
    build two-lengths.c $flags
    for length in 4 6; do
        check "length $length has a version, with $flags" has_version "reduced_product.*\.is$length\..*"
    done
    check "no general loop is made, with $flags" lacks tested.s '# dualcarry loop'
done

for flags in '-O2 -mbmi2 -madx' -O2; do
    build any-length.c $flags
    check "a long row has a version, with $flags" has_version 'row\.adx.*'
    check "a short one pays one comparison, with $flags" \
        has <(body row | sed -n '/#APP/,/#NO_APP/p' | xargs) '^#APP # dispatch cmpl \$[2-4], %edx jae row\.adx\.[0-9]+ \S+: #NO_APP$'
    check "a row between two ends is found, with $flags" has_version 'range.*'
done
check "short and long rows are right without ADX" cmp <(./plain) <(qemu-x86_64 -cpu Nehalem ./tested)

build call-cycle.c -O2
check "a cycle of calls hides no row" has_version 'kernel\.adx.*'

build long-sums.c -O3 -mbmi2 -madx -mtune=znver2
check "the sums are rewritten under any tuning" has_version kernel
check "with the source's products and no more" test "$(count tested.s 'mul')" -le 78

build two-word-class.cc -O2
check "a product of two-word classes is found" has_version 'kernel\.adx.*'

build constant-assertion.c -O2
check "a helper with a link-time assertion is rewritten in its caller" has_version 'first\.adx.*'

build simd-clones.c -O2 -mbmi2 -madx -fopenmp-simd
check "a function with SIMD clones is rewritten" has_version mix
check "and keeps them" test "$(count tested.s '^_ZGV.*:')" = 4

# Either step of a profile-guided build may lack the plugin.
for trainer in "plugin_cc $auto" "$CC"; do
    rm -f ./*.gcda
    $trainer -O2 -fprofile-generate -c "$here/any-length.c" -o profiled.o
    $CC -fprofile-generate profiled.o main.o -o training
    ./training >expected
    check "the profile fits, after ${trainer%% *}" \
        is_silent plugin_cc $auto -O2 -fprofile-use -c "$here/any-length.c" -o profiled.o
    $CC profiled.o main.o -o guided
    check "the guided build is rewritten, after ${trainer%% *}" prints adox objdump -d guided
    check "and is right, after ${trainer%% *}" cmp expected <(./guided)
done
