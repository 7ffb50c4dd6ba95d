// Where an object of GIMPLE lies, as a pointer and a constant offset.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_PREPARE_PLACES_H
#define DUALCARRY_GCC_PREPARE_PLACES_H

#include "gcc/gcc-api.h"

namespace dualcarry {

// A null pointer stands for no such place.
struct Place {
    tree pointer = NULL_TREE; // An SSA name or the address of a whole variable.
    HOST_WIDE_INT offset = 0;
};

Place place_of_object(tree object);

} // namespace dualcarry

#endif
