/* What random programs and their harness share. */
#ifndef FUZZ_CALL_H
#define FUZZ_CALL_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t word;
__extension__ typedef unsigned __int128 wide;
__extension__ typedef __int128 signed_wide;

typedef word __attribute__((may_alias, aligned(1))) loose_word;
typedef uint32_t __attribute__((may_alias, aligned(1))) loose_half;
typedef uint16_t __attribute__((may_alias, aligned(1))) loose_quarter;

struct triple {
    word limb[3];
};

enum {
    SHARED_WORDS = 16
};

struct call {
    word *r;
    const word *a, *b;
    const word *maybe; /* Null, or one word. */
    size_t n;
    word argument[10];
    word result[4];
};

/* A pointer reaches `fixed` words, or `per_n` * n + `beyond` if that is more. */
struct extent {
    int fixed, per_n, beyond;
};

struct program {
    void (*run)(struct call *);
    struct extent r, a, b;
    int may_overlap;
};

extern word shared[SHARED_WORDS];
extern _Thread_local word per_thread[SHARED_WORDS];

/* The compiler cannot see into these. */
void opaque_stir(word *words, int count);
word opaque_mix(word a, word b, word c, word d, word e, word f, word g, word h, word i);

#endif
