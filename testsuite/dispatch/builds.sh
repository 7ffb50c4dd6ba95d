# One binary is right on processors with and without ADX, however it is linked.

option=-fplugin-arg-dualcarry
flags=(-O2 -I"$SOURCE/include" -I"$SOURCE/testsuite/dispatch")
echo '#include "field.h"' >field.c
echo '#include "user.h"' >user.c
$CC "${flags[@]}" -c user.c
$CC "${flags[@]}" field.c user.o -o plain
./plain >expected

# Usage: runs CPU PROGRAM. The trace names each function that ran.
runs() { qemu-x86_64 -cpu "$1" -d in_asm -D trace "./$2" 2>/dev/null | cmp - expected; }
takes_baseline() { runs "$@" && has trace '^IN: field_mul' && lacks trace '^IN: .*\.adx'; }
takes_adx() { runs "$@" && has trace '^IN: field_mul\.adx' && has trace '^IN: multiply\.adx'; }

plugin_cc "${flags[@]}" -fPIC -Werror -c field.c
$CC field.o user.o -static -o static
$CC field.o -shared -Wl,-z,defs -o libfield.so
$CC user.o libfield.so -Wl,-rpath,"$PWD" -o shared
plugin_cc "${flags[@]}" -flto -c field.c -o lto.o
check "a link with the plugin is silent" is_silent plugin_cc "${flags[@]}" -flto lto.o user.c -o lto

for program in static shared lto; do
    for cpu in Nehalem Haswell Broadwell,-bmi2; do
        check "$program on $cpu" runs $cpu $program
    done
    check "$program with ADX" runs Broadwell $program
done
for program in static lto; do
    check "$program takes the baseline" takes_baseline Haswell $program
    check "$program takes the rewrite" takes_adx Broadwell $program
done
check "the rewrite is there under LTO" prints adox objdump -d lto
check "the library exports no more than before" \
    test "$(nm -D --defined-only libfield.so | awk '{ print $3 }' | xargs)" = 'field_mul field_power'

objdump -d --no-show-raw-insn static >listing
body() { sed -n "/<$1[.0-9]*>:/,/^\$/p" listing; }
check "the test comes before the frame" fails grep -E 'push|call|rsp' <(body field_mul | sed '/\.adx/q')
check "the rewrite branches only for the other feature" \
    test "$(body 'field_mul\.adx' | grep -cE '\sj[a-z]+ ')" = 1

check "a link without the plugin warns" \
    prints "dualcarry: 'field_mul' is not rewritten.*-fplugin" $CC -flto lto.o user.o -o lost
check "and is right" runs Broadwell lost
plugin_cc "${flags[@]}" -flto $option-require -c field.c -o required.o
check "under require it fails" fails $CC -flto required.o user.o -o lost 2>errors

plugin_cc "${flags[@]}" -ffreestanding -fno-stack-protector $option-hook=has_adx -c field.c
check "with a hook, nothing else is needed" test "$(nm -u field.o | awk '{ print $2 }')" = has_adx
for path in 0:baseline 1:adx; do
    echo "int has_adx = ${path%:*};" >hook.c
    $CC field.o user.o hook.c -o hooked
    check "the hook forces ${path#*:}" "takes_${path#*:}" Broadwell hooked
done
