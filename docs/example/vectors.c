/* Checks x25519 against the test vectors in section 5.2 of RFC 7748. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "x25519.h"

/* Each round takes the last result as its scalar, and the last scalar as its point. */
static const struct vector {
    const char *scalar, *point;
    int rounds;
    const char *result;
} vectors[] = {
    {"a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
     "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c", 1,
     "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"},
    {"4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
     "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493", 1,
     "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957"},
    {"0900000000000000000000000000000000000000000000000000000000000000",
     "0900000000000000000000000000000000000000000000000000000000000000", 1000,
     "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"},
};

static void from_hex(uint8_t bytes[32], const char *hex) {
    for (int i = 0; i < 32; i++, hex += 2)
        bytes[i] = strtoul((char[]){hex[0], hex[1], 0}, NULL, 16);
}

static bool passes(const struct vector *vector) {
    uint8_t scalar[32], point[32], result[32], expected[32];
    from_hex(scalar, vector->scalar);
    from_hex(point, vector->point);
    from_hex(expected, vector->result);
    for (int round = 0; round < vector->rounds; round++) {
        x25519(result, scalar, point);
        memcpy(point, scalar, 32);
        memcpy(scalar, result, 32);
    }
    return memcmp(scalar, expected, 32) == 0;
}

int main(void) {
    const int count = sizeof vectors / sizeof *vectors;
    for (int i = 0; i < count; i++) {
        if (!passes(&vectors[i])) {
            fprintf(stderr, "Vector %d fails.\n", i + 1);
            return EXIT_FAILURE;
        }
    }
    printf("All %d vectors pass.\n", count);
    return EXIT_SUCCESS;
}
