/* A marked product for targets with 32-bit pointers. It needs no C library, which may be missing
 * for them, and exits with 0 if the product agrees with one that is taken byte by byte. */
#include <dualcarry.h>

typedef unsigned long long word;

static word multiply_add(word a, word b, word c, word *carry) {
    const word half = 0xffffffff;
    word low = (a & half) * (b & half) + (c & half) + (*carry & half);
    word first = (a >> 32) * (b & half) + (c >> 32) + (low >> 32);
    word second = (a & half) * (b >> 32) + (*carry >> 32) + (first & half);
    *carry = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
    return second << 32 | (low & half);
}

DUALCARRY void multiply(word *restrict r, const word *a, const word *b) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            r[i + j] = multiply_add(a[j], b[i], r[i + j], &r[i + 3]);
}

word x[3] = {0xfffffffffffffffe, 0x243f6a8885a308d3, 0xffffffffffffffff};
word y[3] = {0xffffffffffffffff, 0xffffffff00000001, 0x13198a2e03707344};
word product[6];
_Alignas(16) char stack[4096];

int differs(void) {
    unsigned column = 0;
    multiply(product, x, y);
    for (int k = 0; k < 48; k++, column >>= 8) {
        for (int i = 0; i < 24; i++)
            if (k - i >= 0 && k - i < 24)
                column += ((unsigned char *)x)[i] * ((unsigned char *)y)[k - i];
        if (((unsigned char *)product)[k] != (column & 0xff))
            return 1;
    }
    return 0;
}

#ifdef __x86_64__
#define EXIT "mov %eax, %edi; mov $60, %eax; syscall"
#else
#define EXIT "mov %eax, %ebx; mov $1, %eax; int $0x80"
#endif
__asm__(".text; .globl _start; _start: mov $stack + 4096, %esp; call differs;" EXIT);
