/* In place of the example's field.h: calls go to field-apart.c. */
#include "../../../docs/example/field.h"

__typeof__(fe_add) apart_fe_add, apart_fe_sub, apart_fe_mul;
__typeof__(fe_square) apart_fe_square;
__typeof__(fe_scale) apart_fe_scale;

#define fe_add apart_fe_add
#define fe_sub apart_fe_sub
#define fe_mul apart_fe_mul
#define fe_square apart_fe_square
#define fe_scale apart_fe_scale
