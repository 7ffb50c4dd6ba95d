/* Whether this processor can run the code that the plugin writes. */
#ifndef LIB_PROCESSOR_H
#define LIB_PROCESSOR_H

#include <cpuid.h>
#include <stdbool.h>

static inline bool processor_has_adx(void) {
    const unsigned needed = bit_BMI2 | bit_ADX;
    unsigned leaf7[4];
    return __get_cpuid_count(7, 0, &leaf7[0], &leaf7[1], &leaf7[2], &leaf7[3]) &&
           (leaf7[1] & needed) == needed;
}

#endif
