/* One contender's 6x6 product in each spelling, with the prefix CONTENDER on every name. Compiled
 * as C++, it gives the one spelling that needs templates. */
#include <dualcarry.h>

#define PASTE(prefix, name) prefix##_##name
#define PREFIXED(prefix, name) PASTE(prefix, name)
#define KERNEL(name) \
    DUALCARRY void PREFIXED(CONTENDER, name)(uint64_t * r, const uint64_t *a, const uint64_t *b)

#ifdef __cplusplus
#include "../kernels/spellings/templates.h"

extern "C" KERNEL(templates) {
    template_product<6>(r, a, b);
}
#else
#include "../kernels/spellings/all.h"

#define DEFINE(name)                \
    KERNEL(name) {                  \
        name##_product(r, a, b, 6); \
    }
EACH_SPELLING(DEFINE)
EACH_SPELLING_IN_OUTPUT(DEFINE)
#endif
