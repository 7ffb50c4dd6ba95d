# A random program leaks only if it does so without the plugin too.

campaign() { python3 -B "$SOURCE/testsuite/fuzz/campaign.py" "$CC" "$PLUGIN" work "$@" | tee log; }

check "no program leaks more" campaign --secrets --programs 50 --batch 25 --shrink 0
check "new code was among them" has log "^50 of 50 programs, [1-9][0-9] rewritten"
