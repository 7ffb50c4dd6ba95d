# docs/refusals.md has every reason that the plugin gives, and no other.

compare() { python3 "$SOURCE/testsuite/docs/refusals.py" "$@"; }
check "the page and the source agree" is_silent compare "$SOURCE/plugin" "$SOURCE/docs/refusals.md"

grep -v 'a thread-local' "$SOURCE/docs/refusals.md" >short.md
check "a missing reason would show" prints 'lacks.*a thread-local' compare "$SOURCE/plugin" short.md
sed 's/`it has no effect`/&, `it is a Tuesday`/' "$SOURCE/docs/refusals.md" >long.md
check "so would a stale one" prints 'a Tuesday' compare "$SOURCE/plugin" long.md
