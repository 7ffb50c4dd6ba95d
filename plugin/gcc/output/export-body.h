// The current function's whole body, rewritten, as the parts of the export see it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_EXPORT_BODY_H
#define DUALCARRY_GCC_OUTPUT_EXPORT_BODY_H

#include "gcc/lift/regions.h"

namespace dualcarry {

struct ExportedBody {
    const Candidate &candidate;
    int64_t arguments_offset; // In the frame that the code was lifted from.
    std::string symbol;
};

// The SYMBOL_REF whose address the IR's symbol is.
inline rtx symbol_ref_of(const Symbol &symbol) {
    rtx address = XEXP(symbol.mem, 0);
    return symbol.in_got ? XVECEXP(XEXP(address, 0), 0, 0) : address;
}

inline std::string name_of(const Symbol &symbol) {
    return targetm.strip_name_encoding(XSTR(symbol_ref_of(symbol), 0));
}

// Empty for a declaration without a name.
inline std::string name_of(tree decl) {
    return DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";
}

} // namespace dualcarry

#endif
