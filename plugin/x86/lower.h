// SPDX-License-Identifier: GPL-3.0-or-later
// Lowers chains to steps, within the target's instruction sets.
#ifndef DUALCARRY_X86_LOWER_H
#define DUALCARRY_X86_LOWER_H

#include "chain/planner.h"
#include "x86/steps.h"

Resources resources_of(const Target *target);

// The chains must have been planned for the target's resources. It consults their oracle.
Plan *lower_chains(Chains *chains, const Target *target);

#endif
