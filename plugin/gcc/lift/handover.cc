// A register is on its way if an asm was the last to write it, and an asm may be the next to read
// it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/handover.h"

#include "gcc/lift/asm.h"
#include "gcc/loops/loops.h"

namespace dualcarry {
namespace {

struct Use {
    HARD_REG_SET reads = {};  // By an asm, before it writes them.
    HARD_REG_SET writes = {}; // As far as is known.
    bool is_handwritten = false;
};

Use use_by_instructions(const std::vector<Parts> &instructions) {
    Use use = {{}, {}, true};
    for (const Parts &parts : instructions) {
        const Footprint footprint = footprint_of(parts);
        use.reads |= footprint.reads & ~use.writes;
        use.writes |= footprint.writes;
    }
    return use;
}

// Text that is not understood may use the flags, any register that it names, and a multiply's own.
Use use_by_text(const rtx_insn *insn) {
    Use use = {{}, {}, true};
    const std::string text = bare_text_of(insn);
    if (text.empty())
        return use;
    const auto has = [&](const char *word) { return text.find(word) != std::string::npos; };
    SET_HARD_REG_BIT(use.reads, FLAGS_REG);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        for (const int size : {1, 2, 4, 8})
            if (has(gpr_name(gpr, size)) ||
                ((gpr == RAX || gpr == RDX) && (has("mul") || has("div"))))
                SET_HARD_REG_BIT(use.reads, regno_of(gpr));
    find_all_hard_reg_sets(insn, &use.writes, true);
    use.writes |= use.reads;
    return use;
}

Use use_by(const rtx_insn *insn) {
    if (is_asm(insn) && !is_rewritten_loop(insn)) {
        const std::vector<Parts> instructions = read_asm(insn);
        return instructions.empty() ? use_by_text(insn) : use_by_instructions(instructions);
    }
    Use use;
    find_all_hard_reg_sets(insn, &use.writes, true);
    return use;
}

} // namespace

bool may_take_flags_over(const rtx_insn *insn) {
    return TEST_HARD_REG_BIT(use_by(insn).reads, FLAGS_REG);
}

std::vector<HARD_REG_SET> handed_on_after(const std::vector<rtx_insn *> &insns) {
    std::vector<Use> uses;
    std::vector<HARD_REG_SET> handed_on;
    HARD_REG_SET left = {};
    for (const rtx_insn *insn : insns) {
        const Use &use = uses.emplace_back(use_by(insn));
        left = use.is_handwritten ? left | use.writes : left & ~use.writes;
        handed_on.push_back(left);
    }
    HARD_REG_SET wanted = {};
    for (size_t i = insns.size(); i-- > 0;) {
        handed_on[i] &= wanted;
        wanted = (wanted & ~uses[i].writes) | uses[i].reads;
    }
    return handed_on;
}

} // namespace dualcarry
