# The campaign notices wrong code, and shrinks the program that shows it.

cat >faulty-cc <<END
#!/bin/bash
$CC "\$@" || exit
[[ \$* != *-fplugin=* ]] || sed -i 's/adox/adcx/' batch.s
END
chmod +x faulty-cc

campaign() {
    python3 -B "$SOURCE/testsuite/fuzz/campaign.py" "$PWD/faulty-cc" "$PLUGIN" "$@" \
        --seed 3 --programs 4 | tee log
}
is_smaller() { (($(cat "$1"/*.c | wc -c) < $(cat "$2"/*.c | wc -c))); }

check_on_adx "a swapped flag fails the campaign" fails campaign whole --shrink 0
check_on_adx "the fault is named" has log "^failed: seed 3, program [0-3] gives a wrong result"
check_on_adx "it still fails when shrunk" fails campaign small --shrink 1
check_on_adx "it has shrunk" is_smaller small whole
