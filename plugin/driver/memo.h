// SPDX-License-Identifier: GPL-3.0-or-later
// Lets equal regions share one search, within a compiler and between it and its trials. A result
// that is recalled is the one that the search would give, and is proved like any other.
#ifndef DUALCARRY_DRIVER_MEMO_H
#define DUALCARRY_DRIVER_MEMO_H

#include "driver/search.h"

typedef struct Memo Memo;

// It lives in the workspace, which must not be a region's.
Memo *memo_new(Workspace *ws);

// As search(). `memo` may be NULL.
Proposals search_once(Memo *memo, const Sums *sums, const Target *target, Effort effort);

// All that it holds as bytes, and the way to take those in again, in a process of the same program.
const void *memo_bytes(const Memo *memo, size_t *size);
void memo_load(Memo *memo, const void *bytes, size_t size);

#endif
