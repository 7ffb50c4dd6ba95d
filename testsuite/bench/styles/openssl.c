/* OpenSSL's X25519, whose field arithmetic is hand assembly, under the example's name. */
#include "../../../docs/example/x25519.h"

/* Only the static library has these. */
void OPENSSL_cpuid_setup(void);
int ossl_x25519(uint8_t result[32], const uint8_t scalar[32], const uint8_t point[32]);

/* Without it, OpenSSL takes its path for processors that lack ADX. */
__attribute__((constructor)) static void detect_processor(void) {
    OPENSSL_cpuid_setup();
}

void x25519(uint8_t result[32], const uint8_t scalar[32], const uint8_t point[32]) {
    ossl_x25519(result, scalar, point);
}
