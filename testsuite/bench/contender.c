/* One contender's build of the kernels, with the prefix CONTENDER on every name. */
#define PASTE(prefix, name) prefix##_##name
#define PREFIXED(prefix, name) PASTE(prefix, name)
#define KERNEL_NAME(name) PREFIXED(CONTENDER, name)

#include "../kernels/kernels.c" /* NOLINT(bugprone-suspicious-include) */

const char KERNEL_NAME(version)[] = __VERSION__;
