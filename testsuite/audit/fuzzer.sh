# The fuzzer can have its programs audited.

cat >faulty-cc <<END
#!/bin/bash
$CC "\$@" || exit
[[ \$* != *-fplugin=* ]] || sed -i s/adox/adcx/ batch.s
END
chmod +x faulty-cc

python3 -B "$SOURCE/testsuite/fuzz/campaign.py" "$PWD/faulty-cc" "$PLUGIN" work --auditor "$AUDIT" \
    --audit 100 --seed 3 --programs 4 --shrink 0 | tee log || true
check_on_adx "the audit finds a swapped flag in a random program" has log "audited, .* [1-4] different"
