# What the report says, and that it says nothing else.

here=$SOURCE/testsuite/diagnostics
option=-fplugin-arg-dualcarry

# Usage: reports ARGUMENT...   Every note of this scenario is also gathered in all-notes.
reports() {
    plugin_cc -O2 -S -o out.s $option-{report,effort=0} "$@" 2>report || { cat report && false; }
    tee -a all-notes <report
}
names() { sed -nE "s/.*dualcarry: '([^']*)' .*/\1/p" report | sort | xargs; }
line_of() { grep -n "/\* $1 \*/" "$here/misses.h" | cut -d: -f1; }

reports -x c "$here/misses.h" $option-auto
check "carry work is listed once, and nothing else" \
    test "$(names)" = 'in_cold_code with_asm with_assertion with_call'
check "an asm is blamed" \
    has report "'with_asm' kept: .* at misses.h:$(line_of row) .* an asm .*; turn .* inline assembly off$"
check "so is an assertion" \
    has report "'with_assertion' kept: .* at misses.h:$(line_of assertion) that calls '__assert_fail'; .*-DNDEBUG$"
check "and a callee in another file" \
    has report "'with_call' .*kept: .*it calls 'elsewhere' at misses.h:$(line_of call), in another file; use -flto"
check "cold code is to be named" has report "'in_cold_code' kept: .* cold .*; name it"

reports -x c "$here/misses.h" $option-{auto,functions=in_cold_code} -DNDEBUG -DNO_ASM
for name in with_asm with_assertion in_cold_code; do
    check "the remedy for $name works" has report "'$name' rewritten: addmul row loop; "
done

reports -x c "$here/misses.h" $option-auto -O0
check "at -O0 the remedy is to optimise" has report "'with_assertion' kept: .*; compile with -O2$"
check "and a hash is still not listed" lacks report "'(hash|overflows)'"

reports -x c "$here/misses.h" $option-auto -DNDEBUG -include "$here/keep-assertions.h"
check "-DNDEBUG is not advised twice" has report "'with_assertion' kept: .*; -DNDEBUG leaves it in, .* switch$"

for flags in -g -flto; do
    plugin_cc -O2 -fPIC -shared $flags "$SOURCE/docs/example/ladder.c" $option-{report,effort=0} \
        $option-dump=split$flags -o ladder.so 2>report
    check "an assertion that GCC has split off is blamed by its line, with $flags" \
        has split$flags/*.verdicts.json "a check at field.h:[0-9]+ that calls '__assert_fail'"
done
check "the largest of many parts speaks for them" has report "'ladder_step' rewritten: [^;]*(largest of [0-9]+ parts\)|, etc.);"

reports -x c "$here/portable.h" -fPIC $option-auto
check "a product of two words that may be replaced is blamed" \
    has report "'product' .*kept: .*'word_product'.*; use -fno-semantic-interposition$"
reports -x c "$here/portable.h" -fPIC -fno-semantic-interposition $option-auto
check "that remedy works, however much shorter the new code is" has report "'product' rewritten: 7x7 product; "
check "adding a modulus back is no fold" has report "'subtract' rewritten: [0-9]-limb subtraction"

cat >versions.c <<END
#include "$SOURCE/testsuite/kernels/rows.h"
void in_output(uint64_t *r, const uint64_t *a, const uint64_t *b) { product_by_rows(r, a, b, 4); }
void any_length(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n) { product_by_rows(r, a, b, n); }
uint64_t reduce(uint64_t *restrict t, const uint64_t *m, uint64_t inverse) { return reduce_by_rows(t, m, 6, inverse); }
END
figures='[0-9]+ -> [0-9]+'
reports versions.c -mbmi2 -madx $option-auto $option-lengths=4,6
check "arrays apart and overlapping have their own figures" has report \
    "'in_output' rewritten: 4x4 product; $figures cycles predicted if the arrays are apart, $figures if they overlap$"
check "so has each length" has report "'any_length' rewritten: .* at length 16.*, $figures at 4, $figures at 6"
check "a reduction is no product" has report "'reduce' rewritten: Montgomery reduction by a run-time modulus of 6 limbs;"
reports versions.c $option-functions=in_output
check "a dispatched version leaves overlaps to GCC" has report "apart, GCC's code if they overlap$"

reports -I"$SOURCE/include" "$SOURCE/docs/example/x25519.c" $option-auto -include "$SOURCE/testsuite/bench/styles/unsaturated.h"
check "unsaturated limbs are named as a cause" has report "kept: .* on unsaturated limbs; use saturated 64-bit limbs$"
is_consistent() { awk '/no faster/ && $(NF-1) > $NF || /too little/ && $(NF-1) <= $NF { exit 1 }'; }
check "a verdict agrees with its figures" is_consistent \
    < <(sed -nE 's/.*(no faster|too little)[a-z ]*\(([0-9]+) -> ([0-9]+) .*/\1 \2 \3/p' all-notes)

long=$(printf 'größe_%.0s' {1..25})
cat >"$long.cc" <<END
#include <algorithm>
#include <vector>
#include "$SOURCE/testsuite/kernels/rows.h"
namespace $long {
template <typename Inner> struct Wrapper {};
void callee_$long(uint64_t *r, const uint64_t *a);
template <typename Tag> struct Number {
    static void mul(uint64_t *r, const uint64_t *a, size_t n) { product_by_rows(r, a, a + n, n); }
    static uint64_t kept_$long(uint64_t *r, const uint64_t *a, size_t n) {
        uint64_t carry = 0;
        for (size_t i = 0; i < n; i++)
            r[i] = multiply_add(a[i], a[0], r[i], &carry), callee_$long(r, a);
        return carry;
    }
};
template struct Number<Wrapper<Wrapper<Wrapper<std::vector<int>>>>>;
}
uint64_t largest(const std::vector<uint64_t> &v) { return *std::max_element(v.begin(), v.end()); }
void order(std::vector<uint64_t> &v) { std::stable_sort(v.begin(), v.end()); }
END
LC_ALL=C.UTF-8 reports "$long.cc" $option-auto
check "a long name keeps its end, and the note its figures" has report "Number<.*>::mul[^ ]* rewritten: .* at 9"
check "a long cause leaves room for the remedy" has report "kept_gr.* kept: .*; use -flto or one file$"
check "the standard library is not listed" has report 'summary of .*: 1 rewritten, 1 kept$'
check "no character is cut in two" iconv -f UTF-8 -t UTF-8 -o /dev/null report

cat >members.cc <<END
#include "$SOURCE/testsuite/kernels/rows.h"
void somewhere_else_entirely(uint64_t *r, const uint64_t *a);
template <int Width> struct TableOfOddMultiples {
    static void mul(uint64_t *restrict r, const uint64_t *a) {
        uint64_t t[8];
        somewhere_else_entirely(t, a);
        product_by_rows(r, t, a, 4);
    }
};
template struct TableOfOddMultiples<4>;
END
reports members.cc -Drestrict=__restrict $option-auto
check "a member keeps its class, and a part its remedy" has report "'TableOfOddMultiples[^']*::mul' .*kept.*; use -flto"

cat >short-only.c <<END
#include "$SOURCE/testsuite/kernels/rows.h"
void product_or_sum_of_the_halves(uint64_t *r, const uint64_t *a, size_t n) {
    if (n < 8)
        product_by_rows(r, a, a + n, n);
    else
        for (size_t i = 0; i < n; i++)
            r[i] = a[i] ^ a[i + n];
}
END
reports short-only.c $option-{auto,lengths=4}
check "the remedy for most calls outweighs the figures of a few" has report "; otherwise kept: .*; name it with functions=$"

longest=$(LC_ALL=C awk 'sub(/.*: dualcarry: /, "dualcarry: ") { print length }' all-notes | sort -n | tail -1)
check "no note exceeds 200 bytes" test "$longest" -le 200

echo 'int main(void) { return 0; }' >probe.c
check "a file with nothing in it gets no summary" is_silent plugin_cc -O2 -S probe.c $option-{auto,report}
for level in -O0 -O2; do
    check "a wildcard's matches do not warn at $level" \
        is_silent plugin_cc $level -Werror -S -x c "$here/misses.h" "$option-functions=*" $option-effort=0
done
reports -x c "$here/misses.h" $option-functions=with_asm
check "a full name does, and no note repeats it" test "$(grep -c "'with_asm' kept" report)/$(grep -c warning: report)" = 1/1

notes() { sed -nE "s/^([^ ]*) (note|optimized|missed): +(dualcarry: '.*)/\1 \3/p" "$1" | sort; }
reports -x c "$here/misses.h" $option-auto
plugin_cc -O2 -S -o remarked.s -x c "$here/misses.h" $option-{auto,effort=0} -fopt-info-optimized-missed=remarks
check "-fopt-info has the same notes" diff <(notes report) <(notes remarks)
check "a miss is missed there" has remarks "missed: +dualcarry: 'with_asm' kept"
check "and a rewrite optimized" has remarks "optimized: +dualcarry: 'with_call' rewritten"
plugin_cc -O2 -S -o plain.s -x c "$here/misses.h" $option-{auto,effort=0}
check "neither they nor the report change the code" eval 'cmp plain.s remarked.s && cmp plain.s out.s'

plugin_cc -O2 -S -o recorded.s -x c "$here/misses.h" $option-{auto,effort=0} -fsave-optimization-record
check "the optimisation record has them, with their functions" "$PYTHON" -c '
import glob, gzip, json
records = json.load(gzip.open(glob.glob("*.opt-record.json.gz")[0]))[2]
ours = {(record["function"].split(".")[0], record["kind"]) for record in records
        if any("dualcarry: " in part for part in record["message"] if isinstance(part, str))}
assert ours == {("with_call", "success"), ("with_asm", "failure"), ("with_assertion", "failure"),
                ("in_cold_code", "failure")}, ours'

plugin_cc -O2 -fPIC -flto -c -x c "$here/misses.h" -o linked.o $option-auto
plugin_cc -O2 -flto -shared linked.o -o linked.so $option-{report,effort=0} 2>report
check "a link gives the same verdicts" test "$(names)" = 'in_cold_code with_asm with_assertion with_call'
check "and knows that it has -flto already" has report "'with_call' .* outside the link; compile that with -flto$"
