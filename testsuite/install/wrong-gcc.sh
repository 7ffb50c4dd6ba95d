# A plugin that was built for another GCC says so, even if it needs functions that this one lacks.

version=$($CC -dumpfullversion)
other=$(tr 0-9 1-90 <<<"$version")
sed "s/${version//./\\.}/$other/g; s/_Z10df_analyze/_Z10df_analyse/g" "$PLUGIN" >dualcarry.so
echo 'int unused;' >empty.c

check "the copy needs a function that GCC lacks" prints df_analyse nm -D dualcarry.so
check "it fails the compile" fails $CC -fplugin=./dualcarry.so -S empty.c 2>message
check "it names both versions" has message "built for GCC $other but loaded into GCC $version"

sed "s/_Z10df_analyze/_Z10df_analyse/g" "$PLUGIN" >dualcarry.so
check "a missing function fails the compile" fails $CC -fplugin=./dualcarry.so -S empty.c 2>message
check "and is named" has message "this build of GCC lacks '_Z10df_analysev'"
check "only references to GCC are weak" fails grep -E ' w .*(dualcarry|strcmp)' <(nm "$PLUGIN")

sed "s/store-merging/store-joining/" "$PLUGIN" >dualcarry.so
check "a missing pass fails the compile" fails $CC -fplugin=./dualcarry.so -S empty.c 2>message
check "and is named too" has message "this GCC has no pass 'store-joining'"

names() { nm -D --format=just-symbols --without-symbol-versions "$@" | sort -u; }
names --undefined-only "$PLUGIN" | grep -vE '^(_ITM_|__gmon_start__)' >needed
libraries=$(ldd "$PLUGIN" | grep -oP '/\S+(?= \()')
for program in cc1 cc1plus lto1; do
    check "$program has all that the plugin needs" is_silent \
        comm -23 needed <(names --defined-only "$($CC -print-prog-name=$program)" $libraries)
done
