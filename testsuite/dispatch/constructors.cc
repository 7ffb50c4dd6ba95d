// Here both forms of this constructor call one body, which is local to their comdat group.
// { dg-do compile }
// { dg-additional-options "-fdeclone-ctor-dtor -fplugin-arg-dualcarry-auto -fchecking=2" }
#include "../kernels/product.h"

struct Base {
    int tag = 1;
};

template <int n> struct Wide : virtual Base {
    uint64_t limbs[2 * n];
    Wide(const uint64_t *a, const uint64_t *b) {
        uint64_t t[2 * n];
        product(t, a, n, b, n);
        for (int i = 0; i < 2 * n; i++)
            limbs[i] = t[i];
    }
};
template struct Wide<4>;

// { dg-final { scan-rewritten 1 "adox" } }
