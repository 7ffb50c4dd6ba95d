// The preface holds nothing that changes between runs of one command, so exports can be committed.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/export-header.h"

#include "gcc/output/export-contract.h"
#include "gcc/output/export-prototype.h"
#include "gcc/output/files.h"
#include "gcc/select/names.h"
#include "support/version.h"

namespace dualcarry {
namespace {

using Lines = std::vector<std::string>;

constexpr char export_stamp[] = "/* Exported by dualcarry from ";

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
           word.rfind("-fltrans", 0) == 0 || (in_lto_p && word == "-o");
}

std::string section(const char *title, const Lines &lines) {
    std::string text = std::string(" *\n * ") + title + ":\n";
    for (const std::string &line : lines)
        text += " *   " + for_comment(line) + "\n";
    return text;
}

} // namespace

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

// The driver tells the compiler its name and options, but not its other input files.
std::string export_command() {
    const char *driver = getenv("COLLECT_GCC");
    std::string text = for_shell(remapped(driver ? driver : progname));
    const std::vector<std::string> words = driver_options();
    for (size_t i = 0; i < words.size(); i++) {
        if (is_internal_option(words[i]))
            i += words[i][1] != 'f'; // Its argument is the next word.
        else if (!is_prefix_map(words[i]))
            text += " " + for_shell(remapped(words[i]));
    }
    return text + " " + (in_lto_p ? "(at link time)" : for_shell(remapped(main_input_filename)));
}

std::string preface_for(const ExportedBody &body, const Provenance &provenance) {
    tree fndecl = current_function_decl;
    const Contract contract = contract_of(body);
    return export_stamp + for_comment(remapped(DECL_SOURCE_FILE(fndecl))) + "\n" +
           section("Function", {display_name(fndecl) + ": " + body.candidate.outcome.recognised,
                                "Proved equal to GCC's code for all inputs. Do not edit."}) +
           section("Prototype", {Prototype(fndecl, body.symbol).text}) +
           section("Memory", contract.accesses) + section("Aliasing", contract.aliasing) +
           section("CPU features", {"BMI2 and ADX: CPUID leaf 7, EBX bits 8 and 19.",
                                    "The caller must check for them."}) +
           section("Origin", {"source " + provenance.source, "object " + provenance.object}) +
           section("Command",
                   {export_command(), std::string("with dualcarry " DUALCARRY_VERSION " and GCC ") +
                                          version_string}) +
           " */\n\n";
}

bool Preface::parse(const std::vector<std::string> &lines) {
    if (lines.empty() || lines[0].rfind(export_stamp, 0) != 0)
        return false;
    spelled_source = lines[0].substr(strlen(export_stamp));
    const auto end = std::find(lines.begin(), lines.end(), " */");
    const auto origin = std::find(lines.begin(), end, " * Origin:");
    const auto after = [&](int distance, const std::string &label) {
        const bool is_there = end - origin > distance && origin[distance].rfind(label, 0) == 0;
        return is_there ? origin[distance].substr(label.size()) : "";
    };
    source = after(1, " *   source ");
    object = after(2, " *   object ");
    command = after(5, " *   ");
    substance.assign(lines.begin() + 1, origin);
    substance.insert(substance.end(), end, lines.end());
    // These comments number values and lines, which can differ where the code does not.
    for (std::string &line : substance)
        line = line.substr(0, line.find(" # "));
    return true;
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
