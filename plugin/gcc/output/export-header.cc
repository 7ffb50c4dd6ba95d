// The preface holds nothing that changes between runs of one command, so exports can be committed.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/export-header.h"

#include "gcc/output/export-contract.h"
#include "gcc/output/export-prototype.h"
#include "gcc/output/files.h"
#include "gcc/report.h"
#include "support/version.h"

namespace dualcarry {
namespace {

using Lines = std::vector<std::string>;

const std::string stamp = "/* Exported by dualcarry from ";

// Names and paths can neither end the comment nor, by a backslash or trigraph, join two lines.
std::string for_comment(const std::string &text) {
    std::string safe;
    char last = ' ';
    for (const char c : text) {
        if ((last == '*' && c == '/') || (last == '/' && c == '*') || (last == '?' && c == '?'))
            safe += '\\';
        safe += last = ISCNTRL(c) ? ' ' : c;
    }
    return last == '\\' ? safe + "." : safe;
}

std::string for_shell(const std::string &word) {
    const auto is_plain = [](char c) { return ISALNUM(c) || strchr("-_=+./,:@%", c); };
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain))
        return word;
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

// The driver adds these itself. They name temporary files, or only place others.
bool is_internal_option(const std::string &word) {
    return word.rfind("-dump", 0) == 0 || word.rfind("-fresolution=", 0) == 0 ||
           word.rfind("-fltrans", 0) == 0;
}

// The driver tells the compiler its name and options, but not its other input files.
std::string command() {
    const char *driver = getenv("COLLECT_GCC");
    std::string text = for_shell(driver ? driver : progname);
    char **words = buildargv(getenv("COLLECT_GCC_OPTIONS"));
    for (char **word = words; word && *word; word++) {
        if (!is_internal_option(*word))
            text += " " + for_shell(*word);
        else if ((*word)[1] == 'd' && word[1])
            word++;
    }
    freeargv(words);
    return in_lto_p ? text + " (at link time)" : text + " " + for_shell(main_input_filename);
}

std::string section(const char *title, const Lines &lines) {
    std::string text = std::string(" *\n * ") + title + ":\n";
    for (const std::string &line : lines)
        text += " *   " + for_comment(line) + "\n";
    return text;
}

std::string source_of(tree fndecl) {
    return for_comment(DECL_SOURCE_FILE(fndecl));
}

// One file may be named from different directories, so only the shorter path's end must agree.
bool may_be_same_file(const std::string &one, const std::string &other) {
    const auto significant = [](const std::string &path) {
        const size_t dots = ("/" + path).rfind("./");
        return ("/" + path).substr(dots == std::string::npos ? 0 : dots + 1);
    };
    const std::string a = significant(one);
    const std::string b = significant(other);
    const auto ends = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
    return ends.first == a.rend() || ends.second == b.rend();
}

} // namespace

bool may_replace(tree fndecl, const std::string &path) {
    FILE *in = fopen(path.c_str(), "r");
    if (!in)
        return errno == ENOENT;
    char start[2 * PATH_MAX] = "";
    const std::string line(start, fgets(start, sizeof start, in) ? strcspn(start, "\r\n") : 0);
    fclose(in);
    return line.rfind(stamp, 0) == 0 &&
           may_be_same_file(line.substr(stamp.size()), source_of(fndecl));
}

std::string preface_for(const ExportedBody &body) {
    tree fndecl = current_function_decl;
    const Contract contract = contract_of(body);
    return stamp + source_of(fndecl) + "\n" +
           section("Function", {display_name(fndecl) + ": " + body.candidate.outcome.recognised,
                                "Proved equal to GCC's code for all inputs. Do not edit."}) +
           section("Prototype", {Prototype(fndecl, body.symbol).text}) +
           section("Memory", contract.accesses) + section("Aliasing", contract.aliasing) +
           section("CPU features", {"BMI2 and ADX: CPUID leaf 7, EBX bits 8 and 19.",
                                    "The caller must check for them."}) +
           section("Command",
                   {command(), std::string("with dualcarry " DUALCARRY_VERSION " and GCC ") +
                                   version_string}) +
           " */\n\n";
}

std::string declaration_for(const ExportedBody &body) {
    const Prototype prototype(current_function_decl, body.symbol);
    const std::string guard = "DUALCARRY_EXPORT_" + identifier_from(file_name_for(body.symbol));
    std::string text = "#ifndef " + guard + "\n#define " + guard +
                       "\n\n#include <stdbool.h>\n#include <stdint.h>\n\n";
    for (const std::string &tag : prototype.tags)
        text += tag + ";\n";
    for (const std::string &name : prototype.user_types)
        text += "/* Declare " + for_comment(name) + " before this header. */\n";
    if (!prototype.tags.empty() || !prototype.user_types.empty())
        text += "\n";
    // With a label, the linkage makes no difference, and the source's own may be C++.
    if (!prototype.has_label)
        text += "#ifdef __cplusplus\nextern \"C\"\n#endif\n";
    return text + prototype.text + "\n\n#endif\n";
}

} // namespace dualcarry
