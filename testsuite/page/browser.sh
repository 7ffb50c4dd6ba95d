# The pages as headless Chromium draws them, under a reader's clicks and keys.

if ! command -v chromium >/dev/null; then
    echo "UNSUPPORTED: there is no chromium; run 'make deps WITH_CHROMIUM=yes'"
    exit
fi
plugin_cc -O2 -mbmi2 -madx -w -fplugin-arg-dualcarry-dump=. -S "$SOURCE/testsuite/page/functions.c"

# One browser runs them all, each in a frame.
for name in whole parts stopped looping wayward unprepared; do
    { cat "functions.c.$name.html" && echo '<script>' && cat "$SOURCE/testsuite/page/browse.js" &&
        echo '</script>'; } >"$name.html"
    echo "<iframe src=$name.html width=1400 height=900></iframe>"
done >all.html

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$PWD/profile" --enable-logging=stderr)
# Chromium has no sandbox for root, and does not start until told so.
((EUID != 0)) || flags+=(--no-sandbox)
chromium "${flags[@]}" --dump-dom "file://$PWD/all.html" >/dev/null 2>console

grep -E '^(PASS|FAIL): ' console
check "every page was checked" \
    test "$(grep -oE '^(PASS|FAIL): \w+' console | cut -d' ' -f2 | sort -u | wc -l)" = 6
check "no script fails and nothing is fetched" lacks console 'Uncaught|Content Security Policy'
