# The dumps in docs/walkthrough.md are what its command writes.
. "$SOURCE/testsuite/docs/pages.bash"

blocks walkthrough.md c >build/mul.c
eval "$(blocks walkthrough.md sh)"
check "the product has two chains" has build/mul.s adox

# Names and numbers depend on the version of GCC.
[[ $($CC -dumpfullversion) == 12.2.0 ]] || { echo "UNSUPPORTED: the quoted dumps" && exit; }
cat build/dumps/{optimized,*.1.*} build/mul.s >written
check "each quoted line is in a dump" has_lines written < <(blocks walkthrough.md '')
