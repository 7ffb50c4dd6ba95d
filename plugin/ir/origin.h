// SPDX-License-Identifier: GPL-3.0-or-later
// Where new code comes from, for the listing. The validator ignores it.
#ifndef DUALCARRY_IR_ORIGIN_H
#define DUALCARRY_IR_ORIGIN_H

typedef struct {
    int sum, column; // the bucket; sum is -1 for none
    int value, line; // of the source; -1 and 0 for none
} Origin;

static inline Origin outside_sums(int value) {
    return (Origin){-1, 0, value, 0};
}

#endif
