/* Rows with assertions and bounds checks, which leave in every trip in turn. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-require" } */
#include <setjmp.h>

#include "check.h"

static jmp_buf escape;
static size_t room, slack;
static uint64_t last_words;

static __attribute__((noreturn, noipa)) void fail(uint64_t words) {
    last_words = words;
    longjmp(escape, 1);
}

static row_function *subject[2];

static uint64_t call(int which, ROW_PARAMETERS) {
    return setjmp(escape) ? ~last_words : subject[which](r, a, m, n, b);
}

static uint64_t call_rewritten(ROW_PARAMETERS) {
    return call(0, r, a, m, n, b);
}

static uint64_t call_copy(ROW_PARAMETERS) {
    return call(1, r, a, m, n, b);
}

#define STEP(at) r[at] = multiply_add(a[at], b, r[at], &carry)
#define LEAVING(name, ...)                                                                    \
    ROW(name##_exit, const size_t cap = room, other = slack; uint64_t carry = 0; (void)other; \
        __VA_ARGS__; return carry)

LEAVING(asserted, EACH(if (i >= cap) fail(0); STEP(i)))
LEAVING(telling, EACH(if (i >= cap) fail(carry ^ i); STEP(i)))
LEAVING(afterwards, EACH(STEP(i); if (i == cap) fail(carry)))
LEAVING(between, EACH(if (i >= other) fail(1); uint64_t x = a[i]; if (i >= cap) fail(x);
                      r[i] = multiply_add(x, b, r[i], &carry)))
LEAVING(loaded_early, EACH(if (i >= other) fail(1); uint64_t x = a[i]; if (i >= cap) fail(2);
                           r[i] = multiply_add(x, b, r[i], &carry)))
LEAVING(either, EACH(if ((i >= cap) | (i + 2 == other)) fail(carry); STEP(i)))
LEAVING(both, for (size_t i = 0; (i < n) & (i + 1 != cap); i++) STEP(i))
LEAVING(
    in_range, const int from = other == SIZE_MAX ? 2 : -(int)(cap % 2), to = (int)cap;
    for (int i = 0; i < (int)n; i++) {
        if (!(i + from >= 0 && i + from < to))
            fail(carry);
        STEP(i);
    })
LEAVING(returning, EACH(if (i >= cap) return carry + i; STEP(i)))
LEAVING(returning_late, EACH(STEP(i); if (i >= cap) return ~carry + i))
LEAVING(breaking, EACH(if (i >= cap) break; STEP(i)))
LEAVING(half_done, EACH(STEP(i); if (i >= cap) return carry - i; if (i >= other) fail(carry)))
LEAVING(invariant, EACH(STEP(i); if (cap == 3) fail(carry)))
LEAVING(
    downwards, for (size_t i = n; i-- > 0;) {
        if (i == cap)
            fail(carry);
        STEP(i);
    })
LEAVING(
    narrow, for (int i = 0; i < (int)n; i++) {
        if (i > (int)cap)
            fail(carry);
        STEP(i);
    })
LEAVING(
    by_pointer, const uint64_t *end = a + (cap < n ? cap : n); for (; n; n--, r++, a++) {
        if (a >= end)
            fail(carry);
        STEP(0);
    })
/* The count of this exit wraps for the greatest bounds, so from GCC 13 on it is the plugin's own.
 */
LEAVING(
    by_twos, for (size_t i = 0; i < n / 2 * 2; i += 2) {
        if (i >= cap)
            return carry ^ i;
        STEP(i), STEP(i + 1);
    })

static void check_exits(const char *name, row_function *rewritten, row_function *copy) {
    const struct subject called = {name, call_rewritten, call_copy, NULL, 1, 0};
    subject[0] = rewritten, subject[1] = copy;
    for (size_t n = 0; n <= LONGEST_SHORT; n++) {
        for (room = 0; room <= n + 1; room++) {
            slack = room % 3 ? SIZE_MAX : n - n / 4;
            check_length(&called, n, 1);
        }
        for (slack = room = SIZE_MAX; room > SIZE_MAX - 3; room--)
            check_length(&called, n, 2);
    }
}

#define CHECK_EXITS(name) check_exits(#name, name##_exit, name##_exit_copy)

int main(void) {
    CHECK_EXITS(asserted);
    CHECK_EXITS(telling);
    CHECK_EXITS(afterwards);
    CHECK_EXITS(between);
    CHECK_EXITS(loaded_early);
    CHECK_EXITS(either);
    CHECK_EXITS(both);
    CHECK_EXITS(in_range);
    CHECK_EXITS(returning);
    CHECK_EXITS(returning_late);
    CHECK_EXITS(breaking);
    CHECK_EXITS(half_done);
    CHECK_EXITS(invariant);
    CHECK_EXITS(downwards);
    CHECK_EXITS(narrow);
    CHECK_EXITS(by_pointer);
    CHECK_EXITS(by_twos);
    return 0;
}

/* { dg-final { scan-assembler-times "# dualcarry loop" 17 } } */
