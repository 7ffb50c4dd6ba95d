/* What random programs and their harness share. */
#ifndef FUZZ_CALL_H
#define FUZZ_CALL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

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
    SHARED_WORDS = 16,
    LONGEST_N = 24
};

struct call {
    word *r;
    const word *a, *b;
    const word *maybe; /* Null, or one word. */
    int *hook;         /* Points to use_adx. */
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
extern __thread word per_thread[SHARED_WORDS];

/* The dispatch hook, in batches that have one. Valgrind hides ADX from cpuid, and needs it. */
extern int use_adx;

extern const struct program tested_programs[], plain_programs[];

/* The compiler cannot see into these. */
void opaque_stir(word *words, int count);
word opaque_mix(word a, word b, word c, word d, word e, word f, word g, word h, word i);
void *opaque_same(void *pointer);
void opaque_set_hook(int value);

/* Reads the words, then replaces them with a secret that must be gone when the program ends. */
void opaque_plant_secret(word *words, int count);

#ifdef __cplusplus
}
#endif

#endif
