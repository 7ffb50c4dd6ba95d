// Declares a function in C without the source's typedefs, so that a header can stand alone.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_OUTPUT_EXPORT_PROTOTYPE_H
#define DUALCARRY_GCC_OUTPUT_EXPORT_PROTOTYPE_H

#include "gcc/output/export-body.h"

namespace dualcarry {

class Prototype {
  public:
    Prototype(tree fndecl, const std::string &symbol);

    std::set<std::string> tags;       // Such as "struct fe", to be declared first.
    std::set<std::string> user_types; // Passed by value, and without a tag.
    bool has_label;                   // The symbol is not the declared name.
    std::string text;

  private:
    std::string declare(tree type, const std::string &declarator);
    std::string base_name(tree type);
};

// Each run of other characters becomes an underscore: `ns::mul<4>` is `ns_mul_4`.
std::string identifier_from(const std::string &name);

} // namespace dualcarry

#endif
