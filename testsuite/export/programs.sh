# Exported files assemble with GCC and Clang, and run right in programs built without the plugin.

here=$SOURCE/testsuite/export
export_into() {
    plugin_cc -O2 -Werror -fplugin-arg-dualcarry-export="$1" "${@:2}" -S "$here/functions.c" -o "$1.s"
}
# Usage: runs COMPILER DIRECTORY INPUT...
runs() {
    $1 -O1 -Wall -Werror -I"$SOURCE/include" $(printf -- '-include %s ' "$2"/*.h) -D_GNU_SOURCE= \
        -c "$here/program.c" &&
        $1 program.o "${@:3}" -lgmp -Wl,--fatal-warnings -o program && ./program
}

check "exporting is silent" is_silent export_into plain -mbmi2 -madx
check "each function has two files" \
    diff <(ls plain) <(printf '%s\n' {branching,by_global,by_value,p256_mul,scale,spilling}.{S,h})
check_on_adx "they run in a GCC program" runs "$CC" plain plain/*.S
check_on_adx "they run in a Clang program" runs "$CLANG" plain plain/*.S

$CLANG -shared -Wl,-z,text plain/*.S -o libexported.so
check_on_adx "they run from a shared library" runs "$CLANG" plain ./libexported.so

export_into framed -mbmi2 -madx -fno-omit-frame-pointer -mno-red-zone -fPIC -masm=intel -g
check "the frame pointer is kept" has framed/spilling.S 'mov +%rsp, %rbp'
check "nothing is below the stack pointer" lacks framed/spilling.S '[-][0-9]+\(%rsp\)'
check_on_adx "they run with such a frame" runs "$CLANG" framed framed/*.S

for compiler in "$CC" "$CLANG"; do
    $compiler -c plain/p256_mul.S
    check "$compiler notes IBT and the shadow stack" prints 'IBT, SHSTK' readelf -n p256_mul.o
    check "$compiler notes the stack" prints 'note\.GNU-stack' readelf -SW p256_mul.o
    check "$compiler starts with endbr64" prints '^ +0:.*endbr64' objdump -d p256_mul.o
done

export_into dispatched -fplugin-arg-dualcarry-auto
check "a dispatch clone is exported under its function's name" diff <(ls plain) <(ls dispatched)
check_on_adx "it runs" runs "$CLANG" dispatched dispatched/*.S

plugin_cc -O2 -flto -fPIC -shared -fplugin-arg-dualcarry-export=linked "$here/functions.c" -o lto.so
check_on_adx "so does what a link exports" runs "$CLANG" linked linked/*.S

carry_chains() { grep -oE '^\s+(mulx|adcx|adox|adc|sbb) [^#]*' | tr -d ' \t' | sed 's/\.L[^(]*//'; }
check "the export is the code that the plugin emits" \
    diff <(carry_chains <plain/p256_mul.S) <(sed -n '/^p256_mul:/,/\.size/p' plain.s | carry_chains)
check "it has both chains" has plain/p256_mul.S adox
check "it has the buckets" has plain/p256_mul.S '# sum [0-9]+ bucket [0-9]+'

cp -r plain first
export_into plain -mbmi2 -madx
check "exporting again changes nothing" diff -r first plain
