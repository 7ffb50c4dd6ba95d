// Calls to the class's members may throw, as far as GCC knows before it has inlined them.
#include "../../kernels/words.h"

class Pair {
  public:
    explicit Pair(uint128_t x) : words{uint64_t(x), uint64_t(x >> 64)} {}

    uint64_t &operator[](int i) {
        return words[i];
    }

    Pair operator+(Pair other) {
        Pair sum(0);
        uint64_t carry = 0;
        for (int i = 0; i < 2; i++)
            sum[i] = add_carry(words[i], other[i], &carry);
        return sum;
    }

  private:
    uint64_t words[2];
};

extern "C" void kernel(uint64_t *__restrict r, const uint64_t *a, const uint64_t *b) {
    clear_limbs(r, 4);
    for (int i = 0; i < 4; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < 4; j++) {
            Pair sum = Pair(uint128_t(a[j]) * b[i]) + Pair(r[i + j]) + Pair(carry);
            r[i + j] = sum[0];
            carry = sum[1];
        }
        r[i + 4] = carry;
    }
}
