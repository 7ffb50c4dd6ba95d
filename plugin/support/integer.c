// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/integer.h"

#include <string.h>

static void release(void *integer) {
    mpz_clear(integer);
}

mpz_ptr integer_new(Workspace *ws) {
    mpz_ptr integer = workspace_alloc(ws, sizeof(mpz_t));
    mpz_init(integer);
    workspace_adopt(ws, release, integer);
    return integer;
}

mpz_srcptr integer_copy(Workspace *ws, mpz_srcptr value) {
    size_t size = mpz_size(value);
    mp_limb_t *limbs = NEW_ARRAY(ws, mp_limb_t, size + 1);
    memcpy(limbs, mpz_limbs_read(value), size * sizeof *limbs);
    return mpz_roinit_n(workspace_alloc(ws, sizeof(mpz_t)), limbs,
                        mpz_sgn(value) * (mp_size_t)size);
}
