# The benchmark builds its programs, tells changed code from unchanged, and judges figures rightly.

export PYTHONPATH=$SOURCE/testsuite/fuzz:$SOURCE/testsuite/regret
untimed() { python3 -B "$SOURCE/testsuite/regret/regret.py" "$CC" "$PLUGIN" . --untimed "$@" | tee log; }
holds() { python3 -B -c "from verdicts import *; nan = float('nan'); assert $1"; }

check "5% and 2 cycles are allowed" holds "not Times(100, 107).is_loss and not Times(4, 6).is_loss"
check "more is a loss" holds "Times(100, 107.1).is_loss and Times(4, 6.3).is_loss"
check "a near loss is timed again" holds "Times(100, 106).is_suspect and not Times(100, 101).is_suspect"
check "so is a missing time" holds "Times(100, nan).is_suspect"
check "three alignments confirm a loss" \
    holds "confirmed_loss([Times(100, t) for t in (130, 100, 110, 120)]) == Times(100, 110)"
check "two do not" holds "confirmed_loss([Times(100, t) for t in (200, 100, 107, 200)]) is None"
check "programs weigh alike in the mean" \
    holds "abs(mean_gain([[Times(80, 10)] * 3, [Times(10, 20), Times(nan, 1)], []]) - 2) < 1e-9"

check_on_adx "drawn programs build and agree" untimed --programs 15
check_on_adx "some are changed" has log '^all +15 +[1-9]'

echo 'void kernel(long *r, const long *a, const long *b) { r[0] = a[0] ^ b[0]; }' >same.c
check "a file with nothing to gain builds" untimed --files same.c --only auto
check "it is not changed" has log '^all +4 +0 '

cat >wrong.c <<'END'
void kernel(long *r, const long *a, const long *b) {
    r[0] = __has_attribute(dualcarry) && !__builtin_cpu_supports("adx") && b[40] == 3;
}
END
check_on_adx "another result fails" fails untimed --files wrong.c --only auto-O2-dispatched
check_on_adx "it is found on its side, at its length" has log 'another result without ADX, at length 3'
check_on_adx "its file compiles by its first line" \
    bash -ec "$(sed -n '1s|^// ||p' losses/wrong-auto-O2-dispatched.c); test -s wrong-auto-O2-dispatched.o"
