# Whatever a source is called, it compiles, and its name stays text in all that the plugin writes.

cat "$SOURCE/testsuite/export/product.h" - >text <<'END'
__attribute__((dualcarry)) uint64_t row(uint64_t *r, const uint64_t *a, long n, uint64_t b) {
    unsigned __int128 sum = 0;
    for (long i = 0; i < n; i++)
        r[i] = sum = (unsigned __int128)a[i] * b + r[i] + (uint64_t)(sum >> 64);
    return sum >> 64;
}
END
cc() { plugin_cc -O2 -mbmi2 -madx -fplugin-arg-dualcarry-quiet "$@"; }
has_both_rewrites() { (($(objdump -d "$1" | awk '/>:$/ { f = $2 } /adox/ { print f }' | uniq | wc -l) == 2)); }

number=0
for name in 'a"b.c' 'a\b\' $'a\n.error\nb.c' '%0%=%s{a|b}.c' 'a*/b??/c.c' $'<b>\t\xff $(x) ;#.c'; do
    title="name $((++number))"
    mkdir -p "$number/$(dirname "$name")"
    cd $number
    cp ../text "$name"
    options=(-x c "$name" -fplugin-arg-dualcarry-{export=out,dump=dumps})
    check "$title compiles" is_silent cc -g -c "${options[@]}" -o object.o
    check "$title has its region and its loop" has_both_rewrites object.o
    for compiler in "$CC" "$CLANG"; do
        check "$title: $compiler assembles the export" is_silent $compiler -c out/f.S
        check "$title: $compiler reads the header" is_silent $compiler -std=c11 -Wall -fsyntax-only out/f.h
    done
    check "$title: the page has it as text" python3 - "$name" dumps/*.f.html <<'END'
import json, re, sys
page = open(sys.argv[2], errors="surrogateescape").read()
facts = re.search(r'id="facts"[^>]*>([^<]*)</script>', page)[1]
sys.exit(json.loads(facts)["file"] != sys.argv[1])
END
    ls -b dumps >before
    cc -DN=4 -c "${options[@]}" -o object.o
    check "$title: its export is replaced" has out/f.S '4x4 product'
    check "$title: and so are its dumps" diff before <(ls -b dumps)
    cd ..
done

cp text 'a"b.c'
cc -flto -fPIC -c 'a"b.c' -o guarded.o
check "a link without the plugin gets its warning" \
    prints "Warning: dualcarry: 'f' is not rewritten" $CC -O2 -flto -shared guarded.o -o guarded.so
cc -S -x c text -o plain.s
check "a plain name keeps its line marker" has plain.s '^# [0-9]+ "text" 1'

for label in 'dotted.name' '\"with space\"'; do
    rm -rf out
    echo "void f(unsigned long *, const unsigned long *, const unsigned long *) __asm__(\"$label\");" |
        cat - text >label.c
    cc -c label.c -fplugin-arg-dualcarry-export=out
    echo 'void call(void) { f(0, 0, 0); }' >call.c
    $CC -fno-pic -include out/*.h -c call.c
    $CC -c out/*.S -o label.o
    check "the label $label is declared" test "$(nm -ju call.o)" = "${label//\\\"/}"
    check "the label $label is defined" test "$(nm -jg label.o)" = "${label//\\\"/}"
done
