// SPDX-License-Identifier: GPL-3.0-or-later
#include "cost/feedback.h"

#include <limits.h>

// By instruction: the register on entry whose pointer it loads through, or NO_GPR.
static int *pointers_read(Workspace *ws, const Effect *effects, int count) {
    int *pointers = workspace_ints(ws, count, NO_GPR);
    int *in_slot = workspace_ints(ws, count_slots(effects, count), NO_GPR);
    int in_register[GPRS_AND_FLAGS];
    for (int i = 0; i < GPRS_AND_FLAGS; i++)
        in_register[i] = i;
    for (int i = 0; i < count; i++) {
        const Effect *effect = &effects[i];
        if (effect->loads && effect->slot == NO_SLOT && effect->address)
            pointers[i] = in_register[__builtin_ctz(effect->address)];
        int moved = NO_GPR;
        if (effect->work == WORK_MOVE && effect->reads)
            moved = in_register[__builtin_ctz(effect->reads)];
        else if (effect->work == WORK_MOVE && effect->slot != NO_SLOT)
            moved = in_slot[effect->slot];
        if (effect->stores && effect->slot != NO_SLOT)
            in_slot[effect->slot] = moved;
        for (unsigned set = effect->writes; set; set &= set - 1)
            in_register[__builtin_ctz(set)] = moved;
    }
    return pointers;
}

static Gpr first_operand(const int *pointers, int count) {
    static const Gpr arguments[] = {RDI, RSI, RDX, RCX, R8, R9};
    for (size_t n = 0; n < sizeof arguments / sizeof *arguments; n++)
        for (int i = 0; i < count; i++)
            if (pointers[i] == arguments[n])
                return arguments[n];
    return NO_GPR;
}

int *find_feeders(Workspace *ws, const Effect *effects, int count) {
    const int *pointers = pointers_read(ws, effects, count);
    Gpr operand = first_operand(pointers, count);
    IntVec stores = {0};
    int top_loaded = INT_MIN;
    int top_stored = INT_MIN;
    for (int i = 0; i < count; i++) {
        const Effect *effect = &effects[i];
        if (pointers[i] == operand)
            top_loaded = max_int(top_loaded, effect->word);
        if (effect->stores && effect->slot == NO_SLOT) {
            VEC_PUSH(ws, stores, i);
            top_stored = max_int(top_stored, effect->word);
        }
    }
    if (operand == NO_GPR || !stores.count)
        return NULL;
    int *feeders = workspace_ints(ws, count, NOT_FED);
    for (int i = 0; i < count; i++)
        for (int j = 0; pointers[i] == operand && j < stores.count; j++)
            if (stores.at[j] > i &&
                top_stored - effects[stores.at[j]].word == top_loaded - effects[i].word)
                feeders[i] = stores.at[j];
    return feeders;
}
