// A C++ name can run to thousands of characters, and its last part tells most.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/brief.h"

#include "gcc/select/names.h"

namespace dualcarry {
namespace {

constexpr size_t longest_mention = 24, longest_file = 32;
constexpr char ellipsis[] = "...", no_arguments[] = "<...>";

// The brackets of operator<< and its like open nothing.
size_t end_of_operator(const std::string &name, size_t at) {
    const std::string word = "operator";
    return name.compare(at, word.size(), word) == 0
               ? std::min(name.find_first_not_of("<>=-", at + word.size()), name.size())
               : at;
}

// Template arguments lose their scopes, and those nested deeper than `deepest` go.
std::string with_arguments_to(const std::string &name, int deepest) {
    std::string kept;
    int depth = 0;
    for (size_t at = 0; at < name.size(); at++) {
        if (const size_t end = end_of_operator(name, at); depth == 0 && end > at) {
            kept += name.substr(at, end - at);
            at = end - 1;
            continue;
        }
        depth -= name[at] == '>' && depth > 0;
        const bool ends_scope = depth > 0 && name.compare(at, 2, "::") == 0 && name[at - 1] != '>';
        if (depth <= deepest && ends_scope) {
            kept.erase(kept.find_last_of("< (") + 1);
            at++;
        } else if (depth <= deepest && name.compare(at, 2, " >") != 0) {
            kept += name[at];
        }
        if (name[at] == '<' && depth++ == deepest)
            kept += ellipsis;
    }
    return kept;
}

std::string without_scopes(const std::string &name) {
    const std::string plain = with_arguments_to(name, 0);
    const size_t scope = plain.rfind("::");
    return scope == std::string::npos ? plain : plain.substr(scope + 2);
}

} // namespace

std::string cut_to(const std::string &text, size_t room) {
    if (text.size() <= room)
        return text;
    size_t end = room - std::min(room, strlen(ellipsis));
    while (end > 0 && (text[end] & 0xc0) == 0x80) // Within a character of UTF-8.
        end--;
    return (text.substr(0, end) + ellipsis).substr(0, room);
}

std::string abbreviated(const std::string &name, size_t room) {
    if (name.size() <= room)
        return name;
    std::string brief;
    for (const int deepest : {2, 1, 0}) {
        brief = with_arguments_to(name, deepest);
        // The innermost scope may be the class, which goes last.
        while (brief.size() > room &&
               brief.find("::") < std::min(brief.rfind("::"), brief.find('<')))
            brief.erase(0, brief.find("::") + 2);
        if (brief.size() <= room)
            return brief;
    }
    // A member such as `mul` says little without its class.
    for (size_t at; (at = brief.find(no_arguments)) != std::string::npos;)
        brief.erase(at, strlen(no_arguments));
    return brief.size() <= room ? brief : cut_to(without_scopes(name), room);
}

std::string quoted_name(tree fndecl) {
    // At link time the name of a clone or an alias has GCC's suffix.
    const std::string name = without_scopes(display_name(fndecl));
    const size_t suffix = name.find('.', name.rfind('>') + 1);
    return "'" + cut_to(name.substr(0, suffix), longest_mention) + "'";
}

std::string at_place(location_t location) {
    const expanded_location place = expand_location(location);
    if (!place.file || place.line == 0)
        return "";
    return " at " + cut_to(lbasename(place.file), longest_file) + ":" + std::to_string(place.line);
}

} // namespace dualcarry
