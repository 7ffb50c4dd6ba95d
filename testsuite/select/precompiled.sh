# A precompiled header keeps its marks, or is not used.

cat >field.h <<END
#include "$SOURCE/testsuite/diagnostics/product.h"
DUALCARRY void square(limb *r, const limb *a);
END
cat >field.c <<END
#include "field.h"
void square(limb *r, const limb *a) { multiply(r, a, a); }
END
compile() { plugin_cc -O2 -H -Winvalid-pch -fplugin-arg-dualcarry-require -S "$@" field.c 2>messages; }

for language in c c++; do
    $CC -O2 -I"$SOURCE/include" -x $language-header field.h
    compile -x $language
    check "$language: one made without the plugin is passed over" has messages "without the plugin"
    check "$language: and the function is rewritten" has field.s adox

    plugin_cc -O2 -x $language-header field.h
    compile -x $language
    check "$language: one made with the plugin is used" has messages "^! .*field.h.gch"
    check "$language: and keeps the mark" has field.s adox
    check "$language: it serves without the plugin too" \
        $CC -O2 -I"$SOURCE/include" -x $language -S field.c
done
