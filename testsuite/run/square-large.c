/* A square that outgrows the registers. */
/* { dg-do run } */
#include "../kernels/product.h"
#include "check.h"

MARKED_AND_COPY(sqr12, (void)b, square(r, a, 12))

int main(void) {
    CHECK(sqr12, square_of(12));
    return 0;
}

/* { dg-final { scan-rewritten 1 adox } } */
