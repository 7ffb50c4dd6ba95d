# The plugin's code is proved equal to GCC's, on both sides of dispatch, and damage to it is found.
. "$SOURCE/testsuite/audit/audit.bash"

source=$SOURCE/testsuite/audit/kernels.c
$CC -O2 -I"$SOURCE/include" -c "$source" -o plain.o
plugin_cc -O2 -S "$source" -o fast.s
$CC -c fast.s
check "the kernels are rewritten" has fast.s adox

check "a Montgomery product is proved, apart and in place" \
    gives 0 "covered: apart; arg2=arg1; arg3=arg1; arg2=arg1, arg3=arg1" plain.o fast.o p256_mul
check "a row is proved at each length" \
    gives 0 "covered: apart, arg3=0..5,17; arg2=arg1" plain.o fast.o row --arg 3=0..5,17

$CLANG -O2 -I"$SOURCE/include" -c "$source" -o clang.o
check "either side may be Clang's" gives 0 "^sqr: proved" clang.o fast.o sqr --returns void

sed s/adox/adcx/ fast.s | $CC -x assembler -c - -o one-chain.o
check "a swapped flag is shown with an input" gives 1 "input: .*arg2\[0\]=0x" plain.o one-chain.o mul

plugin_cc -O2 -fplugin-arg-dualcarry-{hook=has_adx,effort=0} -c "$source" -o hook.o
check "the hook is tested" prints has_adx nm hook.o
check "dispatch on a hook is followed" gives 0 "^sqr: proved" plain.o hook.o sqr
