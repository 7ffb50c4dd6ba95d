// Decides whether the proved code can run as a System V function without the rest of its file.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/export.h"

#include "gcc/options.h"
#include "gcc/output/export-directory.h"
#include "gcc/output/files.h"
#include "gcc/report/report.h"
#include "gcc/select/attribute.h"
#include "gcc/select/names.h"
#include "gcc/select/trial.h"

namespace dualcarry {
namespace {

// What follows a dot was added by GCC, unless the user chose the name with an asm label.
std::string exported_symbol(tree fndecl) {
    const std::string symbol = undispatched_symbol_of(fndecl);
    const bool has_label = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(fndecl))[0] == '*';
    return symbol.substr(0, symbol.find(has_label ? ".lto_priv." : "."));
}

// An asm label brings its own quotes.
std::string for_assembler(const std::string &symbol) {
    const auto is_plain = [](char c) { return ISIDNUM(c) || c == '.'; };
    const bool is_ready = symbol[0] == '"' || std::all_of(symbol.begin(), symbol.end(), is_plain);
    return is_ready ? symbol : '"' + symbol + '"';
}

std::string reason_in_function(tree fndecl) {
    if (cfun->machine->call_abi != SYSV_ABI || saves_every_register(cfun) ||
        lookup_attribute("preserve_none", TYPE_ATTRIBUTES(TREE_TYPE(fndecl))))
        return "it does not follow the System V calling convention";
    if (DECL_STATIC_CHAIN(fndecl))
        return "it is nested, and uses the variables of the function around it";
    if (cgraph_node::get(fndecl)->local)
        return "GCC may have fitted it to its callers; give export when compiling, too";
    return "";
}

std::string reason_in_code(const Candidate &candidate, const Code &code) {
    VEC_EACH (instruction, code.instructions) {
        const Effect effect = instruction_effect(instruction);
        for (int gpr = 0; gpr < GPR_COUNT; gpr++)
            if (gpr_in(effect.reads | effect.address, gpr) && global_regs[regno_of(gpr)])
                return "it reads a global register variable";
        for (const Operand &operand : instruction->operand) {
            if (operand.kind != OPERAND_SYMBOL)
                continue;
            tree variable = SYMBOL_REF_DECL(symbol_ref_of(candidate.symbols[operand.number]));
            if (!variable || !DECL_P(variable) || !DECL_NAME(variable) || DECL_ARTIFICIAL(variable))
                return "it uses data that GCC made for this file";
            if (!TREE_PUBLIC(variable))
                return "it uses '" + name_of(variable) + "', which other files cannot name";
        }
    }
    return "";
}

GprSet preserved_registers() {
    GprSet set = 0;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (!crtl->abi->clobbers_full_reg_p(regno_of(gpr)))
            set |= gpr_bit(gpr);
    return set;
}

std::string assembly_for(const ExportedBody &body) {
    Workspace *ws = body.candidate.workspace.get();
    std::vector<const char *> symbols;
    for (const Symbol &symbol : body.candidate.symbols)
        symbols.push_back(workspace_format(ws, "%s", for_assembler(name_of(symbol)).c_str()));

    const std::string name = for_assembler(body.symbol);
    tree original = DECL_ORIGIN(current_function_decl);
    Standalone function = {};
    function.name = name.c_str();
    function.symbols = symbols.data();
    function.is_weak = lookup_attribute("weak", DECL_ATTRIBUTES(original)) != NULL_TREE;
    function.is_hidden = TREE_PUBLIC(original) && DECL_VISIBILITY(original) >= VISIBILITY_HIDDEN;
    function.region = body.candidate.outcome.sums->region;
    function.code = body.candidate.outcome.code;
    function.preserved = preserved_registers();
    function.has_red_zone = TARGET_RED_ZONE;
    function.frame_base = frame_base();
    function.arguments_offset = body.arguments_offset;

    char *buffer = nullptr;
    size_t size = 0;
    FILE *out = open_memstream(&buffer, &size);
    if (out)
        print_standalone(&function, out);
    if (!out || ferror(out) || fclose(out) != 0)
        fatal_error(UNKNOWN_LOCATION, "dualcarry: no memory for the export of %qs", name.c_str());
    std::string text(buffer, size);
    free(buffer);
    return text;
}

void export_body(const ExportedBody &body) {
    tree fndecl = current_function_decl;
    for (const std::string &reason :
         {reason_in_function(fndecl), reason_in_code(body.candidate, *body.candidate.outcome.code)})
        if (!reason.empty())
            return report_not_exported(fndecl, reason.c_str());
    if (const std::string reason = store_export(body, assembly_for(body)); !reason.empty())
        report_export_not_stored(fndecl, reason.c_str());
}

// As the attribute `used` would.
void preserve_if_chosen(void *function, void *) {
    tree fndecl = static_cast<tree>(function);
    if ((is_marked(fndecl) || matches_options(fndecl)) && !is_opted_out(fndecl))
        DECL_PRESERVE_P(fndecl) = TREE_USED(fndecl) = true;
}

} // namespace

void register_export(const char *plugin_name) {
    if (options.export_dir.empty())
        return;
    register_callback(plugin_name, PLUGIN_PRE_GENERICIZE, preserve_if_chosen, nullptr);
    register_callback(
        plugin_name, PLUGIN_FINISH_UNIT, [](void *, void *) { report_stale_exports(); }, nullptr);
}

void keep_for_export(cgraph_node *node) {
    if (options.export_dir.empty())
        return;
    node->mark_force_output();
    node->local = false;
}

Exporter::Exporter(const Division &division)
    : is_pending(!options.export_dir.empty() && !in_trial()) {
    if (!is_pending || division.candidates.empty())
        return;
    if (division.candidates[0].is_whole_body)
        old_arguments_offset = arguments_offset();
    else if (!division.whole_refusal.empty())
        why_not_whole = "only part of it is rewritten; as a whole, " + division.whole_refusal;
    else if (!division.obstacle.empty())
        why_not_whole = "only part of it is rewritten, since it has " + division.obstacle;
    else if (n_basic_blocks_for_fn(cfun) > NUM_FIXED_BLOCKS + 1)
        why_not_whole = "only part of it is rewritten, since it has a branch or a loop";
    else
        why_not_whole = "it needs the stack frame that GCC made for it";
}

void Exporter::offer_loop() {
    if (std::exchange(is_pending, false))
        report_not_exported(current_function_decl,
                            "it has a loop of run-time length, whose set-up is GCC's code");
}

void Exporter::offer(const Candidate &candidate) {
    if (!std::exchange(is_pending, false))
        return;
    if (candidate.is_whole_body)
        export_body({candidate, old_arguments_offset, exported_symbol(current_function_decl)});
    else if (!why_not_whole.empty())
        report_not_exported(current_function_decl, why_not_whole.c_str());
}

} // namespace dualcarry
