/* Loop nests of N limbs, written through helpers as a user would.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <dualcarry.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t limb;
typedef unsigned __int128 wide;

static limb multiply_add(limb a, limb b, limb c, limb *carry) {
    wide sum = (wide)a * b + c + *carry;
    *carry = sum >> 64;
    return sum;
}

static limb add(limb a, limb b, limb *carry) {
    wide sum = (wide)a + b + *carry;
    *carry = sum >> 64;
    return sum;
}

static limb subtract(limb a, limb b, limb *borrow) {
    wide difference = (wide)a - b - *borrow;
    *borrow = (difference >> 64) & 1;
    return difference;
}

static limb add_row(limb *sum, const limb *row, limb factor, int length) {
    limb carry = 0;
    for (int i = 0; i < length; i++)
        sum[i] = multiply_add(row[i], factor, sum[i], &carry);
    return carry;
}

DUALCARRY void product(limb *r, const limb *a, const limb *b) {
    limb t[2 * N] = {0};
    for (int i = 0; i < N; i++)
        t[i + N] = add_row(t + i, a, b[i], N);
    memcpy(r, t, sizeof t);
}

DUALCARRY void square(limb *r, const limb *a) {
    limb t[2 * N], carry = 0;
    memset(t, 0, sizeof t);
    for (int i = 0; i < N; i++)
        t[i + N] = add_row(t + 2 * i + 1, a + i + 1, a[i], N - i - 1);
    for (int i = 0; i < 2 * N; i++)
        t[i] = add(t[i], t[i], &carry);
    for (int i = 0; i < N; i++) {
        t[2 * i] = multiply_add(a[i], a[i], t[2 * i], &carry);
        t[2 * i + 1] = add(t[2 * i + 1], 0, &carry);
    }
    memmove(r, t, sizeof t);
}

DUALCARRY void columns(limb *r, const limb *a, const limb *b) {
    limb t[2 * N];
    wide low = 0;
    for (int k = 0; k < 2 * N; k++) {
        limb high = 0;
        for (int i = k < N ? 0 : k - N + 1; i <= k && i < N; i++) {
            wide term = (wide)a[i] * b[k - i];
            low += term;
            high += low < term;
        }
        t[k] = low;
        low = low >> 64 | (wide)high << 64;
    }
    memcpy(r, t, sizeof t);
}

DUALCARRY void montgomery(limb *r, const limb *a, const limb *b, const limb *p, limb inverse) {
    limb t[2 * N] = {0}, reduced[N], top = 0, borrow = 0;
    for (int i = 0; i < N; i++)
        t[i + N] = add_row(t + i, a, b[i], N);
    for (int i = 0; i < N; i++)
        t[i + N] = add(t[i + N], add_row(t + i, p, t[i] * inverse, N), &top);
    for (int i = 0; i < N; i++)
        reduced[i] = subtract(t[N + i], p[i], &borrow);
    for (int i = 0; i < N; i++)
        r[i] = borrow > top ? t[N + i] : reduced[i];
}
