/* The attribute belongs on functions and takes no arguments.
   SPDX-License-Identifier: GPL-3.0-or-later */
/* { dg-do compile } */

#include <dualcarry.h>

DUALCARRY int variable;                     /* { dg-warning "only applies to functions" } */
DUALCARRY void (*pointer)(void);            /* { dg-warning "only applies to functions" } */
typedef DUALCARRY void signature(void);     /* { dg-warning "only applies to functions" } */
void takes(DUALCARRY int parameter);        /* { dg-warning "only applies to functions" } */
__attribute__((dualcarry(4))) void f(void); /* { dg-error "wrong number of arguments" } */
/* { dg-message "note: expected (between 0 and )?0" "" { target *-*-* } .-1 } */

struct holder {
    DUALCARRY int field; /* { dg-warning "only applies to functions" } */
};

struct DUALCARRY type {
    int field;
}; /* { dg-warning "does not apply to types" } */
