// SPDX-License-Identifier: GPL-3.0-or-later
// Tries claims on numbers. The planner and the proof share one algebra, so a fault there could
// make wrong code and then prove it; this check uses the evaluator alone.
#ifndef DUALCARRY_CHECK_SAMPLES_H
#define DUALCARRY_CHECK_SAMPLES_H

#include "check/proof.h"

// The earliest claim that fails on some sample, or NULL. The samples are always the same.
const Claim *first_refuted_claim(const Proof *proof);

// Words that follow from their arguments alone. Most samples are carry-heavy.
uint64_t sample_for(int sample, uint64_t key);
uint64_t uniform_for(uint64_t key);

#endif
