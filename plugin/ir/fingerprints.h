// SPDX-License-Identifier: GPL-3.0-or-later
// What values come to on a few arbitrary inputs, which tells whether a region already computes some
// word, in whatever way. Fingerprints only choose among respellings that are all proved.
#ifndef DUALCARRY_IR_FINGERPRINTS_H
#define DUALCARRY_IR_FINGERPRINTS_H

#include "ir/ir.h"

enum {
    FINGERPRINT_RUNS = 6
};

typedef struct {
    uint64_t numbers[FINGERPRINT_RUNS];
} Fingerprint;

// By value of one region, which may grow. A value keeps its fingerprint when it is rebuilt.
typedef VEC(Fingerprint) Fingerprints;

Fingerprint fingerprint_of(const Region *region, Fingerprints *known, Value value);

// Those of the values that the region uses.
Table used_fingerprints(const Region *region);
bool has_fingerprint(Workspace *ws, Table *fingerprints, Fingerprint fingerprint);

#endif
