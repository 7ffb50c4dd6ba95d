// Runs the machine description's templates early, with the output caught in memory. Those of the
// insns that can be lifted depend on nothing that later passes compute.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/page-assembly.h"

namespace dualcarry {
namespace {

// Each line as a mnemonic, padded like the plugin's own, and its operands.
std::vector<std::string> lines_of(const std::string &text) {
    std::vector<std::string> lines;
    for (size_t start = 0; (start = text.find_first_not_of(" \t\n;", start)) != text.npos;) {
        const size_t end = text.find_first_of("\n;", start);
        std::string line = text.substr(start, end - start);
        const size_t tab = line.find('\t');
        if (tab != line.npos)
            line.replace(tab, 1, std::string(tab < 7 ? 7 - tab : 1, ' '));
        lines.push_back(line);
        start = end;
    }
    return lines;
}

// "#" stands for an insn that has yet to be split.
std::string printed(rtx_insn *insn) {
    char *buffer = nullptr;
    size_t size = 0;
    FILE *const real_output = asm_out_file;
    asm_out_file = open_memstream(&buffer, &size);
    extract_constrain_insn(insn);
    const char *format = get_insn_template(INSN_CODE(insn), insn);
    if (format && strcmp(format, "#") == 0)
        fputs(format, asm_out_file);
    else if (format)
        output_asm_insn(format, recog_data.operand);
    fclose(asm_out_file);
    asm_out_file = real_output;
    std::string text(buffer, size);
    free(buffer);
    return text;
}

// Double-word shifts are split only once the epilogue is there. The pieces join no block.
rtx_insn *pieces_of(rtx_insn *insn) {
    const int was_completed = epilogue_completed;
    epilogue_completed = 1;
    rtx_insn *pieces = split_insns(copy_rtx(PATTERN(insn)), insn);
    epilogue_completed = was_completed;
    return pieces;
}

} // namespace

std::vector<std::string> assembly_of(rtx_insn *insn) {
    if (const_rtx statement = extract_asm_operands(PATTERN(insn)))
        return lines_of(ASM_OPERANDS_TEMPLATE(statement));
    if (!NONJUMP_INSN_P(insn))
        return {"(a branch)"};
    if (recog_memoized(insn) < 0)
        return {};
    const std::string text = printed(insn);
    if (text != "#")
        return lines_of(text);

    std::vector<std::string> lines;
    for (rtx_insn *piece = pieces_of(insn); piece; piece = NEXT_INSN(piece))
        if (INSN_P(piece))
            for (const std::string &line : assembly_of(piece))
                lines.push_back(line);
    return lines;
}

} // namespace dualcarry
