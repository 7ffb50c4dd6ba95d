# One page for a whole build: what dualcarry-index makes of the dumps of make -j.
. "$SOURCE/testsuite/page/chromium.bash"

mkdir a b
cat >shared.h <<END
#include "$SOURCE/testsuite/kernels/product.h"
static __attribute__((used)) void shared(uint64_t *restrict r, const uint64_t *a) { product(r, a, 3, a + 3, 3); }
END
# Usage: source_of NAME LIMBS
source_of() {
    echo '#include "../shared.h"'
    echo "void $1(uint64_t *restrict r, const uint64_t *a) { product(r, a, $2, a + $2, $2); }"
}
source_of middle 4 >a/f.c
source_of large 8 >b/f.c
cp "$SOURCE/testsuite/diagnostics/misses.h" a/misses.c
cat >'a/odd#?%&.cc' <<'END'
#include "../shared.h"
#line 1 "<img src=x onerror=\"document.title='markup'\">&amp;\377.cc"
template <int n> void times(uint64_t *restrict r, const uint64_t *a) { product(r, a, n, a + n, n); }
template void times<5>(uint64_t *, const uint64_t *);
END
cat >Makefile <<'END'
FLAGS = -O2 -mbmi2 -madx -Drestrict=__restrict -I$(SOURCE)/testsuite/diagnostics -fplugin=$(PLUGIN) \
        $(addprefix -fplugin-arg-dualcarry-,auto effort=0 dump=dumps)
all: a/f.o b/f.o a/misses.o odd
%.o: %.c; $(CC) $(FLAGS) -c $< -o $@
odd: ; $(CXX) $(FLAGS) -c a/odd*.cc -o odd.o
END
make -s -j4

check "the index has each function once" prints '^dumps/index.html: 5 rewritten, 3 kept$' "$INDEX" dumps
check "it has no script, and fetches nothing" lacks dumps/index.html '<script|<img|url\(|@import'
check "every link leads to a page" "$PYTHON" -c '
import os, re, urllib.parse
pages = re.findall(r"href=\"\./(.*?)\"", open("dumps/index.html").read())
assert len(set(pages)) == 8 and all(os.path.isfile("dumps/" + urllib.parse.unquote(page)) for page in pages), pages'
cp dumps/index.html first.html

echo 'int nothing;' >b/f.c
make -s -B b/f.o
check "a function that has gone leaves it" prints ': 4 rewritten, 3 kept$' "$INDEX" dumps

# Usage: refuses PATTERN DIRECTORY
refuses() { ! "$INDEX" "$2" 2>errors && has errors "^dualcarry-index: $1"; }
check "a missing directory is an error" refuses 'absent: No such file' absent
check "so is one without verdicts" refuses 'a has no verdicts; build with' a
echo '[{"name": 1}]' >b/f.c.verdicts.json
check "and a file that is something else" refuses 'b/f.c.verdicts.json does not hold' b

need_chromium
# Without its policy, so that the checks can run, and so could any markup that got through.
{ grep -v Content-Security-Policy first.html && echo '<script>' && cat "$SOURCE/testsuite/page/index.js" &&
    echo '</script>'; } >checked.html
browse checked.html
check "no script fails" lacks console Uncaught
