/* One contender's build of the operation NAME, with the prefix CONTENDER. Each is compiled alone,
 * so that its code does not depend on which others are timed. */
#define MAX_LIMBS 6

#include "../kernels/operations/fp2.h"
#include "../kernels/operations/p256.h"
#include "../kernels/operations/p384.h"
#include "../kernels/operations/wide.h"
#include "../kernels/operations/x25519.h"
#include "operations-signatures.h"

#ifndef NAME
#define NAME p256_point_add
#define SIGNATURE BINARY
#endif

#define PASTE(prefix, name) prefix##_##name
#define JOINED(prefix, name) PASTE(prefix, name)

void JOINED(CONTENDER, NAME)(JOINED(SIGNATURE, PARAMETERS)) {
    NAME(JOINED(SIGNATURE, ARGUMENTS)(p, inverse));
}
