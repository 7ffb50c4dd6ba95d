# The pages as headless Chromium draws them, under a reader's clicks and keys.
. "$SOURCE/testsuite/page/chromium.bash"

need_chromium
plugin_cc -O2 -mbmi2 -madx -w -fplugin-arg-dualcarry-dump=. -S "$SOURCE/testsuite/page/functions.c"

# One browser runs them all, each in a frame.
for name in whole parts stopped looping wayward unprepared; do
    { cat "functions.c.$name.html" && echo '<script>' && cat "$SOURCE/testsuite/page/browse.js" &&
        echo '</script>'; } >"$name.html"
    echo "<iframe src=$name.html width=1400 height=900></iframe>"
done >all.html

browse all.html
check "every page was checked" \
    test "$(grep -oE '^(PASS|FAIL): \w+' console | cut -d' ' -f2 | sort -u | wc -l)" = 6
check "no script fails and nothing is fetched" lacks console 'Uncaught|Content Security Policy'
