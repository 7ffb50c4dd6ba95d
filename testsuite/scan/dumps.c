/* Each stage is dumped, and the listing ties instructions to buckets and source lines. */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=dumps" } */
#include <dualcarry.h>

#include "../kernels/unsaturated.h"

DUALCARRY void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    multiply_5x51(r, a, b);
}

/* { dg-final { scan-file dumps/dumps.c.mul.1.lifted.ir {\d+ multiplies} } } */
/* { dg-final { scan-file dumps/dumps.c.mul.1.simplified.ir {v\d+ v\d+ = mul} } } */
/* { dg-final { scan-file dumps/dumps.c.mul.1.sums {25 products in 5 unsaturated buckets} } } */
/* { dg-final { scan-file dumps/dumps.c.mul.1.chains {carry pass of sum 0} } } */
/* { dg-final { scan-file dumps/dumps.c.mul.1.plan mulx } } */
/* { dg-final { scan-file dumps/dumps.c.mul.1.dot {^digraph.*flag flow} } } */
/* { dg-final { scan-file dumps/dumps.c.mul.1.listing {\d+  mulx[^\n]*bucket 0 +v\d+, line} } } */
