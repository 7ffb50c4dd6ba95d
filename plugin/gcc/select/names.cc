// Matches globs against names. A C++ name matches with any number of its innermost scopes, with or
// without its template arguments; spaces do not count.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/names.h"

#include "gcc/options.h"
#include "gcc/select/attribute.h"

#include <fnmatch.h>

namespace dualcarry {
namespace {

constexpr char exact_tag[] = "dualcarry named";
constexpr char wildcard_tag[] = "dualcarry matched";
constexpr char skipped_tag[] = "dualcarry skipped";

std::string without_spaces(std::string text) {
    text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
    return text;
}

// One part of a qualified name, such as Field<4>.
struct NamePart {
    std::string plain, full;
};

// Innermost first. Lambdas, unnamed classes, and anonymous and inline namespaces are not written,
// so they are left out.
std::vector<NamePart> parts_of(tree fndecl) {
    std::vector<NamePart> parts;
    for (tree scope = fndecl; scope && TREE_CODE(scope) != TRANSLATION_UNIT_DECL;
         scope = get_containing_scope(scope)) {
        tree decl = TYPE_P(scope) ? TYPE_NAME(scope) : scope;
        if (!decl || !DECL_P(decl) || !DECL_NAME(decl) ||
            (TREE_CODE(decl) == NAMESPACE_DECL && TREE_LANG_FLAG_0(decl)))
            continue;
        const char *written = lang_hooks.dwarf_name(decl, TYPE_P(scope) ? 2 : 0);
        if (!written)
            continue;
        const std::string full = without_spaces(written);
        const bool is_operator = full.rfind("operator", 0) == 0;
        parts.push_back({is_operator ? without_spaces(IDENTIFIER_POINTER(DECL_NAME(decl)))
                                     : full.substr(0, full.find('<')),
                         full});
    }
    return parts;
}

std::vector<std::string> spellings_of(tree fndecl) {
    const std::vector<NamePart> parts = parts_of(fndecl);
    std::vector<std::string> spellings;
    for (const auto own : {&NamePart::plain, &NamePart::full}) {
        for (const auto scopes : {&NamePart::plain, &NamePart::full}) {
            std::string name;
            for (const NamePart &part : parts) {
                name.insert(0, name.empty() ? part.*own : part.*scopes + "::");
                spellings.push_back(name);
            }
            spellings.push_back("::" + name);
        }
    }
    return spellings;
}

Naming match(const std::vector<std::string> &globs, const std::vector<std::string> &spellings) {
    Naming naming = Naming::none;
    for (const std::string &written : globs) {
        const std::string glob = without_spaces(written);
        for (const std::string &spelling : spellings) {
            if (glob == spelling)
                return Naming::exact;
            if (fnmatch(glob.c_str(), spelling.c_str(), 0) == 0)
                naming = Naming::by_wildcard;
        }
    }
    return naming;
}

void tag_names(void *, void *) {
    if (in_lto_p || (options.functions.empty() && options.skip.empty()))
        return;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        const std::vector<std::string> spellings = spellings_of(node->decl);
        if (match(options.skip, spellings) != Naming::none)
            add_attribute(node->decl, skipped_tag);
        else if (const Naming naming = match(options.functions, spellings); naming != Naming::none)
            add_attribute(node->decl, naming == Naming::exact ? exact_tag : wildcard_tag);
    }
}

} // namespace

void register_naming(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, tag_names, nullptr);
}

Naming naming_of(tree fndecl) {
    if (has_attribute(fndecl, exact_tag))
        return Naming::exact;
    return has_attribute(fndecl, wildcard_tag) ? Naming::by_wildcard : Naming::none;
}

bool matches_options(tree fndecl) {
    if (options.functions.empty())
        return false;
    const std::vector<std::string> spellings = spellings_of(fndecl);
    return match(options.functions, spellings) != Naming::none &&
           match(options.skip, spellings) == Naming::none;
}

bool is_skipped(tree fndecl) {
    return is_opted_out(fndecl) || has_attribute(fndecl, skipped_tag);
}

std::string glob_for(tree fndecl) {
    const std::vector<NamePart> parts = parts_of(DECL_ORIGIN(fndecl));
    return parts.empty() ? "*" : parts[0].plain;
}

std::string display_name(tree fndecl) {
    return identifier_to_locale(lang_hooks.decl_printable_name(DECL_ORIGIN(fndecl), 1));
}

} // namespace dualcarry
