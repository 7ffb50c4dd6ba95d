# The core's own source, built for words of 4 bits.

compile() { $CC $UNIT_FLAGS -DWORD_BITS=4 -I"$SOURCE/plugin" "$@"; }

compile -c "$SOURCE"/plugin/{algebra/{bounds,floor,form,halves,normal,word},{ir,support}/*,x86/registers}.c
for program in every-input respelling; do
    compile "$SOURCE/testsuite/unit/small-words/$program.c" ./*.o -lgmp -o $program
    ./$program
done

# Sums of half words need room for their carries.
compile() { $CC $UNIT_FLAGS -DWORD_BITS=8 -I"$SOURCE/plugin" "$@"; }

compile "$SOURCE"/plugin/{{ir,support}/*,x86/registers}.c "$SOURCE/testsuite/unit/ir-pieces.c" -lgmp -o pieces
./pieces
