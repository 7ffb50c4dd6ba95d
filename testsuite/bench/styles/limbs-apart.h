/* In place of the example's limbs.h: calls go to limbs-apart.c. */
#include "../../../docs/example/limbs.h"

__typeof__(limbs_add) apart_limbs_add, apart_limbs_sub;
__typeof__(limbs_addmul) apart_limbs_addmul;

#define limbs_add apart_limbs_add
#define limbs_sub apart_limbs_sub
#define limbs_addmul apart_limbs_addmul
