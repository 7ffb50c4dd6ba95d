/* What the benchmark of run-time lengths asks of each compiler. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

#include <stddef.h>
#include <stdint.h>

enum {
    LONGEST_ROW = 128
};

/* A row takes the first four, as GMP's do. The result has room for 2 * LONGEST_ROW words. */
typedef uint64_t row_kernel(uint64_t *r, const uint64_t *a, size_t n, uint64_t b,
                            const uint64_t *m);

#define ROW_KERNELS(X)  \
    X(mul_1)            \
    X(addmul_1)         \
    X(addmul_1_compare) \
    X(submul_1)         \
    X(schoolbook)       \
    X(schoolbook_inline) X(comba) X(montgomery_fused) X(montgomery) X(montgomery_square) X(modexp)

enum {
#define ROW_ENUMERATOR(name) KERNEL_##name,
    ROW_KERNELS(ROW_ENUMERATOR) ROW_KERNEL_COUNT
};

extern row_kernel *const plugin_rows[ROW_KERNEL_COUNT], *const gcc_rows[ROW_KERNEL_COUNT],
                                                            *const clang_rows[ROW_KERNEL_COUNT];

#endif
