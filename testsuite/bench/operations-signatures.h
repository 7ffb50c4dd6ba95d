/* The parameters of each signature in operations.def, and the arguments that go with them. */
#ifndef BENCH_OPERATIONS_SIGNATURES_H
#define BENCH_OPERATIONS_SIGNATURES_H

#include <stdint.h>

#define UNARY_PARAMETERS uint64_t *r, const uint64_t *a
#define BINARY_PARAMETERS UNARY_PARAMETERS, const uint64_t *b
#define BINARY_MODULO_PARAMETERS BINARY_PARAMETERS, const uint64_t *p
#define UNARY_MONTGOMERY_PARAMETERS UNARY_PARAMETERS, const uint64_t *p, uint64_t inverse
#define BINARY_MONTGOMERY_PARAMETERS BINARY_MODULO_PARAMETERS, uint64_t inverse

#define UNARY_ARGUMENTS(p, inverse) r, a
#define BINARY_ARGUMENTS(p, inverse) r, a, b
#define BINARY_MODULO_ARGUMENTS(p, inverse) r, a, b, p
#define UNARY_MONTGOMERY_ARGUMENTS(p, inverse) r, a, p, inverse
#define BINARY_MONTGOMERY_ARGUMENTS(p, inverse) r, a, b, p, inverse

#endif
