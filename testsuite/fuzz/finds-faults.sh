# The campaign notices wrong code, and shrinks the program that shows it.

cat >faulty-cc <<END
#!/bin/bash
$CC "\$@" || exit
[[ \$* != *-fplugin=* ]] || sed -i -E "\$DAMAGE" batch.s
END
chmod +x faulty-cc

campaign() {
    python3 -B "$SOURCE/testsuite/fuzz/campaign.py" "$PWD/faulty-cc" "$PLUGIN" "$@" | tee log
}
is_smaller() { (($(cat "$1"/*.c | wc -c) < $(cat "$2"/*.c | wc -c))); }

export DAMAGE=s/adox/adcx/
few=(--seed 3 --programs 4)
check_on_adx "a swapped flag fails the campaign" fails campaign whole "${few[@]}" --shrink 0
check_on_adx "the fault is named" has log "^failed: seed 3, program [0-3] gives a wrong result"
check_on_adx "it still fails when shrunk" fails campaign small "${few[@]}" --shrink 1
check_on_adx "it has shrunk" is_smaller small whole

# Usage: notices FAULT DAMAGE OPTIONS...   For faults that leave every result right.
notices() {
    DAMAGE=$2
    check_on_adx "fails if a program $1" fails campaign work --programs 400 --batch 10 --stop \
        --shrink 0 "${@:3}"
    check_on_adx "says that it $1" has log "^failed: .* $1"
}

notices "loses or repeats a volatile asm" '/# effect/d' --flags='-mbmi2 -madx'
notices "loses a wipe" '/call\s+explicit_bzero/d' --flags='-mbmi2 -madx'
notices "runs ADX code while the hook is 0" 's/\buse_adx\b/stale/; $a .data; stale: .long 1'
