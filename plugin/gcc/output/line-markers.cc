// Only the line marker goes: the insn keeps its own location, for the debugger.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/line-markers.h"

#include "gcc/passes.h"

namespace dualcarry {
namespace {

void correct_location(rtx_insn *insn) {
    const_rtx statement = extract_asm_operands(PATTERN(insn));
    if (!statement || std::string(ASM_OPERANDS_TEMPLATE(statement)).rfind("# dualcarry", 0) != 0)
        return;
    subrtx_var_iterator::array_type parts;
    FOR_EACH_SUBRTX_VAR (part, parts, PATTERN(insn), ALL)
        if (GET_CODE(*part) == ASM_OPERANDS)
            ASM_OPERANDS_SOURCE_LOCATION(*part) =
                location_for_asm(ASM_OPERANDS_SOURCE_LOCATION(*part));
}

unsigned correct_locations(function *) {
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn))
            correct_location(insn);
    return 0;
}

} // namespace

location_t location_for_asm(location_t location) {
    const char *file = LOCATION_FILE(location);
    const auto is_plain = [](char c) { return !ISCNTRL(c) && c != '"' && c != '\\'; };
    return file && std::all_of(file, file + strlen(file), is_plain) ? location : UNKNOWN_LOCATION;
}

void register_line_markers() {
    insert_step(RTL_PASS, "dualcarry_lines", correct_locations, PASS_POS_INSERT_BEFORE, "final");
}

} // namespace dualcarry
