// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/table.h"

#include <string.h>

static uint64_t hash_words(const uint64_t *key, int length) {
    uint64_t hash = (uint64_t)length;
    for (int i = 0; i < length; i++) {
        hash = (hash ^ key[i]) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash;
}

static Entry *probe(const Table *table, const uint64_t *key, int length, uint64_t hash) {
    for (uint64_t i = hash;; i++) {
        Entry *entry = &table->entries[i & (uint64_t)(table->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->length == length &&
                            memcmp(entry->key, key, (size_t)length * sizeof *key) == 0))
            return entry;
    }
}

// The allocation may refuse, and the table must then be as it was.
static void grow(Workspace *ws, Table *table) {
    Table old = *table;
    int capacity = old.capacity ? 4 * old.capacity : 64;
    table->entries = NEW_ARRAY(ws, Entry, capacity);
    table->capacity = capacity;
    for (int i = 0; i < old.capacity; i++) {
        const Entry *entry = &old.entries[i];
        if (entry->key)
            *probe(table, entry->key, entry->length, entry->hash) = *entry;
    }
}

Entry *table_entry(Workspace *ws, Table *table, const uint64_t *key, int length) {
    if (2 * table->count >= table->capacity)
        grow(ws, table);
    uint64_t hash = hash_words(key, length);
    Entry *entry = probe(table, key, length, hash);
    if (!entry->key) {
        uint64_t *copy = NEW_ARRAY(ws, uint64_t, length);
        memcpy(copy, key, (size_t)length * sizeof *key);
        *entry = (Entry){copy, hash, length, -1};
        table->count++;
    }
    return entry;
}
