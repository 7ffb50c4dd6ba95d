// SPDX-License-Identifier: GPL-3.0-or-later
// Orders the operations of a formula.
#ifndef DUALCARRY_CHAIN_ORDER_H
#define DUALCARRY_CHAIN_ORDER_H

#include "chain/chains.h"

// The chains must have no dead links.
void order_operations(Chains *chains);

#endif
