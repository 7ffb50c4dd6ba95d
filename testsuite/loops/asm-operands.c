/* An asm's constraints decide which operands are in memory, whatever their lvalues are. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-dualcarry-report -w" } */
#include "check.h"

#define LOW multiply_add(a[i], b, 0, &carry)

/* { dg-message "rewritten: addmul row" "" { target *-*-* } .+1 } */
ROW(output_beside_input, uint64_t carry = 0;
    EACH(uint64_t low = LOW; __asm__("addq %3, %0; adcq $0, %1"
                                     : "=&r"(r[i]), "+r"(carry)
                                     : "0"(low), "m"(r[i])
                                     : "cc"));
    return carry)

/* { dg-message "rewritten: addmul row" "" { target *-*-* } .+1 } */
ROW(updated_in_memory, uint64_t carry = 0;
    EACH(uint64_t low = LOW; __asm__("addq %2, %0; adcq $0, %1"
                                     : "+m"(r[i]), "+r"(carry)
                                     : "r"(low)
                                     : "cc"));
    return carry)

/* The output is declared and never written, and `a` is read-only below. */
/* { dg-message "rewritten: " "" { target *-*-* } .+1 } */
ROW(only_read, uint64_t carry = 0;
    EACH(uint64_t low = LOW; __asm__("addq %2, %0; adcq $0, %1"
                                     : "+r"(low), "+r"(carry), "+m"(((uint64_t *)a)[i])
                                     :
                                     : "cc");
         r[i] = low);
    return carry)

/* { dg-message "an asm statement that is not understood" "" { target *-*-* } .+1 } */
ROW(memory_barrier, uint64_t carry = 0; EACH(__asm__(""
                                                     : "+m"(((uint64_t *)a)[i]));
                                             r[i] = LOW);
    return carry)

/* GCC chooses whether the second addition sees the first. */
/* { dg-message "an asm statement that is not understood" "" { target *-*-* } .+1 } */
ROW(either_place, uint64_t carry = 0; EACH(uint64_t low = LOW; __asm__("addq %2, %0; addq %3, %1"
                                                                       : "+rm"(r[i]), "+r"(carry)
                                                                       : "r"(low), "m"(r[i])
                                                                       : "cc"));
    return carry)

int main(void) {
    CHECK_ROW(output_beside_input, gmp_addmul_1);
    CHECK_ROW(updated_in_memory, gmp_addmul_1);
    CHECK_ROW(only_read, NULL);

    static const uint64_t read_only[4] = {1, 2, 3, 4};
    uint64_t r[4];
    row_function *volatile const rows[] = {only_read, memory_barrier};
    if (rows[0](r, read_only, NULL, 4, 10) != 0 || r[3] != 44)
        abort();
    return rows[1](r, read_only, NULL, 4, 10) != 0 || r[3] != 40;
}
