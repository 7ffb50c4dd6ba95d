/* A call to a weak alias or an ifunc need not reach its target, which is therefore no helper. */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-auto -fchecking=2" } */
#include "../diagnostics/product.h"

static limb unchanged(limb x) {
    return x;
}
limb overridable(limb) __attribute__((weak, alias("unchanged")));

static limb (*resolve(void))(limb) {
    return unchanged;
}
limb resolved(limb) __attribute__((ifunc("resolve")));

limb calls_alias(limb *r, const limb *a) {
    multiply(r, a, a + 4);
    return overridable(r[0]) + 1;
}

limb calls_ifunc(limb *r, const limb *a) {
    multiply(r, a, a + 4);
    return resolved(r[0]) + 1;
}

/* { dg-final { scan-assembler {call\toverridable} } } */
/* { dg-final { scan-assembler {call\tresolved} } } */
/* { dg-final { scan-rewritten 2 "adox" } } */
