# The algebra's own source, built for words of 4 bits.

$CC $UNIT_FLAGS -DWORD_BITS=4 -I"$SOURCE/plugin" "$SOURCE/testsuite/unit/small-words/every-input.c" \
    "$SOURCE"/plugin/{algebra/{bounds,floor,form,normal,word},ir/{evaluate,ir,text},support/*}.c \
    "$SOURCE/plugin/x86/registers.c" "$SOURCE/plugin/ir/simplify.c" \
    -ffunction-sections -Wl,--gc-sections -lgmp -o every-input
./every-input
