// SPDX-License-Identifier: GPL-3.0-or-later
// Matches the code's accesses to the program's memory with those of the source.
//
// Stores are the source's, each once, and those that may alias keep their order. So the bytes
// under a load depend only on which of the stores that may alias it are done, and a load that
// follows exactly the same ones as a source load has that load's value.
#ifndef DUALCARRY_CHECK_MEMORY_H
#define DUALCARRY_CHECK_MEMORY_H

#include "check/proof.h"

typedef struct CheckedMemory CheckedMemory;

CheckedMemory *memory_new(Proof *proof);

// The source load that this one equals.
Value memory_load(CheckedMemory *memory, Address address, int size);
void memory_store(CheckedMemory *memory, Address address, int size, Value stored);

// Refuses if a store of the source is left undone.
void memory_finish(const CheckedMemory *memory);

#endif
