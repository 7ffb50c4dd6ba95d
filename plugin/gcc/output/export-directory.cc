// A file belongs to the source and the object that its preface names. Another object of that source
// may take it over only if nothing is lost: the code is the same, or the file is out of date, so
// that its owner has to be compiled again and will object if it disagrees.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/export-directory.h"

#include "gcc/options.h"
#include "gcc/output/export-header.h"
#include "gcc/output/files.h"

namespace dualcarry {
namespace {

// The names of this compilation's exports, without a suffix.
std::set<std::string> &exported() {
    static std::set<std::string> names;
    return names;
}

// Nested functions, and static ones in a link, can be namesakes that differ only in GCC's suffix.
Provenance provenance_of_export(const ExportedBody &body) {
    tree fndecl = current_function_decl;
    Provenance provenance =
        provenance_of(DECL_SOURCE_FILE(fndecl), options.export_dir, Maps::obeyed);
    provenance.object += percent_encoded(undispatched_symbol_of(fndecl).substr(body.symbol.size()));
    return provenance;
}

// A file without an origin has its source only as it was spelled, from an unknown directory. So
// the shorter path's end must agree, and a relative one must not name another file from here.
bool may_be_same_file(const std::string &spelled, const char *source) {
    if (spelled[0] != '/' && access(spelled.c_str(), F_OK) == 0)
        return real_path(spelled) == real_path(source);
    const auto significant = [](const std::string &path) {
        const size_t dots = ("/" + path).rfind("./");
        return ("/" + path).substr(dots == std::string::npos ? 0 : dots + 1);
    };
    const std::string a = significant(spelled);
    const std::string b = significant(for_comment(source));
    const auto ends = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
    return ends.first == a.rend() || ends.second == b.rend();
}

std::pair<time_t, long> modified(const char *path) {
    struct stat status = {};
    stat(path, &status);
    return {status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

// A main file that only includes the function is no input of the file's owner.
bool is_out_of_date(const std::string &path, const char *source) {
    const auto written = modified(path.c_str());
    for (int i = 0; i < static_cast<int>(LINEMAPS_ORDINARY_USED(line_table)); i++) {
        const char *input = LINEMAP_FILE(LINEMAPS_ORDINARY_MAP_AT(line_table, i));
        if (input && strcmp(input, main_input_filename) != 0 && modified(input) >= written)
            return true;
    }
    return modified(source) >= written;
}

Preface preface_of(const std::string &text) {
    std::vector<std::string> lines;
    for (size_t start = 0, end; (end = text.find('\n', start)) != text.npos; start = end + 1)
        lines.push_back(text.substr(start, end - start));
    Preface preface;
    preface.parse(lines);
    return preface;
}

struct FileClaim {
    std::string refusal;
    bool is_redundant = false;
};

FileClaim claim(const std::string &path, const std::string &text, const Provenance &provenance) {
    const char *source = DECL_SOURCE_FILE(current_function_decl);
    std::vector<std::string> lines;
    if (!read_lines(path, lines) && errno == ENOENT)
        return {};
    Preface old;
    const bool is_export = old.parse(lines);
    if (!is_export || (old.source.empty() && !may_be_same_file(old.spelled_source, source)))
        return {path + " exists, and was not exported from this function"};
    if (old.source.empty())
        return {};
    if (old.source != provenance.source)
        return {path + " exists, and was exported from another source, " + old.source};
    if ((old.object == provenance.object && !provenance.is_ambiguous) ||
        is_out_of_date(path, source))
        return {};
    if (old.substance != preface_of(text).substance)
        return {path + " exists with other code, which was compiled for " + old.object};
    // Of equals, the first by name stays, whichever is compiled first.
    return {"", old.object < provenance.object};
}

} // namespace

std::string store_export(const ExportedBody &body, const std::string &assembly) {
    tree fndecl = current_function_decl;
    const Provenance provenance = provenance_of_export(body);
    const std::string preface = preface_for(body, provenance);
    const std::string stem = options.export_dir + "/" + file_name_for(body.symbol);
    const std::pair<std::string, std::string> files[] = {
        {stem + ".S", preface + assembly}, {stem + ".h", preface + declaration_for(body)}};
    exported().insert(file_name_for(body.symbol));

    const DirectoryLock lock(options.export_dir);
    bool is_redundant = true;
    for (const auto &[path, text] : files) {
        const FileClaim outcome = claim(path, text, provenance);
        if (!outcome.refusal.empty())
            return outcome.refusal;
        is_redundant &= outcome.is_redundant;
    }
    if (is_redundant)
        return "";
    for (const auto &file : files)
        if (!write_file(fndecl, file.first, [&](FILE *out) { fputs(file.second.c_str(), out); }))
            break;
    return "";
}

// A partition of a link cannot know whether a function has moved to another.
void report_stale_exports() {
    static constexpr char format[] = "dualcarry: %qs and its header are stale: "
                                     "this command no longer exports their function";
    if (options.export_dir.empty() || in_lto_p)
        return;
    const Provenance provenance =
        provenance_of(main_input_filename, options.export_dir, Maps::obeyed);
    if (provenance.is_ambiguous)
        return;
    const std::string command = for_comment(export_command());
    for (const std::string &name : names_in(options.export_dir)) {
        const std::string stem = name.substr(0, name.rfind('.'));
        const std::string path = options.export_dir + "/" + name;
        std::vector<std::string> lines;
        Preface old;
        if (name != stem + ".S" || exported().count(stem) > 0 || !read_lines(path, lines) ||
            !old.parse(lines) || old.object != provenance.object || old.command != command)
            continue;
        if (!options.quiet)
            warning_at(UNKNOWN_LOCATION, 0, format, path.c_str());
        else if (options.report)
            inform(UNKNOWN_LOCATION, format, path.c_str());
    }
}

} // namespace dualcarry
