/* A read-only word is the bytes that are in memory, however its initialiser spells them. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

#define LIMBS 0x0102030405060708, 0x1112131415161718, 0xf1f2f3f4f5f6f7f8, 0xe1e2e3e4e5e6e7e8

struct __attribute__((scalar_storage_order("big-endian"))) big_endian {
    uint64_t limbs[4];
};
static const struct { struct big_endian numbers[1]; } reversed = {{{{LIMBS}}}};

/* Its second word starts in an element that is left out. */
static const struct {
    uint32_t parts[3];
} sparse[3] = {[1] = {{0xfedcba98, 0x76543210, 0xf0e1d2c3}}, [2] = {{0xb4a59687, 0x89abcdef}}};

/* From GCC 15, so long a list is kept as raw data. */
static const unsigned char listed[100] = {
    1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
    21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40,
    41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60,
    61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80};

static const uint64_t plain[4] = {LIMBS};

static inline void multiply_by_bytes(uint64_t *r, const uint64_t *a, const void *bytes) {
    uint64_t factor[4];
    __asm__("" : "+r"(bytes)); /* GCC must not fold the loads itself. */
    memcpy(factor, bytes, sizeof factor);
    product(r, a, 4, factor, 4);
}

MARKED_AND_COPY(by_reversed, (void)b; multiply_by_bytes(r, a, &reversed))
MARKED_AND_COPY(by_sparse, (void)b; multiply_by_bytes(r, a, sparse))
MARKED_AND_COPY(by_listed, (void)b; multiply_by_bytes(r, a, listed + 61))
MARKED_AND_COPY(by_plain, (void)b; multiply_by_bytes(r, a, plain))

int main(void) {
    CHECK_AGAINST_COPY(by_reversed);
    CHECK_AGAINST_COPY(by_sparse);
    CHECK_AGAINST_COPY(by_listed);
    CHECK_AGAINST_COPY(by_plain);
    return 0;
}

/* { dg-final { scan-rewritten 4 adox } } */
/* { dg-final { scan-rewritten 1 0xf1f2f3f4f5f6f7f8 } } */
