/* The count of trips is right where a counter starts or ends next to a limit of its type. */
/* { dg-do run } */
#include "check.h"

enum {
    MOST_TRIPS = 300,
    NEAR = 6
};

#define PRODUCT *r++ = multiply_add(*a++, b, 0, &carry)

/* `name_trips` is negative if the loop runs long, or if a signed counter overflows. */
#define COUNTED(name, type, step, test)                                                        \
    DUALCARRY __attribute__((noipa)) uint64_t name(uint64_t *r, const uint64_t *a, uint64_t b, \
                                                   uint64_t first, uint64_t bound) {           \
        uint64_t carry = 0;                                                                    \
        type i = (type)first;                                                                  \
        type n = (type)bound;                                                                  \
        do {                                                                                   \
            PRODUCT;                                                                           \
            i += (step);                                                                       \
        } while (test);                                                                        \
        return carry;                                                                          \
    }                                                                                          \
    static int name##_trips(uint64_t first, uint64_t bound) {                                  \
        volatile type i = (type)first;                                                         \
        type n = (type)bound;                                                                  \
        for (int trips = 1; trips < MOST_TRIPS; trips++) {                                     \
            type next;                                                                         \
            if (__builtin_add_overflow(i, step, &next) && (type)-1 < 0)                        \
                break;                                                                         \
            i = next;                                                                          \
            if (!(test))                                                                       \
                return trips;                                                                  \
        }                                                                                      \
        return -1;                                                                             \
    }

#define LOOPS_OF(LOOP, type)               \
    LOOP(type##_up, type, 1, i < n)        \
    LOOP(type##_up_to, type, 3, i <= n)    \
    LOOP(type##_down, type, -2, i > n)     \
    LOOP(type##_down_to, type, -1, i >= n) \
    LOOP(type##_to_bound, type, 2, i != n)
#define LOOPS(LOOP)          \
    LOOPS_OF(LOOP, uint8_t)  \
    LOOPS_OF(LOOP, int32_t)  \
    LOOPS_OF(LOOP, uint32_t) \
    LOOPS_OF(LOOP, int64_t)  \
    LOOPS_OF(LOOP, uint64_t)

LOOPS(COUNTED)

static void check(uint64_t (*row)(uint64_t *, const uint64_t *, uint64_t, uint64_t, uint64_t),
                  int (*count_trips)(uint64_t, uint64_t), uint64_t limit) {
    uint64_t a[MOST_TRIPS];
    fill_operand(a, MOST_TRIPS);
    for (int first = -NEAR; first <= NEAR; first++)
        for (int bound = -NEAR; bound <= NEAR; bound++) {
            int trips = count_trips(limit + first, limit + bound);
            if (trips < 0)
                continue;
            uint64_t b = random_word();
            uint64_t r[MOST_TRIPS] = {0};
            uint64_t expected[MOST_TRIPS] = {0};
            if (row(r, a, b, limit + first, limit + bound) != mpn_mul_1(expected, a, trips, b) ||
                memcmp(r, expected, sizeof r) != 0)
                abort();
        }
}

#define CHECK(name, type, ...)    \
    check(name, name##_trips, 0); \
    check(name, name##_trips, UINT64_C(1) << (8 * sizeof(type) - 1));

int main(void) {
    LOOPS(CHECK)
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 25 } } */
