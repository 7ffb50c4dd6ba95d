/* The X25519 key exchange of RFC 7748. */
#ifndef X25519_H
#define X25519_H

#include <stdint.h>

void x25519(uint8_t result[32], const uint8_t scalar[32], const uint8_t point[32]);

#endif
