// SPDX-License-Identifier: GPL-3.0-or-later
// A hash table keyed by arrays of words, for giving equal things one identity.
#ifndef DUALCARRY_SUPPORT_TABLE_H
#define DUALCARRY_SUPPORT_TABLE_H

#include "support/workspace.h"

typedef struct {
    const uint64_t *key; // the table's own copy, which never moves
    uint64_t hash;
    int length;
    int value; // -1 in a new entry
} Entry;

typedef struct {
    Entry *entries;
    int count, capacity;
} Table;

// Finds or adds the key's entry. The pointer holds until the next call.
Entry *table_entry(Workspace *ws, Table *table, const uint64_t *key, int length);

#endif
