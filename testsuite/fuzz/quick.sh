# Seeded random programs give plain GCC's results, and many are rewritten.

campaign() { python3 -B "$SOURCE/testsuite/fuzz/campaign.py" "$CC" "$PLUGIN" work "$@" | tee log; }
at_least() { (($(grep -oP "\d+(?= $2)" log | tail -n 1) >= $1)); }

check_on_adx "no program fails" campaign --programs 160 --batch 20 --shrink 0
check_on_adx "the programs are valid" has log "^160 of 160 .* 0 failed without the plugin"
check_on_adx "half are rewritten" at_least 80 rewritten
check_on_adx "a quarter with adox" at_least 40 "with adox"
