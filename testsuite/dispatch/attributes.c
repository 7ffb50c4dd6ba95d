/* A clone has the attributes that concern the body, and not those that concern the symbol. */
/* { dg-do assemble } */
#include "../diagnostics/product.h"

#define WITH(name, ...)                                                        \
    DUALCARRY __attribute__((__VA_ARGS__)) void name(limb *r, const limb *a) { \
        multiply(r, a, a);                                                     \
    }

WITH(warns, warning("use another"))
WITH(fails, error("use another"))
WITH(old, deprecated, weak, used, visibility("protected"))
WITH(versioned, symver("versioned@V1"))
WITH(placed, section(".text.placed"), function_return("thunk-extern"))
WITH(unusual, returns_twice)

/* { dg-final { scan-rewritten 5 adox } } */
/* { dg-final { scan-assembler-not {unusual\.adx} } } */
/* { dg-final { scan-assembler-times {\.symver} 1 } } */
/* { dg-final { scan-assembler-not {\.(weak|protected)\s+old\.} } } */
/* { dg-final { scan-assembler
 * {jmp\s+__x86_return_thunk\s+\.cfi_endproc\s+\S+\s+\.size\s+placed\.adx} } } */
