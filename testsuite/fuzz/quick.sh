# Seeded random programs give plain GCC's results, and many are rewritten with two chains.

campaign() { python3 -B "$SOURCE/testsuite/fuzz/campaign.py" "$CC" "$PLUGIN" work "$@" | tee log; }
a_third_has_adox() { (($(grep -oP '\d+(?= with adox)' log | tail -n 1) >= 160 / 3)); }

check_on_adx "no program fails" campaign --programs 160 --batch 20 --shrink 0
check_on_adx "the programs are valid" has log "^160 of 160 .* 0 failed without the plugin"
check_on_adx "a third are rewritten with adox" a_third_has_adox
