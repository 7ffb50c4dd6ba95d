// SPDX-License-Identifier: GPL-3.0-or-later
// Tries claims on numbers. The planner and the proof share one algebra, so a fault there could
// make wrong code and then prove it; this check uses the evaluator alone.
#ifndef DUALCARRY_CHECK_SAMPLES_H
#define DUALCARRY_CHECK_SAMPLES_H

#include "check/proof.h"

// The earliest claim that fails on some sample, or NULL. The samples are always the same.
const Claim *first_refuted_claim(const Proof *proof);

#endif
