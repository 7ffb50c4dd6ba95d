# The commands of docs/porting.md work as written, on the example in docs/example.
. "$SOURCE/testsuite/docs/pages.bash"

# The export needs ADX.
grep -qw adx /proc/cpuinfo || { echo "UNSUPPORTED: the guide" && exit; }

(eval "$(blocks porting.md sh)") >output 2>&1 || true
sed 's/^/> /' output

example=build/example
check "the step is rewritten as one formula" has output "ladder_step. rewritten: formula of 9 mul"
check "it has two carry chains" prints adox objdump -d $example/ladder-fast.o
check "auto rewrites the inversion" prints adox objdump -d $example/x25519-fast.o
check "the plugin's build passes the vectors" prints "All 3 vectors pass" $example/vectors
check "it agrees with GCC's build" has output "us  ./fast.so"
check "the audit proves the step" has output "^ladder_step: proved$"
check "the export passes the vectors under Clang" prints "All 3 vectors pass" $example/vectors-clang

cat "$SOURCE"/docs/example/* >sources
check "the guide quotes the example" has_lines sources < <(blocks porting.md c | grep -vF ...)
# Times and predictions vary.
without_numbers() { sed -E 's/[0-9]+/N/g'; }
without_numbers <output >shapes
check "the guide quotes its output" has_lines shapes < <(blocks porting.md '' | without_numbers)

# Usage: passes_vectors FLAGS...
passes_vectors() {
    $CC -O1 -Iinclude "$@" docs/example/{ladder,x25519,vectors}.c -o style && ./style
}
styles=$SOURCE/testsuite/bench/styles
check "the example passes with its assertions" passes_vectors
check "so does the unsaturated field" passes_vectors -include "$styles/unsaturated.h"
