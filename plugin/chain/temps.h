// SPDX-License-Identifier: GPL-3.0-or-later
// Temporaries: the single-assignment words of the chain IR, and of the steps that it is lowered to.
#ifndef DUALCARRY_CHAIN_TEMPS_H
#define DUALCARRY_CHAIN_TEMPS_H

#include "ir/ir.h"

typedef int Temp;
enum {
    NO_TEMP = -1,
    NO_MAKER = -1
};

typedef enum {
    TEMP_COMPUTED,
    TEMP_INPUT,    // arrives in the register `number`
    TEMP_CONSTANT, // `number`
    TEMP_SYMBOL,   // the address of symbol `number`
    TEMP_LOADED,   // stays at `base` + `number`, and each use may read it from there
} TempKind;

typedef struct {
    TempKind kind;
    uint64_t number;
    Temp base;
    Value load; // of a loaded word: its node
    int size;   // of a loaded word; only a copy reads a narrow one

    uint64_t max;
    bool is_bit;  // 0 or 1, whatever `max` allows for
    int maker;    // the link or step that defines it, or NO_MAKER
    Value source; // what it stands for in the region, for the listing
} TempInfo;

typedef struct {
    Workspace *ws;
    TempInfo *at;
    int count, capacity;
    Table constants;
} Temps;

Temp temp_new(Temps *temps, TempKind kind, uint64_t number, Value source);
Temp temp_constant(Temps *temps, uint64_t number);
const char *temp_text(const Temps *temps, Temp temp);

static inline bool temp_is_number(const Temps *temps, Temp temp, uint64_t number) {
    return temps->at[temp].kind == TEMP_CONSTANT && temps->at[temp].number == number;
}

#endif
