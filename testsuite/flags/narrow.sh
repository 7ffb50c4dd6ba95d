# With 32-bit pointers a marked function is kept, with the reason, and is right.

for target in -m32 -mx32; do
    check "$target is kept with a reason" prints "'multiply' kept.*not 64-bit x86" \
        plugin_cc $target -O2 -fno-pie -fno-stack-protector -c "$SOURCE/testsuite/flags/narrow.c" \
        -o narrow$target.o
done

ld -m elf_i386 narrow-m32.o -o narrow-m32
check "-m32 gives the right result" qemu-i386 narrow-m32

# Few kernels load x32 programs, but their code also runs in the low 4 GB of an ordinary process.
objcopy -O elf64-x86-64 narrow-mx32.o widened.o
ld widened.o -o narrow-mx32
check "-mx32 gives the right result" ./narrow-mx32
