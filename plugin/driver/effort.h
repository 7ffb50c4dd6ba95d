// SPDX-License-Identifier: GPL-3.0-or-later
// How long the search may go on.
#ifndef DUALCARRY_DRIVER_EFFORT_H
#define DUALCARRY_DRIVER_EFFORT_H

typedef enum {
    EFFORT_LEAST,
    EFFORT_SOME,
    EFFORT_DEFAULT,
    EFFORT_MOST,
    EFFORT_COUNT
} Effort;

#endif
