# Every link in the README and the manual leads to a file, and to a heading if it names one.

headings() { sed -n 's/^#* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }
broken_links() {
    local page target file
    for page in "$SOURCE"/README.md "$SOURCE"/docs/*.md; do
        for target in $(grep -oP '\]\(\K(?!https?:)[^) ]+' "$page"); do
            file=${target%%#*}
            file=${page%/*}/${file:-${page##*/}}
            [[ -e $file ]] && { [[ $target != *#* ]] || grep -qxF "${target#*#}" <(headings "$file"); } ||
                echo "$page: $target"
        done
    done
}
check "no link is broken" is_silent broken_links
