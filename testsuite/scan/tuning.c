/* A function's -mtune chooses the model, and the model changes the code. */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-dump=dumps" } */
#include <dualcarry.h>

#include <stdint.h>

/* GCC inlines no helper into a function that is tuned differently. */
#define TUNED(name)                                                                                \
    DUALCARRY __attribute__((target("tune=" #name))) void name(                                    \
        uint64_t *restrict r, const uint64_t *a, const uint64_t *b) {                              \
        for (int i = 0; i < 4; i++) {                                                              \
            unsigned __int128 sum = 0;                                                             \
            for (int j = 0; j < 4; j++) {                                                          \
                sum = (unsigned __int128)a[j] * b[i] + (i ? r[i + j] : 0) + (uint64_t)(sum >> 64); \
                r[i + j] = (uint64_t)sum;                                                          \
            }                                                                                      \
            r[i + 4] = (uint64_t)(sum >> 64);                                                      \
        }                                                                                          \
    }

TUNED(znver3)
TUNED(skylake)
TUNED(tigerlake)
TUNED(alderlake)
TUNED(nocona)

/* { dg-final { scan-file dumps/tuning.c.znver3.1.listing {on the zen3 model.*\sadd\s} } } */
/* { dg-final { scan-file dumps/tuning.c.skylake.1.listing {on the skylake model} } } */
/* { dg-final { scan-file-not dumps/tuning.c.skylake.1.listing {\sadd\s} } } */
/* { dg-final { scan-file dumps/tuning.c.tigerlake.1.listing {on the icelake model} } } */
/* { dg-final { scan-file dumps/tuning.c.alderlake.1.listing {on the goldencove model} } } */
/* { dg-final { scan-file dumps/tuning.c.nocona.1.listing {on the generic model} } } */
/* { dg-final { scan-file dumps/tuning.c.skylake.1.listing {multiplier 16.0, disp.*path \d+} } } */
