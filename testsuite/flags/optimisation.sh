# Levels of optimisation, debug information and code generation.
. "$SOURCE/testsuite/flags/kernels.bash"

rewritten_under -O1
rewritten_under -Os
rewritten_under -O3 -march=native
rewritten_under -g3 -fcompare-debug
rewritten_under -flto
rewritten_under -masm=intel
rewritten_under -frename-registers -funroll-loops
rewritten_under -fno-strict-aliasing -fwrapv

plugin_cc -O2 -mbmi2 -madx -ffinite-math-only -flto -w -c "$SOURCE/testsuite/prepare/other-semantics.c"
$CC -O2 -flto other-semantics.o -o without-plugin
check_on_adx "a link without the plugin leaves helpers their options" ./without-plugin
