// SPDX-License-Identifier: GPL-3.0-or-later
// The release's number. The makefile reads it from here.
#ifndef DUALCARRY_SUPPORT_VERSION_H
#define DUALCARRY_SUPPORT_VERSION_H

#define DUALCARRY_VERSION "0.1"

#endif
