# Headless Chromium, for the scenarios of this directory.

# Ends the scenario if there is none.
need_chromium() {
    command -v chromium >/dev/null && return
    echo "UNSUPPORTED: there is no chromium; run 'make deps WITH_CHROMIUM=yes'"
    exit
}

# Usage: browse PAGE   Passes on the cases that its scripts print, and leaves their output in console.
browse() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir="$PWD/profile" --enable-logging=stderr)
    # Chromium has no sandbox for root, and does not start until told so.
    ((EUID != 0)) || flags+=(--no-sandbox)
    chromium "${flags[@]}" --dump-dom "file://$PWD/$1" >/dev/null 2>console
    grep -E '^(PASS|FAIL): ' console
}
