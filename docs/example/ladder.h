/* The Montgomery ladder on Curve25519, as in RFC 7748. */
#ifndef LADDER_H
#define LADDER_H

#include "field.h"

struct ladder {
    fe x2, z2; /* One point, */
    fe x3, z3; /* another, */
    fe x1;     /* and their difference, which never changes. */
};

/* Swaps the points if `swap` is odd. Then doubles the first, and makes the second their sum. */
void ladder_step(struct ladder *state, uint64_t swap);

#endif
