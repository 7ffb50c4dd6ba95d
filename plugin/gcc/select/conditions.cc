// A condition names parameters and tables as the source does.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/conditions.h"

#include "gcc/core-api.h"
#include "gcc/output/files.h"

namespace dualcarry {
namespace {

std::string name_or(tree decl, const std::string &fallback) {
    return decl && DECL_NAME(decl) && !DECL_ARTIFICIAL(decl)
               ? identifier_to_locale(IDENTIFIER_POINTER(DECL_NAME(decl)))
               : fallback;
}

} // namespace

std::string condition_of_constants(const Version &version) {
    if (version.is_for_common_length())
        return "at length " + std::to_string(version.constants[0].number);
    std::string text;
    for (const Constant &constant : version.constants) {
        tree parameter =
            chain_index(static_cast<int>(constant.index), DECL_ARGUMENTS(version.original->decl));
        text += text.empty() ? "if " : " and ";
        text += name_or(parameter, "argument " + std::to_string(constant.index + 1)) + " = ";
        if (constant.table)
            text += name_or(constant.table->decl, "a table") +
                    (constant.number ? "+" + std::to_string(constant.number) : "");
        else if (IN_RANGE(constant.number, INT32_MIN, INT32_MAX))
            text += std::to_string(constant.number);
        else
            text += "a constant";
    }
    return text;
}

std::string condition_of_length(const Version &version) {
    return "at length " + std::to_string(TYPICAL_LENGTH) +
           (version.is_for_long_rows() ? " (used from " + std::to_string(version.length.least) + ")"
                                       : "");
}

void tell_clones_apart(std::vector<Version> &verdicts) {
    for (Version &version : verdicts) {
        const bool has_sibling = std::any_of(verdicts.begin(), verdicts.end(), [&](auto &other) {
            return other.origin == version.origin && other.original != version.original;
        });
        const std::string symbol = has_sibling ? symbol_of(version.original->decl) : "";
        if (const size_t dot = symbol.find('.'); dot != std::string::npos)
            version.condition +=
                (version.condition.empty() ? "in clone " : " in clone ") + symbol.substr(dot + 1);
    }
}

} // namespace dualcarry
