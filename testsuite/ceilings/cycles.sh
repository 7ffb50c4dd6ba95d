# Compares each kernel's predicted cycles with its record in cycles.txt. Nothing is timed. The figures
# of this run are left in measured.txt, in the same form.

records=$SOURCE/testsuite/ceilings/cycles.txt
models=(generic zen3)
slack_percent=3

compile() { plugin_cc -O2 -mbmi2 -madx -Werror -fplugin-arg-dualcarry-cpu="$1" "${@:2}" -S -o code.s; }

# Each prints lines of NAME PARTS CYCLES. What is left to GCC is not counted, so leaving more to it
# must not pass for a gain: a fixed-size kernel counts only if it is rewritten whole, as its export
# shows, and a row has its number of loops.
fixed_sizes() {
    compile "$1" -fplugin-arg-dualcarry-{quiet,dump="$1-fixed",export="$1"} "$SOURCE/testsuite/kernels/kernels.c"
    for exported in "$1"/kernel_*.S; do
        name=$(basename "$exported" .S)
        sed -nE "s/^# [0-9]+ instructions, ([0-9]+) cycles predicted.*/${name#kernel_} 1 \1/p" \
            "$1-fixed/kernels.c.$name.1.listing"
    done
}

rows() {
    compile "$1" -DCONTENDER=plugin -fplugin-arg-dualcarry-dump="$1" \
        "$SOURCE/testsuite/bench/rows-contender.c"
    for listing in "$1"/*.loop*.listing; do
        has "$listing" '^# not used' || grep -H 'cycles predicted' "$listing"
    done |
        sed -E 's/.*timed_(\w+)\.loop.* ([0-9]+) cycles predicted.*/\1 \2/' |
        awk '{ loops[$1]++; cycles[$1] += $2 } END { for (n in loops) print n, loops[n], cycles[n] }' |
        sort
}

for model in "${models[@]}"; do
    { fixed_sizes "$model" && rows "$model"; } | sed "s/^/$model /"
done >measured.txt

# Usage: is_within MODEL NAME PARTS CYCLES
is_within() {
    local parts cycles ceiling=$((($4 * (100 + slack_percent) + 99) / 100))
    read -r _ _ parts cycles < <(grep "^$1 $2 " measured.txt) || return
    echo "$2 on $1: $cycles cycles in $parts parts; the ceiling is $ceiling in $3"
    ((parts >= $3 && cycles <= ceiling))
}

while read -r model name parts cycles; do
    check "$name is within its ceiling on $model" is_within "$model" "$name" "$parts" "$cycles"
done < <(grep -v '^#' "$records")

kernels_in() { grep -v '^#' "$1" | cut -d' ' -f1,2 | sort; }
check "the records and the benchmark have the same kernels" \
    diff <(kernels_in "$records") <(kernels_in measured.txt)
