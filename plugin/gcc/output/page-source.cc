// GCC forgets where an inlined helper ends, so an excerpt runs on until its braces balance.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/page-source.h"

#include "gcc/output/files.h"

namespace dualcarry {
namespace {

// Braces in comments and strings can keep the count from balancing.
constexpr int most_extra_lines = 60;

void want_span(const std::vector<std::string> &text, int first, int last, std::set<int> &wanted) {
    const int limit = std::min(static_cast<int>(text.size()), last + most_extra_lines);
    long depth = 0;
    for (int line = first; line <= limit && (line <= last || depth > 0); line++) {
        const std::string &content = text[line - 1];
        depth += std::count(content.begin(), content.end(), '{') -
                 std::count(content.begin(), content.end(), '}');
        wanted.insert(line);
    }
}

} // namespace

SourcePlace place_of(location_t location) {
    const expanded_location place = expand_location(location);
    return {place.line > 0 ? place.file : nullptr, place.line};
}

PageLines lines_in(Workspace *ws, const std::vector<PageLine> &lines) {
    PageLine *copy = NEW_ARRAY(ws, PageLine, lines.size());
    std::copy(lines.begin(), lines.end(), copy);
    return {copy, static_cast<int>(lines.size())};
}

void Excerpts::add_span(tree fndecl, location_t last) {
    const SourcePlace end = place_of(last);
    SourcePlace start = place_of(DECL_SOURCE_LOCATION(fndecl));
    if (!end.file)
        return;
    // A body may #include its statements.
    if (!start.file || strcmp(start.file, end.file) != 0 || start.line > end.line)
        start = end;
    auto file = std::find_if(files.begin(), files.end(),
                             [&](const File &known) { return strcmp(known.name, end.file) == 0; });
    if (file == files.end())
        file = files.insert(file, {end.file, {}});
    file->spans[start.line] = std::max(file->spans[start.line], end.line);
}

void Excerpts::add_function(tree fndecl) {
    add_span(fndecl, DECL_SOURCE_LOCATION(fndecl));
    // GCC releases the body of a function that it has inlined everywhere.
    if (const function *body = DECL_STRUCT_FUNCTION(fndecl))
        add_span(fndecl, body->function_end_locus);
}

SourcePlace Excerpts::add_location(tree fndecl, location_t location) {
    std::vector<std::pair<tree, location_t>> innermost_first;
    for (tree block = LOCATION_BLOCK(location); block && TREE_CODE(block) == BLOCK;
         block = BLOCK_SUPERCONTEXT(block)) {
        tree helper =
            inlined_function_outer_scope_p(block) ? block_ultimate_origin(block) : nullptr;
        if (helper && TREE_CODE(helper) == FUNCTION_DECL) {
            innermost_first.emplace_back(helper, location);
            location = BLOCK_SOURCE_LOCATION(block);
        }
    }
    add_span(fndecl, location);
    for (auto call = innermost_first.rbegin(); call != innermost_first.rend(); ++call)
        add_span(call->first, call->second);
    return place_of(location);
}

PageLines Excerpts::read(Workspace *ws) const {
    std::vector<PageLine> lines;
    for (const File &file : files) {
        std::vector<std::string> text;
        if (!read_lines(file.name, text))
            continue;
        std::set<int> wanted;
        for (const auto &[first, last] : file.spans)
            want_span(text, first, last, wanted);
        for (const int line : wanted)
            lines.push_back(
                {workspace_format(ws, "%s", text[line - 1].c_str()), {file.name, line}});
    }
    return lines_in(ws, lines);
}

} // namespace dualcarry
