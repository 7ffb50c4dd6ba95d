/* The kernels that main.c runs on secrets. */
#ifndef SECRETS_KERNELS_H
#define SECRETS_KERNELS_H

#include <stdbool.h>
#include <stdint.h>

/* Each pointer reaches this many words. */
enum {
    SECRET_WORDS = 32
};

struct secret_kernel {
    const char *name;
    void (*run)(uint64_t *r, const uint64_t *a, const uint64_t *b);
    bool leaks;
};

extern const struct secret_kernel secret_kernels[];

#endif
